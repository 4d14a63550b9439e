"""Where on a map the party's treasure is put down."""

from rules.core.game import Game
from rules.core.hooks import on
from rules.maps.board import Board
from rules.maps.cells import name_of
from rules.maps.layout import Layout
from rules.maps.state import Atlas, Journey, map_in_use
from rules.treasure.state import Whereabouts


@on(Whereabouts)
def _on_the_map(game: Game, where: Whereabouts) -> None:
    """Anywhere in a keyed room is the same place. A party that is lost is told where it believes itself to be."""
    atlas = game.part(Atlas)
    where.is_mapped = bool(map_in_use(game))
    if (entry := map_in_use(game)) and entry.kind == "key":
        where.place = f"map {entry.id} room {Board(game, entry=entry).room}"
        where.called = f"in a room of {entry.name}"
    elif entry:
        cell, lost = name_of(atlas.party.at), game.part(Journey).lost
        room = game.part(Layout, entry.id).rooms.get(cell)
        where.place = f"map {entry.id} {f'room {room}' if room else cell}"
        where.called = f"at {name_of(lost.believed) if lost else cell} of {entry.name}"
