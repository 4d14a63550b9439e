"""The time, and the signals by which it drives every other system."""

from dataclasses import dataclass

from rules.core.actions import Button
from rules.core.events import Offer
from rules.core.game import Game
from rules.core.hooks import emit
from rules.core.parts import HOME, Part
from rules.core.text import counted

TURN_NEXT = Button[int]("turn.next")

TURNS_A_DAY = 144
ROUNDS_A_TURN = 60


class Clock(Part, name="clock", scope="party"):
    # Turns played in this delve.
    turn: int = 0
    delve: int = 1
    # Turns since the campaign began, with days of travel and downtime counted in.
    elapsed: int = 0
    # Names this moment, so that a button made for an earlier one can be told apart.
    stamp: int = 0

    @property
    def day(self) -> int:
        return day_at(self.elapsed)


class LatestReturn(Part, name="latest-return"):
    """When a party came back, if the one at home was in a delve, where its clock could not be moved."""

    elapsed: int = 0


def day_at(elapsed: int) -> int:
    return elapsed // TURNS_A_DAY + 1


def campaign_time(game: Game) -> int:
    """The campaign's own `elapsed`, on which a party sets out."""
    with game.with_party(HOME):
        return max(game.part(Clock).elapsed, game.part(LatestReturn).elapsed)


@dataclass
class Turn:
    """The turn being played. A listener sets `stop` when the party should not simply press on."""

    number: int
    activity: str = ""
    resting: bool = False
    stop: bool = False


@dataclass
class TimePassed:
    """Follows every `Turn`, and every stretch of days."""

    turns: int


@dataclass
class Downtime:
    """The delve has ended: renew whatever is counted between downtimes."""

    days: int


@dataclass
class DowntimePassed:
    """Its days have gone by, and whatever was waiting on them has happened."""

    days: int = 0


@dataclass
class TurnWanted:
    """Whether to offer the next turn. A listener says no while its game counts none."""

    wanted: bool = True


@dataclass
class Moment:
    """The time in rounds since the campaign began. A fight adds its own, and whether anyone has acted in this one."""

    rounds: int
    under_way: bool = False


def a_day_began(game: Game, passed: TimePassed) -> bool:
    """So that what goes by the day need not even be read on most turns."""
    return game.part(Clock).elapsed % TURNS_A_DAY < passed.turns


def moment(game: Game) -> Moment:
    return emit(game, Moment(game.part(Clock).elapsed * ROUNDS_A_TURN))


@TURN_NEXT.offered_while
def _is_next(game: Game, stamp: int) -> bool:
    return stamp == game.part(Clock).stamp and emit(game, TurnWanted()).wanted


def next_turn_offer(game: Game) -> Offer:
    return TURN_NEXT.offer("Next turn", game.part(Clock).stamp, style="main")


def span(turns: int) -> str:
    return counted(round(turns / TURNS_A_DAY), "day") if turns > 2 * TURNS_A_DAY else counted(turns, "turn")


def ahead(turns: int) -> str:
    """How far off something is: "in 3 turns"."""
    return f"in {span(turns)}"
