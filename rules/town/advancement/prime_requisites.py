"""B/X's adjustment of experience for the scores that matter most to a class."""

from bisect import bisect_right

from rules.characters.classes import lineage
from rules.characters.party import Character
from rules.core.game import Game

_STEPS, _PERCENTS = (6, 9, 13, 16), (-20, -10, 0, 5, 10)


def percent_more(game: Game, character: Character) -> int:
    requisites = next((kind.prime for kind in lineage(game, character.class_key) if kind.prime), None)
    if not (requisites and (requisites.always or game.ruleset.prime_requisites)):
        return 0
    if requisites.ability:
        return _PERCENTS[bisect_right(_STEPS, character.score(requisites.ability))]
    for tier in requisites.tiers:
        if all(character.score(ability) >= least for ability, least in tier.at_least.items()):
            return tier.percent
    return 0
