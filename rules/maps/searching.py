"""Searching for secret doors and traps, which takes a turn."""

from rules.clock import turns
from rules.core.events import REFEREES
from rules.core.game import Game
from rules.core.settings import Setting
from rules.core.text import listed, strong
from rules.maps import pace, places, scouts, sight, walking
from rules.maps.board import Board
from rules.maps.cells import Cell, beside, name_of
from rules.maps.layout import SECRET_DOOR
from rules.maps.scouts import Who
from rules.maps.walking import Walk

SEARCH = Setting("search", "Each searcher's chance in 6 of finding what a map hides", "2", range(1, 7))

_MOST_DICE = 12


def search(game: Game, who: Who = None, stamp: int | None = None) -> Walk:
    """The same dice are rolled, and the same people told, whether or not there is anything to find."""
    walk = walking.begin(game, who, stamp)
    board, walker = walk.board, walk.walker
    searched = sight.lit(board, walker.mover) or beside(walker.mover.at)
    hidden = [cell for cell in searched if board.hides_something(cell)]
    searchers = 1 if walker.scout else min(max(len(pace.with_party(game)), 1), _MOST_DICE)
    turns.spend_turn(game, "searching", offer_next=False)
    faces, chance = [game.dice(6) for _ in range(searchers)], SEARCH.number(game)
    found = hidden if min(faces) <= chance else []
    truth = f"Hidden here: {listed(called(board, cell) for cell in hidden)}." if hidden else "Nothing is hidden here."
    game.tell(truth, f"Search: {searchers}d6 ({', '.join(map(str, faces))}), {chance} in 6 each", secret=REFEREES)
    finds = strong(listed(called(board, cell) for cell in found)) if found else "nothing"
    game.tell(f"{walker.name} searches, and finds {finds}.", recap=bool(found))
    places.describe(board, walk.met)
    for cell in found:
        uncover(board, cell)
    scouts.gather(board, quietly=True)
    board.restamp()
    return walk


def uncover(board: Board, cell: Cell) -> None:
    board.find(cell)
    if label := board.layout.label_at(cell):
        # A room is met by coming to it.
        if board.layout.is_only_a_trap(cell) or not board.layout.key[label].trap:
            places.meet(board, label, cell)
        board.game.tell(places.notes(label, board.layout.key[label]), secret=REFEREES)


def called(board: Board, cell: Cell) -> str:
    return f"a {'secret door' if board.layout.at(cell) == SECRET_DOOR else 'trap'} at {name_of(cell)}"
