"""Changing one room of a map that is loaded."""

from collections.abc import Mapping

from rules.core import limits
from rules.core.events import REFEREES
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.maps import atlas, places, refereeing, understood
from rules.maps.board import Board
from rules.maps.cells import name_of, read_cell
from rules.maps.door_key import DOOR_HINT, with_keyed_doors
from rules.maps.layout import ROCK, Place, as_notes
from rules.maps.readers import prose
from rules.maps.readers.draft import check_places
from rules.maps.readers.key import field_in
from rules.maps.readers.rooms import keyed_rooms
from rules.treasure.hoard import Hoard

# A form has five boxes, so these are lines among the notes.
_IN_THE_NOTES = {"trap": "Trap", "door": "Door", "leads_to": "Leads to"}


def label_for(board: Board, typed: str) -> str:
    """A place in the key, or a number or cell of the grid that could become one."""
    layout, typed = board.layout, typed.strip()[:200]
    if (label := layout.label_called(typed)) is None and (cell := read_cell(typed)) and layout.at(cell) != ROCK:
        label = layout.label_at(cell) or name_of(cell)
    return label or (
        typed if layout.rows and layout.cell_of(typed) and not read_cell(typed) else refereeing.label_of(board, typed)
    )


def boxes(place: Place) -> dict[str, str]:
    lines = [f"{called}: {getattr(place, part)}" for part, called in _IN_THE_NOTES.items() if getattr(place, part)]
    return {
        "name": place.name,
        "players": place.players,
        "notes": "\n".join(filter(None, [place.notes, place.oddity, *lines])),
        "monsters": place.monsters,
        "treasure": ", ".join(place.treasure_words()),
    }


def edit(game: Game, map_id: int, label: str, typed: Mapping[str, str]) -> None:
    """`typed` has only the boxes that were changed."""
    board = atlas.open_stored(game, map_id)
    if not typed:
        raise Refusal("Nothing in that form was changed.")
    label = label_for(board, label)
    is_new = label not in board.layout.key
    place = board.layout.key.get(label, Place()).model_copy(deep=True)
    _fill(place, typed)
    layout = board.layout.changed(key=board.layout.key | {label: place})
    check_places(len(layout.key))
    if board.is_dungeon:
        if is_new:
            layout = layout.changed(rooms=keyed_rooms(layout) | layout.rooms)
        earlier = with_keyed_doors(board.layout.changed(doors={}))[0].doors
        layout, unread = with_keyed_doors(
            layout.changed(doors={at: door for at, door in layout.doors.items() if at not in earlier})
        )
        if label in unread:
            game.tell(f"Not sure which door is meant, or what holds it. {DOOR_HINT}", secret=REFEREES)
    atlas.rekey(game, board.entry, layout)
    places.tell_referee(Board(game, entry=board.entry), label)
    for doubt in understood.doubts(game, {label: place}):
        game.tell(doubt, secret=REFEREES)


def _fill(place: Place, typed: Mapping[str, str]) -> None:
    if "name" in typed:
        place.name = limits.text(typed["name"], "that name", limits.NAME_LENGTH)
    if "players" in typed:
        place.players = as_notes(typed["players"], "what the players hear")
    if "monsters" in typed:
        place.monsters, place.foes = limits.text(typed["monsters"], "the monsters"), []
    if "notes" in typed:
        _fill_notes(place, typed["notes"])
    if "treasure" in typed:
        place.treasure, place.hoard, place.unsure = 0, Hoard(), False
        prose.add_treasure(place, typed["treasure"].strip(), "that room")


def _fill_notes(place: Place, text: str) -> None:
    notes, said = [], dict.fromkeys(_IN_THE_NOTES, "")
    for line in text.splitlines():
        if (found := field_in(line)) and found[0] in said:
            said[found[0]] += f" {found[1]}"
        else:
            notes.append(line)
    place.notes, place.oddity, place.effects = as_notes("\n".join(notes), "the notes"), "", []
    place.is_scenery = False
    place.trap, place.door = limits.text(said["trap"], "the trap"), limits.text(said["door"], "the door")
    place.leads_to = limits.text(said["leads_to"], "the name of the map", limits.NAME_LENGTH)
