"""A key as an adventure prints it, in text or Markdown: numbered rooms, with prose under each.

Only a field such as `Players:` is for the players. A room's heading and its quotations are the referee's.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.core import limits
from rules.core.text import shorten
from rules.explore.maps.draft import Wandering, as_name, check_places, some
from rules.explore.maps.layout import PASSAGE, Place, as_notes
from rules.fight import monster_names
from rules.importers.files.markdown import inline_text
from rules.importers.maps import pages, prose
from rules.importers.maps.key import Key, add_field, field_in, read_setting
from rules.importers.maps.openings import (
    TITLE_LENGTH,
    Line,
    label_of,
    lines_of,
    openers_among,
    pass_over_references,
    unnumbered,
)
from rules.importers.maps.paragraphs import paragraphs, with_comments_by_line

_WANDERING = re.compile(
    r"wander|random encounter|encounter table|^encounters|random (?:happening|event)", re.IGNORECASE
)
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ \t-].+\n|\n)*)+---\n")
# The dash in "3 - 4 goblins" may make a range, or only stand after the 3.
_ROWS = [
    re.compile(rf"[|\s*-]*([0-9]{{1,3}})(?:{dash}([0-9]{{1,3}}))?(?:[.:)|\s*]|[-–—] )+(\S.*)")
    for dash in (" ?[-–] ?", "[-–]")
]
_APPENDIX = re.compile(r"appendix\b|new (?:monsters|magic)", re.IGNORECASE)
_TITLE_END = re.compile(r"(?<=[^\W\d])(?<!\bvs)[.:!](?:\s|$)| [-–—] |—")


@dataclass
class _Section:
    """A room, if it has a label."""

    row: int
    title: str = ""
    label: str = ""
    depth: int = 0
    lines: list[Line] = field(default_factory=list)


def read_printed(text: str) -> Key:
    prose.check_stat_lines(text)
    key = Key()
    lines = list(lines_of(pages.tidied(with_comments_by_line(_without_front_matter(key, text)))))
    pass_over_references(lines)
    openers = openers_among(lines) or unnumbered(key, lines)
    sections = list(_sections(lines, openers))
    check_places(sum(bool(section.label) for section in sections))
    intro, again, times = list[str](), list[str](), Counter[str]()
    for section in sections:
        if label := section.label:
            times[label] += 1
            if label in key.places:
                label = f"{label}/{times[label]}"
                again.append(f"{label} (row {section.row})")
            key.places[label], key.rows[label] = _place(key, section), section.row
        else:
            intro += _outside_the_rooms(key, section)
    if again:
        key.doubts.append(f"Numbered twice, and so renamed: {some(again)}.")
    key.intro = as_notes("\n".join(intro), "the text outside the rooms", 10)
    read_the_prose(key)
    return key


def read_the_prose(key: Key) -> None:
    """Find each room's monsters, trap and treasure in its notes."""
    appendix = monster_names.by_name(prose.monsters_in(key.intro))
    doubts = {label: said[0] for label, place in key.places.items() if (said := prose.read_dangers(place, appendix))}
    if doubts:
        key.doubts.append(f"Not sure of the monsters in {some(doubts)}. {next(iter(doubts.values()))}")


def _without_front_matter(key: Key, text: str) -> str:
    """Every row keeps its number."""
    if not (found := _FRONT_MATTER.match(text)):
        return text
    if title := re.search(r"^title:(.*)", found[0], re.MULTILINE):
        key.title = title[1].strip(" \"'")
    return "\n" * found[0].count("\n") + text[found.end() :]


def _sections(lines: list[Line], openers: set[int]) -> Iterator[_Section]:
    section = _Section(0)
    for line in lines:
        stands_apart = (line.after_blank or not section.label) and not line.text.endswith(".")
        is_title = stands_apart and len(line.text) <= TITLE_LENGTH and _is_no_room(line.text)
        if line.opening and line.number in openers:
            yield section
            title, rest = _title(line, line.opening)
            first = [Line(line.number, rest, True)] if rest else []
            section = _Section(line.number, title, label_of(line), line.depth, first)
        elif is_title or (line.depth and not (section.label and 0 < section.depth < line.depth)):
            if read_setting(Key(), line.text) and not line.depth:
                section.lines.append(line)
            else:
                yield section
                section = _Section(line.number, inline_text(line.text), depth=line.depth)
        else:
            section.lines.append(line)
    yield section


def _is_no_room(title: str) -> bool:
    return bool(_WANDERING.search(title[:30]) or _APPENDIX.match(title.lstrip("*_")))


def _title(line: Line, opening: re.Match[str]) -> tuple[str, str]:
    """The words that head a room, and any that run on after them."""
    rest = opening["rest"].strip()
    if opening["bold"] and opening["bold"] in rest:
        title, _mark, rest = rest.partition(opening["bold"])
        if title.strip(" .:"):
            return inline_text(title).strip(" .:-–—"), rest.lstrip(" .:-–—")
    rest = rest.lstrip(" .:-–—|")
    if field_in(rest):
        return "", rest
    if line.depth:
        words = inline_text(rest).strip("*_")
        return re.sub(r"^\((.*)\)$", r"\1", words), "" if as_name(words) == words else words
    title, *after = _TITLE_END.split(words := inline_text(rest), maxsplit=1)
    return (title, "".join(after).strip()) if len(title) <= TITLE_LENGTH else ("", words)


def _place(key: Key, section: _Section) -> Place:
    place = Place(title=as_name(section.title))
    told: dict[str, list[str]] = {"notes": [], "aloud": []}
    for kind, words, row in paragraphs(section.lines):
        if kind in told:
            told[kind].append(words)
        elif kind != "passage":
            add_field(key, section.label, place, kind, words, row)
        elif words:
            told["notes"].append(PASSAGE + words)
    what = f"the entry at row {section.row}"
    place.notes = as_notes("\n".join([*told["notes"], place.notes]), what)
    place.aloud = as_notes("\n".join(told["aloud"]), what)
    return place


def _rows(lines: list[Line], pattern: re.Pattern[str]) -> dict[int, Wandering]:
    """A table's entries by their row, for as long as their numbers rise."""
    rows: dict[int, Wandering] = {}
    reached = last = 0
    for line in lines:
        if found := pattern.fullmatch(line.text):
            low, high = int(found[1]), int(found[2] or found[1])
            if not reached < low <= high:
                break
            reached, last = high, line.number
            rows[last] = low, high, inline_text(found[3]).strip("| ")
        elif rows and line.number == last + 1 and rows[max(rows)][2].endswith(","):
            low, high, words = rows[max(rows)]
            rows[max(rows)], last = (low, high, shorten(f"{words} {line.text}", limits.TEXT_LENGTH)), line.number
    return rows


def _outside_the_rooms(key: Key, section: _Section) -> list[str]:
    """Its words, less the title, the settings and the table of wandering monsters."""
    lines = [line for line in section.lines if not read_setting(key, line.text)]
    title = section.title
    if _WANDERING.search(title) and not key.wandering:
        rows = max((_rows(lines, pattern) for pattern in _ROWS), key=len)
        key.wandering = list(rows.values())
        lines = [line for line in lines if line.number not in rows and not (rows and line.text.startswith("|"))]
    elif not (key.title or key.places):
        if not title and lines and len(lines[0].text) <= 80 and not lines[0].text.endswith((".", ":")):
            title = lines.pop(0).text
        key.title, title = inline_text(title), ""
    return [words for words in (title, *(words for _kind, words, _row in paragraphs(lines))) if words]
