"""Where the party is in the round of adventure, camp and town, and in the year."""

from dataclasses import dataclass
from typing import Literal

from rules.clock.turns import CLOCK
from rules.core.events import Offer
from rules.core.game import Game
from rules.core.parts import Part
from rules.core.refusal import Refusal

Phase = Literal["adventure", "camp", "town"]

GRIND = "grind"
NEW_CHARACTER = Offer("tb.new", "New character")


class Journey(Part, name="torchbearer-journey"):
    phase: Phase = "adventure"
    # Adventures finished since the last winter.
    adventures: int = 0
    winter: bool = False
    # Turns since the last condition, camp or town.
    worn: int = 0
    # Names this phase, so that a button made for an earlier one can be told apart.
    stamp: int = 0

    @property
    def grind_in(self) -> int:
        return max((3 if self.winter else 4) - self.worn, 1)


@dataclass
class PhaseEnding:
    """Listeners close what is still open, or refuse."""


def test_offer(character: int = 0) -> Offer:
    """For this character, or else for whoever taps it."""
    return Offer("tb.test", "Test", (character,))


def plays_torchbearer(game: Game) -> bool:
    return CLOCK.of(game) == GRIND


def require_play(game: Game) -> None:
    if not plays_torchbearer(game):
        raise Refusal(
            "This campaign does not play Torchbearer. Start one that does with /campaign start preset:torchbearer,"
            " or have a referee change this one with /campaign set rule:clock value:grind."
        )


def phase(game: Game) -> Phase:
    return game.part(Journey).phase
