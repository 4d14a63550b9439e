"""B/X's adjustment of experience for the scores that matter most to a class."""

from bisect import bisect_right
from functools import cache

from pydantic import Field

from rules.characters.abilities import Ability
from rules.characters.party import Character
from rules.core import data
from rules.core.game import Game
from rules.core.parts import Model

_STEPS, _PERCENTS = (6, 9, 13, 16), (-20, -10, 0, 5, 10)


class Tier(Model):
    percent: int
    at_least: dict[Ability, int]


class Requisites(Model):
    ability: Ability | None = None
    tiers: list[Tier] = Field(default_factory=list)


@cache
def _by_class() -> dict[str, Requisites]:
    return data.load("prime-requisites.toml", Requisites)


def percent_more(game: Game, character: Character) -> int:
    if not game.ruleset.prime_requisites:
        return 0
    requisites = _by_class().get(character.kind(game).attacks_as, Requisites())
    if requisites.ability:
        return _PERCENTS[bisect_right(_STEPS, character.score(requisites.ability))]
    for tier in requisites.tiers:
        if all(character.score(ability) >= least for ability, least in tier.at_least.items()):
            return tier.percent
    return 0
