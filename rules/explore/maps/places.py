"""Coming to the places in a map's key."""

from rules.clock.state import Clock
from rules.core.actions import Button
from rules.core.events import REFEREES, Event, Offer
from rules.core.game import Game, MoveMade
from rules.core.hooks import Stage, on
from rules.core.parts import HOME
from rules.core.text import dotted, strong
from rules.delve.lights import LightLit
from rules.explore import handouts
from rules.explore.maps import aloud, dangers, guesses, movers, plates, sight
from rules.explore.maps.board import BLOCKING, SHOW_MAP, Board
from rules.explore.maps.cells import Cell, beside, name_of
from rules.explore.maps.layout import Place
from rules.explore.maps.state import Atlas, Mover, map_in_use
from rules.fight.ending import FightEnded
from rules.fight.state import lairs

MAP_LOOT = Button[int, str]("map.loot")

_SHORT_NOTE = 80
_NO_PARTY = -1


def look(board: Board, mover: Mover, bearers: list[Mover] | None = None) -> list[str]:
    """Map what the mover's light shows. Returns the labels of the places that this brings them to."""
    lit, layout = sight.lit(board, mover, bearers), board.layout
    board.see(lit)
    if not (lit and layout.key):
        return _blundered_into(board, mover.at)
    noticed = [(layout.rooms.get(name_of(cell)), cell) for cell in (mover.at, *beside(mover.at)) if cell[0] >= 0]
    noticed += [(layout.labels[cell], cell) for cell in lit if cell in layout.labels]
    unmet = ((label, cell) for label, cell in noticed if label and not board.has_met(label))
    return [label for label, cell in unmet if _is_plain_to_see(board, cell) and meet(board, label, cell)]


def _blundered_into(board: Board, cell: Cell) -> list[str]:
    """In the dark the party learns nothing of a room, but its monsters are still there."""
    layout = board.layout
    label = (layout.rooms.get(name_of(cell)) or layout.labels.get(cell, "")) if layout.key else ""
    if not (label and layout.key[label].monsters) or board.has_met(label) or f"dark {label}" in board.progress.done:
        return []
    board.progress.done.append(f"dark {label}")
    return [label]


def _is_plain_to_see(board: Board, cell: Cell) -> bool:
    hidden_trap = board.hides_something(cell) and board.layout.is_only_a_trap(cell)
    return board.looks(cell) not in BLOCKING and not hidden_trap


def meet(board: Board, label: str, cell: Cell) -> bool:
    """Whether it is the first time."""
    first = not board.has_met(label)
    board.progress.met.setdefault(label, cell)
    if board.game.party != board.progress.met_by.get(label, HOME):
        board.progress.met_by[label] = board.game.party
    return first


def forget(board: Board, label: str) -> None:
    """It is described again to whoever comes next."""
    board.progress.met_by[label] = _NO_PARTY


def look_around(board: Board) -> None:
    for mover in sight.movers(board):
        describe(board, look(board, mover))


def describe(board: Board, labels: list[str]) -> None:
    for label in labels:
        movers.begin_hold(board.game)
        if not board.has_met(label):
            tell_referee(board, label, "The party has walked in with no light")
            continue
        aloud.tell_players(board, label)
        if board.layout.key[label].has_secrets or handouts.offers_in(board.game, board.entry.id, label):
            tell_referee(board, label)


def tell_referee(board: Board, label: str, detail: str = "") -> None:
    place = board.layout.key[label]
    text = notes(label, place, fate(board, label))
    if place.unsure and f"loot {label}" not in board.progress.done:
        detail = dotted(detail, "I may have misread its treasure. /treasure find adds what is missing")
    board.game.tell(text, detail, secret=REFEREES, offers=offers(board, label))
    _tell(board.game, guessed(board, label))


def guessed(board: Board, label: str) -> list[Event]:
    """Return the lines that follow a place's notes: its guesses, and the forms that put them right."""
    more = tuple(guesses.offers(board, label))
    return [*guesses.lines(board, label), *([Event(secret=REFEREES, offers=more)] if more else [])]


