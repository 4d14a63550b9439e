"""Events to one Discord message that is always within Discord's limits."""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord

from cogs.ui.markup import length, markdown, marked
from rules.core.actions import FOR_REFEREE, THIS_MOVE
from rules.core.events import Event, Offer
from rules.core.text import BLOCK, STRUCK, USER, plain, shorten

CONTENT_LIMIT = 2_000
ROWS, ROW_WIDTH = 5, 5
MENU_CHOICES = 25
# On a public card, beside one menu.
MOST_BUTTONS = 5

_STYLES = {
    "main": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "danger": discord.ButtonStyle.danger,
}
_OVERFLOW = "-# … all of it is in the attached file."


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    alt_text: str = ""


def custom_id(
    action: str, campaign: int, args: Iterable[int | str], stamps: Iterable[str] = (), party: int | None = None
) -> str:
    """Only the last argument may hold a colon. A form has `stamps` of what it opened with."""
    origin = f"{campaign:x}" if party is None else f"{campaign:x}@{party:x}"
    return ":".join([action, ",".join([origin, *stamps]), *map(str, args)])


def in_rows(offers: Iterable[Offer]) -> list[list[Offer]]:
    rows: list[list[Offer]] = []
    for offer in offers:
        if not rows or offer.choices or offer.new_row or not _has_room(rows[-1]):
            rows.append([])
        rows[-1].append(offer)
    return rows


def as_row(offers: Sequence[Offer]) -> list[Offer]:
    """Return these offers, set to begin a row and to run on from there."""
    return [replace(offer, new_row=not place) for place, offer in enumerate(offers)]


def _rows(offers: Iterable[Offer]) -> list[list[Offer]]:
    rows = in_rows(offers)
    # Every other button has a command that does the same, so a crowded reply loses only a shortcut.
    kept = rows[:ROWS]
    if call := next((offer for row in rows[ROWS:] for offer in row if offer.action == FOR_REFEREE.action), None):
        row = next(filter(_has_room, reversed(kept)), kept[-1])
        if not _has_room(row):
            row.pop()
        row.append(call)
    return kept


def _has_room(row: list[Offer]) -> bool:
    return len(row) < ROW_WIDTH and not row[0].choices


def _view(offers: Sequence[Offer], campaign: int, revision: int) -> discord.ui.View:
    def key(offer: Offer) -> str:
        args = (revision if arg == THIS_MOVE else arg for arg in offer.args)
        return custom_id(offer.action, campaign, args, party=offer.party)

    view = discord.ui.View(timeout=None)
    for number, row in enumerate(_rows({key(offer): offer for offer in offers}.values())):
        for offer in row:
            view.add_item(_item(offer, key(offer), number))
    # Presses are routed by custom id. Stopped, the view stays out of the library's store.
    view.stop()
    return view


def _item(offer: Offer, key: str, row: int) -> discord.ui.Item[discord.ui.View]:
    if offer.choices:
        options = [discord.SelectOption(value=value, label=_label(label, 100)) for value, label in offer.choices]
        return discord.ui.Select(custom_id=key, placeholder=_label(offer.label, 150), options=options, row=row)
    return discord.ui.Button(custom_id=key, label=_label(offer.label, 80), style=_STYLES[offer.style], row=row)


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


def fits(events: Sequence[Event]) -> bool:
    return length(markdown("\n".join(filter(None, map(marked, events))))) <= CONTENT_LIMIT


def of_party(events: Iterable[Event], party: int | None) -> list[Event]:
    """Return these events, with each button that has no party yet given to this one."""
    if party is None:
        return list(events)
    return [
        event.offering(tuple([one.of_party(party) if one.party is None else one for one in event.offers]))
        if event.offers
        else event
        for event in events
    ]


def message(events: Sequence[Event], campaign: int, revision: int = 0, files: Sequence[Upload] = ()) -> dict[str, Any]:
    """Arguments for sending these events, which the caller has already filtered for their audience."""
    text = "\n".join(filter(None, map(marked, events)))
    content = markdown(text)
    if length(content) > CONTENT_LIMIT:
        content, files = _fitted(text.split("\n")), [*files, _as_file(text)]
    arguments: dict[str, Any] = {"content": content}
    if offers := [offer for event in events for offer in event.offers]:
        arguments["view"] = _view(offers, campaign, revision)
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
