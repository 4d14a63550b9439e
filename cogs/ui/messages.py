"""Events to one Discord message that is always within Discord's limits."""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from cogs.ui.markup import length, markdown, marked
from rules.core.events import THIS_MOVE, Event, Offer
from rules.core.text import BLOCK, STRUCK, USER, plain, shorten

CONTENT_LIMIT = 2_000
ROWS, ROW_WIDTH = 5, 5
MENU_CHOICES = 25

_STYLES = {"main": 1, "plain": 2, "danger": 4}
_OVERFLOW = "-# … all of it is in the attached file."


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    alt_text: str = ""


class _Components(discord.ui.View):
    """Rows that are only drawn. Presses are routed by custom id, so the library need set up and keep nothing."""

    def __init__(self, rows: list[list[dict[str, Any]]]) -> None:
        self._rows = rows

    def has_components_v2(self) -> bool:
        return False

    def is_dispatchable(self) -> bool:
        return False

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": 1, "components": row} for row in self._rows]

    def is_finished(self) -> bool:
        return True


def custom_id(action: str, campaign: int, args: Iterable[int | str], stamps: Iterable[str] = ()) -> str:
    """Only the last argument may hold a colon. A form has `stamps` of what it opened with."""
    return ":".join([action, ",".join([f"{campaign:x}", *stamps]), *map(str, args)])


def _rows(offers: Iterable[Offer], campaign: int, revision: int) -> list[list[dict[str, Any]]]:
    by_id = {
        custom_id(offer.action, campaign, (revision if arg == THIS_MOVE else arg for arg in offer.args)): offer
        for offer in offers
    }
    rows: list[list[dict[str, Any]]] = []
    for key, offer in by_id.items():
        if offer.choices:
            options = [{"value": value, "label": _label(label, 100)} for value, label in offer.choices]
            rows.append([{"type": 3, "custom_id": key, "placeholder": _label(offer.label, 150), "options": options}])
            continue
        if not rows or offer.new_row or len(rows[-1]) == ROW_WIDTH or rows[-1][0]["type"] == 3:
            rows.append([])
        rows[-1].append({"type": 2, "custom_id": key, "label": _label(offer.label, 80), "style": _STYLES[offer.style]})
    # Every button has a command that does the same, so a crowded reply loses only a shortcut.
    return rows[:ROWS]


def _label(text: str, limit: int) -> str:
    if text.isascii() and len(text) <= limit:
        return text
    label = shorten(plain(text), limit)
    return label if length(label) <= limit else shorten(label, limit // 2)


def _fitted(lines: Sequence[str]) -> str:
    """The start and the end of something too long, since a reply leads with its outcome and ends on the latest."""
    room = CONTENT_LIMIT - len(_OVERFLOW) - 2
    rendered = [markdown(shorten(line.replace(BLOCK, ""), 300)) for line in (*lines[:60], *lines[60:][-60:])]
    head: list[str] = []
    tail: list[str] = []
    while rendered:
        side, index = (head, 0) if len(head) <= len(tail) + 1 else (tail, -1)
        room -= length(rendered[index]) + 1
        if room < 0:
            break
        side.append(rendered.pop(index))
    return "\n".join([*head, _OVERFLOW, *reversed(tail)])


def _as_file(text: str) -> Upload:
    text = re.sub(f"{STRUCK}(.*?){STRUCK}", r"[\1]", re.sub(f"{USER}([0-9]+){USER}", r"user \1", text))
    return Upload("rushlight.txt", plain(text).encode())


def message(events: Sequence[Event], campaign: int, revision: int = 0, files: Sequence[Upload] = ()) -> dict[str, Any]:
    """Arguments for sending these events, which the caller has already filtered for their audience."""
    text = "\n".join(filter(None, map(marked, events)))
    content = markdown(text)
    if length(content) > CONTENT_LIMIT:
        content, files = _fitted(text.split("\n")), [*files, _as_file(text)]
    arguments: dict[str, Any] = {"content": content}
    if rows := _rows((offer for event in events for offer in event.offers), campaign, revision):
        arguments["view"] = _Components(rows)
    if files:
        arguments["files"] = [
            discord.File(io.BytesIO(file.data), file.name, description=shorten(plain(file.alt_text), 500) or None)
            for file in files
        ]
    if pinged := list(dict.fromkeys(user for event in events for user in event.ping))[:100]:
        arguments["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(user) for user in pinged])
    return arguments


def as_edit(arguments: dict[str, Any]) -> dict[str, Any]:
    """The same message, to go in place of an older one."""
    return {"view": None, "attachments": arguments.pop("files", [])} | arguments
