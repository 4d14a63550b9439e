"""The time, and the signals by which it drives every other system."""

from dataclasses import dataclass

from rules.core.events import Offer
from rules.core.game import Game
from rules.core.parts import Part
from rules.core.text import counted

TURNS_A_DAY = 144


class Clock(Part, name="clock"):
    # Turns played in this delve.
    turn: int = 0
    delve: int = 1
    # Turns since the campaign began, with days of travel and downtime counted in.
    elapsed: int = 0
    # Names this moment, so that a button made for an earlier one can be told apart.
    stamp: int = 0

    @property
    def day(self) -> int:
        return self.elapsed // TURNS_A_DAY + 1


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


def next_turn_offer(game: Game) -> Offer:
    return Offer("turn.next", "Next turn", (game.part(Clock).stamp,), "main")


def ahead(turns: int) -> str:
    """How far off something is: "in 3 turns"."""
    if turns > 2 * TURNS_A_DAY:
        return f"in {counted(round(turns / TURNS_A_DAY), 'day')}"
    return f"in {counted(turns, 'turn')}"
