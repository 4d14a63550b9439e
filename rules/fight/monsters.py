"""A monster's numbers. Hit dice are enough."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core import limits, names
from rules.core.game import Game
from rules.core.parts import Model
from rules.core.refusal import Refusal, readable_by
from rules.core.text import dotted, quote
from rules.creatures.hit_dice import HitDice, parse_hit_dice
from rules.fight import routines
from rules.fight.weapons import Weapon

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
SIZES: tuple[Size, ...] = get_args(Size)
HIGHEST_AC = 60
USUAL_MORALE, FEARLESS = 7, 12

_MOST_TAGS = 10


class Monster(Model):
    name: str
    hd: Annotated[str, readable_by(parse_hit_dice)] = "1"
    # Ascending. None is 10 + HD.
    ac: int | None = None
    # None is + HD.
    attack: int | None = None
    routine: list[Weapon] = Field(default_factory=lambda: [Weapon()], min_length=1)
    morale: int | None = None
    # Dice for how many appear.
    number: str = ""
    size: Size = "medium"
    tags: list[str] = Field(default_factory=list)

    @property
    def hit_dice(self) -> HitDice:
        return parse_hit_dice(self.hd)

    @property
    def nerve(self) -> int:
        return self.morale or (FEARLESS if "undead" in self.tags else USUAL_MORALE)

    def armor_class(self, game: Game) -> int:
        return 10 + self.hit_dice.folded(game) if self.ac is None else self.ac

    def summary(self, game: Game) -> str:
        numbers = [
            f"HD {self.hd}",
            f"AC {self.armor_class(game)}",
            routines.worded(self.routine),
            f"morale {self.nerve}",
            self.number and f"{self.number} appear",
            self.size if self.size != "medium" else "",
            ", ".join(self.tags),
        ]
        return dotted(*numbers)


@dataclass
class GivenNumbers:
    """A monster's numbers as a referee gives them. None leaves one as it is."""

    hd: str | None = None
    ac: int | None = None
    damage: str | None = None
    morale: int | None = None
    number: str | None = None
    size: Size | None = None
    tags: str | None = None

    def onto(self, base: Monster) -> Monster:
        monster = base.model_copy(deep=True)
        if self.hd is not None:
            monster.hd = "0" if self.hd.strip() == "0" else str(parse_hit_dice(self.hd))
        if self.ac is not None:
            monster.ac = limits.within(self.ac, 0, HIGHEST_AC, "an ascending AC")
        if self.damage is not None:
            monster.routine = routines.read_routine(self.damage)
        if self.morale is not None:
            monster.morale = limits.within(self.morale, 2, FEARLESS, "morale")
        if self.number is not None:
            monster.number = _number(self.number)
        if self.tags is not None:
            monster.tags = _tags(self.tags)
        monster.size = self.size or monster.size
        return monster


def _number(typed: str) -> str:
    try:
        return routines.read_number(typed)
    except Refusal:
        raise Refusal(f"I can't read {quote(typed)} as a number appearing. Write it as 3, 2d4 or 2-8.") from None


def _tags(typed: str) -> list[str]:
    words = re.findall(r"[^\W_]+", names.fold(limits.text(typed, "that list of tags", 200)))
    tags = list(dict.fromkeys(words))
    limits.room_for(len(tags), _MOST_TAGS, "tags for a monster", "Give fewer.", adding=0)
    return tags


def roll_hit_points(game: Game, monster: Monster) -> int:
    """A d8 for each hit die, or a d4 for less than one. Players never see these dice."""
    dice = monster.hit_dice
    rolled = sum(game.hidden_dice(8) for _ in range(dice.dice)) or game.hidden_dice(4)
    return max(rolled + dice.plus, 1)
