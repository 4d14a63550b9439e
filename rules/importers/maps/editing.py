"""Changing one room of a map that is loaded."""

from collections.abc import Mapping

from rules.core import limits
from rules.core.events import REFEREES
from rules.core.game import Game
from rules.core.refusal import Refusal, out_of_date
from rules.core.text import some_of
from rules.explore.maps import atlas, import_report, places, refereeing, revising
from rules.explore.maps.board import Board
from rules.explore.maps.door_key import DOOR_HINT
from rules.explore.maps.layout import Place, as_notes
from rules.importers.maps import prose
from rules.importers.maps.key import field_in
from rules.items.treasure.hoard import Hoard

# A form has five boxes, so these are lines among the notes.
_IN_THE_NOTES = {"trap": "Trap", "door": "Door", "leads_to": "Leads to"}


def boxes(place: Place) -> dict[str, str]:
    lines = [f"{called}: {getattr(place, part)}" for part, called in _IN_THE_NOTES.items() if getattr(place, part)]
    return {
        "name": place.known_as,
        "players": place.aloud,
        "notes": "\n".join(filter(None, [*place.lines, place.oddity, *lines])),
        "monsters": place.monsters,
        "treasure": ", ".join(place.treasure_words()),
    }


def edit(game: Game, map_id: int, label: str, typed: Mapping[str, str]) -> None:
    """`typed` has only the boxes that were changed."""
    board = atlas.open_stored(game, map_id)
    if not typed:
        raise Refusal("Nothing in that form was changed.")
    label = refereeing.label_for(board, label)
    place = board.layout.key.get(label, Place()).model_copy(deep=True)
    _fill(place, typed)
    layout = revising.by_hand(board.layout, {label: place})
    if board.is_dungeon:
        layout, unread = revising.refitted(board.layout, layout)
        if label in unread:
            game.tell(f"Not sure which door is meant, or what holds it. {DOOR_HINT}", secret=REFEREES)
    atlas.rekey(game, board.entry, layout)
    places.tell_referee(Board(game, entry=board.entry), label)
    for doubt in import_report.doubts(game, {label: place}):
        game.tell(doubt, secret=REFEREES)


def restore(game: Game, map_id: int, label: str) -> None:
    """Put one place, or every one, back as the file has it."""
    board = atlas.open_stored(game, map_id)
    before = board.layout
    labels = [one for one in before.filed if label in (one, revising.EVERY_PLACE)]
    if not labels:
        raise out_of_date("that is as the file has it already.")
    filed = {one: place for one, place in before.filed.items() if one not in labels}
    layout = before.changed(key=before.key | {one: before.filed[one] for one in labels}, filed=filed)
    atlas.rekey(game, board.entry, revising.refitted(before, layout)[0] if board.is_dungeon else layout)
    game.tell(f"Now as the file has it: {some_of(labels, 8)}.", secret=REFEREES)


def _fill(place: Place, typed: Mapping[str, str]) -> None:
    if "name" in typed:
        place.name = "" if place.name == place.known_as else place.name
        place.known_as = limits.text(typed["name"], "that name", limits.NAME_LENGTH)
    if "players" in typed:
        place.aloud = as_notes(typed["players"], "what the players hear")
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
    place.players, place.is_scenery = "", False
    place.trap, place.door = limits.text(said["trap"], "the trap"), limits.text(said["door"], "the door")
    place.leads_to = limits.text(said["leads_to"], "the name of the map", limits.NAME_LENGTH)
