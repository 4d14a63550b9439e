"""A referee's file, text or spreadsheet, as a map. This runs in a worker process."""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.core import limits
from rules.core.refusal import Refusal
from rules.core.text import clean, listed, shorten
from rules.files import markdown, workbooks
from rules.files.cells import Row
from rules.files.decoding import decode
from rules.files.delimited import read_delimited
from rules.files.sheets import read_sheets
from rules.maps.cells import Cell, beside, name_of, read_cell
from rules.maps.door_key import DOOR_HINT, with_keyed_doors
from rules.maps.grids import find_grid, guess_kind, looks_drawn
from rules.maps.key import Key, read_key
from rules.maps.layout import DOOR, ROCK, SECRET_DOOR, Kind, Layout, Place

_MOST_ROWS = 10_000
# How far a room stretches from its keyed square.
_ROOM_REACH = 12
_NO_GRID = (
    "I found no map in that file. Draw one as rows of # for rock and . for floor, with @ at the entrance;"
    " /help maps has the rest."
)


@dataclass(frozen=True)
class Draft:
    """`name` is the file's title, if it has one."""

    name: str
    kind: Kind
    layout: Layout
    level: int | None = None
    encounters: str = ""
    warnings: tuple[str, ...] = ()


def read_map(data: bytes, kind: Kind | None = None) -> Draft:
    if workbooks.is_workbook(data):
        return _draft([sheet.rows for sheet in read_sheets(data)], kind)
    return read_text(decode(data), kind)


def read_text(text: str, kind: Kind | None = None) -> Draft:
    lines = text.split("\n")
    separator = _separator(lines[: 3 * limits.MAP_SIDE])
    if separator == "|" and markdown.has_table(text):
        return _draft([table.rows for table in markdown.read_note(text).tables], kind)
    if separator:
        return _draft([read_delimited(text, separator)], kind)
    # Spaces at the start of a line are kept, since they may stand for rock.
    rows = [Row(number, _between_tabs(line)) for number, line in enumerate(lines, 1) if line.strip()]
    return _draft([rows], kind)


def _between_tabs(line: str) -> list[str]:
    return line.rstrip().replace("\xa0", " ").split("\t")


def _separator(lines: Sequence[str]) -> str:
    """What divides the cells of the grid. Only its rows are asked, since the prose of a key is full of commas."""
    bare = ((line, re.sub(r"""[,;|"']""", "", line)) for line in lines)
    drawn = [line for line, marks in bare if looks_drawn(marks, "dungeon") or looks_drawn(marks, "wilderness")]
    # Hexes named in full do not look drawn, but the row with the start is sure to be part of the grid.
    drawn = drawn if any("@" in line for line in drawn) else [line for line in lines if "@" in line] or drawn
    for separator, pattern in ((";", ";"), ("|", r"\|"), ("\t", r'\S *\t+ *\S|"\t'), (",", ',|^"')):
        if sum(bool(re.search(pattern, line)) for line in drawn) * 2 > len(drawn):
            return separator
    return ""


def _draft(sheets: Sequence[Sequence[Row]], kind: Kind | None) -> Draft:
    if sum(map(len, sheets)) > _MOST_ROWS:
        raise Refusal(f"That file has over {_MOST_ROWS:,} rows; a map's limit is 200 x 200, with its key.")
    sheets = sorted(sheets, key=lambda rows: not _has_entrance(rows))
    rows = sheets[0] if sheets else ()
    kind = kind or guess_kind(rows)
    grid = find_grid(rows, kind)
    if grid is None:
        raise Refusal(_NO_GRID)
    key, warnings = Key(), []
    read_key(key, grid.above, titled=True)
    read_key(key, grid.below)
    for other in sheets[1:]:
        if _has_entrance(other):
            warnings.append("Only the first map in the file was read. Load each level from a file of its own.")
        else:
            read_key(key, other)
    if key.skipped:
        warnings.append(f"Left out, as neither map nor key: row {_some(map(str, key.skipped))}.")
    bare = Layout(rows=grid.rows)
    squares = {label: _squares(bare, label) for label in key.places}
    if astray := [f"{label} (row {key.rows[label]})" for label, found in squares.items() if not found]:
        warnings.append(f"In the key but not on the map: {_some(astray)}.")
    places = {label: place for label, place in key.places.items() if squares[label]}
    layout = Layout(rows=grid.rows, key=places, rooms=_rooms(bare, places, squares) if kind == "dungeon" else {})
    if kind == "dungeon":
        layout, unread = with_keyed_doors(layout)
        if unread:
            warnings.append(f"Not sure which door is meant, or what holds it: {_some(unread)}. {DOOR_HINT}")
    if doubts := [
        f"row {row}" for row, label in key.like_entries.items() if label not in places and _squares(bare, label)
    ]:
        warnings.append(f"Read as a note: {_some(doubts)}. To begin a room there, put a colon after its number.")
    trapped = [label for label, place in places.items() if place.trap and not (label.isdigit() or place.monsters)]
    if doubts := [label for label in trapped if places[label].is_room(label)]:
        warnings.append(f"Announced as a room, with a trap in it: {_some(doubts)}. A bare trap has no Name.")
    title = shorten(clean(key.title), limits.NAME_LENGTH)
    return Draft(title, kind, layout, key.level, key.encounters, tuple(dict.fromkeys(warnings)))


def _has_entrance(rows: Iterable[Row]) -> bool:
    return any("@" in cell and " " not in cell for row in rows for cell in row.cells)


def _some(words: Iterable[str]) -> str:
    words = list(words)
    return listed(words if len(words) <= 8 else [*words[:7], f"{len(words) - 7:,} more"])


def _squares(layout: Layout, label: str) -> list[Cell]:
    if cell := read_cell(label):
        return [cell] if layout.at(cell) != ROCK else []
    return [(x, y) for y, row in enumerate(layout.rows) if label in row for x, mark in enumerate(row) if mark == label]


def _rooms(layout: Layout, places: dict[str, Place], squares: dict[str, list[Cell]]) -> dict[str, str]:
    """A room spreads from its keyed square as far as doors and narrow passages. Digits have the first claim."""
    claimed: dict[Cell, str] = {}
    rooms = [label for label, place in places.items() if _spreads(label, place)]
    for by_digit in (True, False):
        waiting = deque((cell, label, 0) for label in rooms if label.isdigit() == by_digit for cell in squares[label])
        while waiting:
            cell, label, distance = waiting.popleft()
            if cell not in claimed and distance <= _ROOM_REACH and _is_roomy(layout, cell):
                claimed[cell] = label
                waiting += ((near, label, distance + 1) for near in beside(cell))
    return {name_of(cell): label for cell, label in claimed.items()}


def _spreads(label: str, place: Place) -> bool:
    if label.isdigit():
        return place.is_room(label) or place.is_told
    return place.is_room(label) and not place.leads_to


def _is_roomy(layout: Layout, cell: Cell) -> bool:
    """Whether the square is one of an open block of four."""
    x, y = cell
    blocks = ((cell, (x + dx, y), (x, y + dy), (x + dx, y + dy)) for dx in (-1, 1) for dy in (-1, 1))
    return any(all(layout.at(each) not in (ROCK, DOOR, SECRET_DOOR) for each in block) for block in blocks)
