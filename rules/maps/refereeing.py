"""What a referee does to the map by hand."""

from rules.characters import party
from rules.core import limits, names
from rules.core.events import REFEREES, Event
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.text import quote, strong
from rules.maps import atlas, chart, dangers, places, scouts
from rules.maps.board import BLOCKING, Board
from rules.maps.cells import Cell, name_of, read_cell
from rules.maps.layout import ROCK, Layout
from rules.maps.state import Journey, Marker, Mover
from rules.treasure import pool

MOST_MARKERS = 20


def keyed_cell(layout: Layout, label: str) -> Cell | None:
    return layout.find(label) if label.isdigit() and len(label) == 1 else read_cell(label)


def label_called(board: Board, typed: str) -> str | None:
    """The label of any place in the key, met or not."""
    labels = {name: label for label, place in board.layout.key.items() for name in (label, place.name) if name}
    return names.lookup(typed[:200], labels | {f"room {digit}": digit for digit in labels if digit.isdigit()})


def any_cell(board: Board, typed: str) -> Cell:
    cell = keyed_cell(board.layout, label_called(board, typed) or typed.strip()) or board.cell_called(typed)
    if cell is None:
        raise Refusal(f"I can't tell where {quote(typed)} is. Name a cell, such as C7, or a place in the key.")
    return cell


def open_cell(board: Board, typed: str) -> Cell:
    cell = any_cell(board, typed)
    if board.looks(cell) in BLOCKING if board.is_dungeon else board.layout.at(cell) == ROCK:
        what = "rock or a shut door" if board.is_dungeon else "off the map"
        raise Refusal(f"{name_of(cell)} is {what}. Choose another cell; /map show full has them all.")
    return cell


def place(game: Game, at: str | None = None, character: str | None = None) -> None:
    """Set the party or one character down, with no time passing. By default, the party at the entrance."""
    game.require_referee("place the party")
    board = Board(game)
    if character is None:
        cell = open_cell(board, at) if at else board.layout.entrance
        board.atlas.party.at, board.atlas.scouts, game.part(Journey).lost = cell, {}, None
        name = "The party"
    elif board.is_dungeon:
        scout, cell = party.named(game, character), open_cell(board, at) if at else board.atlas.party.at
        board.atlas.scouts[scout.id], name = Mover(at=cell), scout.name
    else:
        raise Refusal("In the wilderness the party keeps together. Leave out the character, or place a marker.")
    game.tell(f"{name} is at {strong(name_of(cell))}.")
    board.see([cell])
    scouts.gather(board)
    atlas.arrive(board)


def mark(game: Game, name: str | None, at: str | None = None, *, secret: bool = False, remove: bool = False) -> bool:
    """Returns whether the players see it, as they do one that is not secret once they have seen its cell."""
    game.require_referee("place a marker")
    if name is None:
        raise Refusal("Only a marker can be secret or removed. Name it in the marker option.")
    board, name = Board(game), limits.name(name)
    markers = board.progress.markers
    known = {marker.name: marker for marker in markers}
    if old := names.pick(name, known, "marker") if remove else names.lookup(name, known):
        markers.remove(old)
    marker = old if old and remove else Marker(name=name, at=open_cell(board, at) if at else chart.believed(board))
    if not remove:
        limits.room_for(len(markers), MOST_MARKERS, "markers on a map", "Remove one with /map place.")
        marker.secret = secret
        markers.append(marker)
    text = f"{strong(marker.name)} is {'gone from' if remove else 'at'} {name_of(marker.at)}."
    seen = not marker.secret and bool(board.known(marker.at))
    game.tell(text, secret=None if seen else REFEREES)
    return seen


def marker_names(game: Game) -> list[str]:
    game.require_referee("list the markers")
    return [marker.name for marker in Board(game).progress.markers]


def keyed_places(game: Game) -> list[str]:
    game.require_referee("read the key")
    return [place.name or label for label, place in Board(game).layout.key.items()]


def key_entries(game: Game, room: str | None = None) -> list[Event]:
    known, board = keyed_places(game), Board(game)
    key = board.layout.key
    if not key:
        raise Refusal(f"{board.entry.name} has no key. /help maps shows how to write one under the grid.")
    wanted = label_called(board, room) if room else None
    if room and wanted is None:
        raise names.unknown(room, known, "place in the key")
    return [
        Event(places.notes(label, place), place.players, REFEREES, tuple(places.offers(board, label)))
        for label, place in key.items()
        if wanted in (None, label)
    ]


def loot(game: Game, map_id: int, label: str) -> None:
    """Move a place's treasure to the party's pool, once."""
    game.require_referee("hand out a place's treasure")
    place = dangers.once(game, map_id, label, "loot", "that treasure has been taken.")
    pool.add(game, place.treasure, place.name)
