"""What the table hears of a key: the words labelled for it, and whatever else the referee chooses to read out."""

from itertools import count
from zlib import crc32

from rules.clock.site import SpotReached
from rules.core import limits
from rules.core.actions import Button, Menu
from rules.core.events import Offer
from rules.core.game import Game
from rules.core.hooks import emit
from rules.core.refusal import out_of_date
from rules.core.text import shorten, strong
from rules.explore.maps import dangers
from rules.explore.maps.board import Board
from rules.explore.maps.layout import PASSAGE, Place

# Each with the map, the place, and the mark of its words, so that an old button never posts words that are new.
MAP_READ = Menu[int, str, int]("map.read")
MAP_NAME = Button[int, str, int]("map.name")

_BUTTONS = 3
_CHANGED = "the key has changed. /map key has that room as it is now."


def _mark(words: str) -> int:
    return crc32(words.encode())


def tell_players(board: Board, label: str) -> None:
    _announce(board, label)
    if words := board.layout.key[label].aloud:
        board.game.tell(words, worth="keeping")


def _announce(board: Board, label: str) -> None:
    if name := board.known_as(label):
        board.game.tell(strong(name), recap=True)
        if label in board.progress.met:
            emit(board.game, SpotReached(name))


def as_noted(place: Place) -> str:
    """The notes for the referee, with each passage marked as its button is."""
    numbers, is_alone = count(1), len(place.passages) == 1
    return "\n".join(
        f"{strong('Passage:' if is_alone else f'Passage {next(numbers)}:')} {line.removeprefix(PASSAGE)}"
        if line.startswith(PASSAGE)
        else line
        for line in place.lines
    )


def offers(board: Board, label: str) -> list[Offer]:
    """For the referee. Each passage is read by itself, since one may be a letter that has yet to be found."""
    place, where = board.layout.key[label], (board.entry.id, label)
    passages = list(enumerate(place.passages, 1))
    if len(passages) > _BUTTONS:
        choices = list({_mark(words): f"{number}. {shorten(words, 60)}" for number, words in passages}.items())
        starts = range(0, len(choices), limits.MENU_CHOICES)
        found = [MAP_READ.offer("Read aloud…", *where, choices=choices[at : at + limits.MENU_CHOICES]) for at in starts]
    else:
        found = [
            MAP_READ.button(f"Read aloud {number}" if passages[1:] else "Read aloud", *where, _mark(words))
            for number, words in passages
        ]
    if place.name and board.known_as(label) != place.name:
        found.append(MAP_NAME.offer(f"Tell its name: {shorten(place.name, 25)}", *where, _mark(place.name)))
    return found


def read(game: Game, map_id: int, label: str, mark: int) -> None:
    game.require_referee("read a passage aloud")
    board = dangers.board_with(game, map_id, label)
    words = next((words for words in board.layout.key[label].passages if _mark(words) == mark), None)
    if words is None:
        raise out_of_date(_CHANGED)
    if f"read {label}" not in board.progress.done:
        board.progress.done.append(f"read {label}")
    game.show_the_table()
    game.tell(words, worth="keeping")


def tell_name(game: Game, map_id: int, label: str, mark: int) -> None:
    """From now on it is on the players' map, and they can go there by name."""
    game.require_referee("tell a place's name")
    if _mark(dangers.once(game, map_id, label, "name", "the table has been told that name.").name) != mark:
        raise out_of_date(_CHANGED)
    _announce(dangers.board_with(game, map_id, label), label)