def _tell(game: Game, events: list[Event]) -> None:
    for event in events:
        game.tell(event.text, event.detail, secret=event.secret, offers=event.offers)


def fate(board: Board, label: str) -> str:
    """What the party has done there."""
    done, place = board.progress.done, board.layout.key[label]
    is_stripped = place.open_guesses("treasure") and not dangers.unplayed(board, label, "treasure")
    return ", ".join(
        words
        for words, is_so in (
            ("cleared" if f"clear {label}" in done else "fought", f"fight {label}" in done),
            ("treasure taken", f"loot {label}" in done or (is_stripped and not place.treasure_words())),
        )
        if is_so
    )


def notes(label: str, place: Place, fate: str = "") -> str:
    """For the referee."""
    written, treasure = aloud.as_noted(place), f"Treasure: {', '.join(place.treasure_words())}"
    lines = [
        written,
        place.oddity,
        place.monsters and f"Monsters: {place.monsters.rstrip('.')}.",
        place.door and f"Door: {place.door.rstrip('.')}.",
        f"Trap: {place.trap}" if place.trap not in place.notes else "",
        f"{treasure}." if place.treasure_words() and treasure not in written.splitlines() else "",
        place.leads_to and f"Leads to {place.leads_to}.",
    ]
    # Long notes would swallow what follows them.
    between = "\n" if "\n" in written or len(written) > _SHORT_NOTE or place.passages else " "
    said = between.join(filter(None, lines)) or ("Empty." if place.stocked else "")
    return dotted(strong(place.heading(label)), fate and f"✓ {fate}", said)


def offers(board: Board, label: str) -> list[Offer]:
    """For the referee."""
    if not board.is_in_use:
        return []
    place, found = board.layout.key[label], [*aloud.offers(board, label), *dangers.fight_offers(board, label)]
    # With no square for it to be stepped on, the referee says when a trap springs.
    if place.trap and not board.ground.has_grid:
        found += dangers.trap_offers(board, label)
    found += [*handouts.offers_in(board.game, board.entry.id, label), *plates.offers_in(board, label)]
    return [*found, *_loot_offers(board, label)]


def _loot_offers(board: Board, label: str) -> list[Offer]:
    place = board.layout.key[label]
    if not (place.treasure or place.hoard) or f"loot {label}" in board.progress.done:
        return []
    what = "the treasure" if place.hoard else f"{place.treasure:,} gp"
    return [MAP_LOOT.offer(f"They take {what}", board.entry.id, label)]


@on(FightEnded, Stage.LATE)
def _mark_as_cleared(game: Game, ended: FightEnded) -> None:
    """The room's notes are far up the channel by now, so its treasure is offered again."""
    if not ((fought := lairs(ended.combatants)) and (entry := map_in_use(game))):
        return
    board = Board(game, entry=entry)
    is_won = len(ended.defeated) == sum(one.group.side == "foes" for one in ended.combatants)
    for label in fought:
        if label in board.progress.remnants:
            forget(board, label)
        elif is_won and f"fight {label}" in board.progress.done and (place := board.layout.key.get(label)):
            board.progress.done.append(f"clear {label}")
            if loot := _loot_offers(board, label):
                game.tell(f"Treasure here: {', '.join(place.treasure_words())}.", secret=REFEREES, offers=loot)
            _tell(game, guesses.lines(board, label, "treasure"))


@on(MoveMade, Stage.LAST)
def _offer_the_map(game: Game, _made: MoveMade) -> None:
    """After a rest or a fight, the last picture and its exits are far up the channel."""
    if (atlas := game.find(Atlas)) and atlas.current and game.is_new(game.part(Clock).stamp):
        game.offer(SHOW_MAP)


@on(LightLit, Stage.LAST)
def _see_by_new_light(game: Game, _lit: LightLit) -> None:
    entry = map_in_use(game)
    if entry and entry.kind == "dungeon":
        look_around(Board(game))
        game.offer(SHOW_MAP)
