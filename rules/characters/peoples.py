"""Peoples that are chosen apart from a class. None ships for every game: they come with packs."""

from collections.abc import Mapping

from pydantic import Field

from rules.characters.abilities import HIGHEST_SCORE, Ability
from rules.characters.classes import PEOPLES, CharacterClass, SkillChance
from rules.characters.matrices import Category
from rules.core import names
from rules.core.game import Game
from rules.core.library import Shelf
from rules.core.parts import Model
from rules.core.refusal import Refusal


class People(Model):
    name: str
    about: str = ""
    at_least: dict[Ability, int] = Field(default_factory=dict)
    at_most: dict[Ability, int] = Field(default_factory=dict)
    # The keys of the only classes that it may take, if there are any, and of those that it may not.
    classes: list[str] = Field(default_factory=list)
    barred: list[str] = Field(default_factory=list)
    # The most sides that its hit die has.
    hit_die: int | None = Field(default=None, ge=1, le=100)
    saves: dict[Category, int] = Field(default_factory=dict)
    # Where the class has one of these too, the better chance counts.
    skills: dict[str, SkillChance] = Field(default_factory=dict)
    # Added to the chances that it or its class has.
    skill_bonuses: dict[str, int] = Field(default_factory=dict)
    xp_percent: int = Field(default=0, ge=-99)
    initiative: int = 0
    with_missiles: int = 0
    # In melee, against a foe who is larger than a human.
    ac_against_large: int = 0
    languages: list[str] = Field(default_factory=list)
    traits: list[str] = Field(default_factory=list)

    @property
    def requirements(self) -> list[str]:
        least = [f"{ability} {score} or more" for ability, score in self.at_least.items()]
        return [*least, *(f"{ability} {score} or less" for ability, score in self.at_most.items())]

    def open_to(self, scores: Mapping[Ability, int]) -> bool:
        high_enough = all(scores[ability] >= least for ability, least in self.at_least.items())
        return high_enough and all(scores[ability] <= most for ability, most in self.at_most.items())

    def nearest(self, ability: Ability, score: int) -> int:
        """Return the score nearest to this that one of them may have."""
        return min(max(score, self.at_least.get(ability, score)), self.at_most.get(ability, HIGHEST_SCORE))

    def allows(self, class_key: str) -> bool:
        return class_key not in self.barred and (not self.classes or class_key in self.classes)

    def of_class(self, kind: CharacterClass) -> CharacterClass:
        """Return that class as one of this people has it, with a name such as "dwarf fighter"."""
        changes = {
            "name": f"{self.name} {kind.name}",
            "also_called": [kind.name, *kind.also_called],
            "hit_die": min(kind.hit_die, self.hit_die or kind.hit_die),
            "languages": list(dict.fromkeys([*kind.languages, *self.languages])),
            "traits": list(dict.fromkeys([*kind.traits, *self.traits])),
        }
        return kind.model_copy(update=changes)


class Peoples(Shelf[People], name="peoples"):
    holds, most, making_room = "peoples", 50, "Remove one first."


# The people of a character who has none, or whose own went with its pack. It changes nothing.
NOBODY = People(name="")
NONE = "none"


def offered(game: Game) -> Mapping[str, People]:
    return Peoples.of(game) if game.ruleset.has("classes") else {}


def is_required(game: Game) -> bool:
    """Where shipped classes are played, a dwarf or an elf is a class, and needs no people."""
    return PEOPLES.of(game) == "packs" and bool(offered(game))


def key_of(game: Game, typed: str) -> str:
    if names.fold(typed) == NONE and not is_required(game):
        return ""
    if not offered(game):
        raise Refusal("This campaign has no peoples apart from its classes. Leave that option out.")
    return names.pick(typed, {people.name: key for key, people in offered(game).items()}, "people")
