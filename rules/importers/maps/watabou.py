"""The JSON that Watabou's One Page Dungeon exports."""

from collections import defaultdict
from itertools import count
from math import floor

from pydantic import Field

from rules.core import limits
from rules.core.refusal import Refusal
from rules.explore.maps.cells import Cell, beside, name_of
from rules.explore.maps.draft import Draft, as_name, check_places, check_side, some
from rules.explore.maps.layout import DOOR, DOWN, ENTRANCE, FLOOR, SECRET_DOOR, Place, as_notes, is_label
from rules.importers.maps.plan import Loose, Plan

_OPEN, _DOOR, _NARROW, _WAY_OUT, _PORTCULLIS, _DOUBLE, _SECRET, _STEEL, _DOWN, _STAIRWELL = range(10)
_SYMBOLS = {
    **dict.fromkeys((_OPEN, _NARROW, _WAY_OUT, _STAIRWELL), FLOOR),
    **dict.fromkeys((_DOOR, _PORTCULLIS, _DOUBLE, _STEEL), DOOR),
    _SECRET: SECRET_DOOR,
    _DOWN: DOWN,
}


class _Rect(Loose):
    x: int
    y: int
    w: int = Field(ge=1)
    h: int = Field(ge=1)


class _Door(Loose):
    x: int
    y: int
    type: int = _DOOR


class _Point(Loose):
    x: float
    y: float


class _Note(Loose):
    text: str
    ref: str = ""
    pos: _Point


class _Dungeon(Loose):
    title: str | None = ""
    story: str | None = ""
    rects: list[_Rect] = Field(min_length=1)
    doors: list[_Door] = Field(default_factory=list)
    notes: list[_Note] = Field(default_factory=list)


def read_watabou(document: object) -> Draft:
    dungeon, plan = _Dungeon.model_validate(document), Plan()
    rects = [*dungeon.rects, *(_Rect(x=door.x, y=door.y, w=1, h=1) for door in dungeon.doors)]
    # Its coordinates run both ways from the entrance. Ours leave a wall of rock to the north and west.
    left, top = min(rect.x for rect in rects) - 1, min(rect.y for rect in rects) - 1
    check_side(max(rect.x + rect.w for rect in rects) - left, "columns")
    check_side(max(rect.y + rect.h for rect in rects) - top, "rows")
    if sum(rect.w * rect.h for rect in rects) > 3 * limits.MAP_SIDE**2:
        raise Refusal("That map's rooms lie on top of one another. Export it again.")
    areas = [
        [(rect.x - left + x, rect.y - top + y) for y in range(rect.h) for x in range(rect.w)] for rect in dungeon.rects
    ]
    plan.symbols = {cell: FLOOR for area in areas for cell in area}
    doors = {(door.x - left, door.y - top): door.type for door in dungeon.doors}
    plan.symbols |= {cell: _SYMBOLS.get(kind, DOOR) for cell, kind in doors.items()}
    if unknown := [name_of(cell) for cell, kind in doors.items() if kind not in _SYMBOLS]:
        plan.warnings.append(f"Doors of a type that I don't know, read as plain: {some(unknown)}.")
    _add_rooms(plan, dungeon, areas, (left, top))
    ways_out = sorted((cell for cell in doors if doors[cell] == _WAY_OUT), key=lambda cell: cell != (-left, -top))
    _add_doors(plan, doors, ways_out[1:])
    start = None
    if ways_out:
        plan.symbols[ways_out[0]] = ENTRANCE
        inside = (cell for cell, _before in plan.spread(ways_out[0], SECRET_DOOR) if cell in plan.rooms)
        start = next(inside, ways_out[0])
    layout = plan.layout(start, as_notes(dungeon.story or "", "the story"))
    doorways = sum(_SYMBOLS.get(kind) in (FLOOR, DOWN) for kind in doors.values())
    return Draft(as_name(dungeon.title or ""), "dungeon", layout, warnings=tuple(plan.warnings), doorways=doorways)


def _add_rooms(plan: Plan, dungeon: _Dungeon, areas: list[list[Cell]], corner: Cell) -> None:
    """A room with a note has the number that the generator's picture gives it. The others follow."""
    check_places(len(dungeon.notes))
    area_at = {cell: index for index, area in enumerate(areas) for cell in area}
    notes: dict[int, list[_Note]] = defaultdict(list)
    astray = []
    for note in dungeon.notes:
        index = area_at.get((floor(note.pos.x) - corner[0], floor(note.pos.y) - corner[1]))
        if index is None:
            astray.append(as_name(f"{note.ref} {note.text}"))
        else:
            notes[index].append(note)
    if astray:
        plan.warnings.append(f"Notes that lie in no room: {some(astray)}.")
    by_ref = {found[0].ref: index for index, found in notes.items() if is_label(found[0].ref)}
    labels = {index: ref for ref, index in by_ref.items()}
    spare = (label for label in map(str, count(1)) if label not in by_ref)
    rooms = [index for index, rect in enumerate(dungeon.rects) if index in notes or min(rect.w, rect.h) > 1]
    labelled = {labels.get(index) or next(spare): index for index in rooms}
    for label in sorted(labelled, key=lambda label: (len(label), label)):
        index = labelled[label]
        text = as_notes(" ".join(note.text for note in notes[index]), f"note {label}")
        plan.add_room(label, areas[index], Place(name=f"Room {label}", notes=text, is_scenery=True))


def _add_doors(plan: Plan, doors: dict[Cell, int], back_ways: list[Cell]) -> None:
    for cell, kind in doors.items():
        rooms = [plan.key[plan.rooms[near]] for near in beside(cell) if near in plan.rooms]
        if kind == _PORTCULLIS:
            plan.held[cell] = "portcullis"
        # The generator hides a key elsewhere for a double door that it says has a keyhole.
        elif kind == _DOUBLE and any("keyhole" in room.notes for room in rooms):
            plan.held[cell] = "locked"
        elif kind == _STEEL:
            plan.held[cell] = "stuck"
    for cell in back_ways:
        plan.add_feature(cell, Place(known_as="Another way out"))
