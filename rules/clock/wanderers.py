"""A site's own chance of wandering monsters, which takes the place of the clock's."""

import re

from pydantic import Field

from rules.core import limits, names
from rules.core.game import Dice
from rules.core.parts import Model

NONE, USUAL = "none", "usual chance"
SUGGESTED = (NONE, "1-in-6", "2-in-6 every 3 turns", USUAL)

_MOST_SIDES = 1_000
_NONE = (NONE, "no", "never", "off", "nothing", "no wanderers")
_CHANCE = re.compile(
    r"(?:(?P<chance>[0-9]{1,7}) ?(?:in|/) ?(?P<sides>[0-9]{1,7})|(?P<percent>[0-9]{1,7}) ?%)"
    r"(?P<often>,? (?:every|each|per|a) (?:(?P<count>[0-9]{1,7}|other|second|third|two|three) )?(?P<unit>turn|hour)s?)?"
)
_COUNTS = {"other": 2, "second": 2, "two": 2, "third": 3, "three": 3}
_TURNS_AN_HOUR = 6


class Wanderers(Model):
    chance: int = Field(ge=0, le=_MOST_SIDES)
    sides: int = Field(default=6, ge=1, le=_MOST_SIDES)
    # The turns from one check to the next, if not as many as the clock has.
    every: int | None = Field(default=None, ge=1, le=limits.TURNS_AT_ONCE)

    @property
    def odds(self) -> str:
        return f"{self.chance} in {self.sides}"

    def roll(self, dice: Dice) -> tuple[bool, str]:
        """Return whether they come, and the working."""
        face = dice(self.sides)
        return face <= self.chance, f"d{self.sides} ({face}), {self.odds}"

    def __str__(self) -> str:
        often = "" if not self.every else ", every turn" if self.every == 1 else f", every {self.every} turns"
        return f"Wanderers come {self.odds}{often}" if self.chance else "No wanderers come here"


def read(typed: str) -> Wanderers | None:
    """Return the chance that these words give, or None if they are something else, such as a table's name."""
    words = names.fold(typed[: limits.NAME_LENGTH])
    if words in _NONE:
        return Wanderers(chance=0)
    if not (match := _CHANCE.fullmatch(words)):
        return None
    sides = limits.within(int(match["sides"] or 100), 1, _MOST_SIDES, "the die's sides")
    chance = limits.within(int(match["chance"] or match["percent"]), 0, sides, f"the chances in {sides}")
    if not match["often"]:
        return Wanderers(chance=chance, sides=sides)
    count = _COUNTS.get(match["count"]) or int(match["count"] or 1)
    every = count * (_TURNS_AN_HOUR if match["unit"] == "hour" else 1)
    return Wanderers(chance=chance, sides=sides, every=limits.within(every, 1, limits.TURNS_AT_ONCE, "the turns"))
