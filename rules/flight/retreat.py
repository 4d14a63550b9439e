"""Where on the map a party is, once it has got away."""

from rules.core.game import Game
from rules.core.text import counted, strong
from rules.maps import places, scouts, ways
from rules.maps.board import SHOW_MAP, Board
from rules.maps.cells import name_of
from rules.maps.state import map_in_use


def fall_back(game: Game, squares: int, fled: list[str]) -> None:
    """Towards the entrance, by known ways and in no time. The places that it `fled` will be told of afresh."""
    if not (entry := map_in_use(game)) or entry.kind == "wilderness":
        return
    board = Board(game, entry=entry)
    if entry.kind == "key":
        if board.atlas.came_from not in board.layout.key:
            return
        board.atlas.rooms[entry.id], board.atlas.came_from = board.atlas.came_from, ""
        game.tell("It is back in the area before.", offers=[SHOW_MAP])
    elif path := (ways.route(board, board.atlas.party.at, board.layout.entrance) or [])[:squares]:
        board.atlas.party.at = path[-1]
        game.tell(f"It has run back {counted(len(path), 'square')}, to {strong(name_of(path[-1]))}.", offers=[SHOW_MAP])
        scouts.gather(board)
        for label in fled:
            places.forget(board, label)
    else:
        return
    board.restamp()
