"""A monster's power as a phrase: "half damage from blades", or "Spit (2/day): 2d6 acid damage, save for half"."""

import re

from rules.core import limits, names
from rules.core.game import Game
from rules.core.text import shorten
from rules.effects import phrases
from rules.effects.phrases import Phrase
from rules.effects.vocabulary import Apply
from rules.fight.powers import Power, When

# How each moment is written, and what the stat block says of it.
MOMENTS: dict[str, When] = {"on a hit": "hit", "as its act": "act", "each round": "round", "when met": "meeting"}

_HEADED = re.compile(r"(?:(?P<name>[^:()]{1,40}?) ?\((?P<timing>[^()]+)\)|(?P<bare>[^:()]{1,40})): ?(?P<does>.+)")
_A_DAY = re.compile(r"([1-9][0-9]?) ?(?:/|a |times a )day")


def power_of(name: str, phrase: Phrase, moment: str = "", uses: int | None = None) -> Power:
    """With no moment, one that has uses or reaches every foe is an act, and any other follows a hit."""
    power = Power(name=name, trait=phrase.passive)
    terms = [words for words in phrase.played if words != name]
    if phrase.active:
        moment = moment or ("as its act" if uses or phrase.reach in ("foes", "caster") else "on a hit")
        power.when, power.effects, power.uses = MOMENTS[moment], phrase.active, uses
        power.reach = "all" if phrase.reach == "foes" else "one"
        power.says = "" if power.is_rider else f"{{user}} uses {name}."
        terms.insert(0, f"{uses} a day" if uses else moment)
    power.terms = shorten(", ".join(terms), 200)
    return power


def is_playable(phrase: Phrase) -> bool:
    """A power reaches one foe, all of them or its owner. What always holds is its owner's, who must be able to act."""
    if phrase.passive and (phrase.passive.stops or phrase.reach not in ("", "caster")):
        return False
    return not (phrase.count or phrase.hit_dice) and phrase.reach not in ("friend", "party")


def _is_doubtful(name: str, phrase: Phrase) -> bool:
    """A heading such as "In daylight" is no name, and "invisible" says what the monster is, not what its blows do."""
    is_state = all(
        isinstance(one, Apply) and not (one.lasts or one.lasts_a_level or one.until) for one in phrase.active
    )
    return phrases.may_limit(name) or (bool(phrase.active) and is_state)


def read(game: Game | None, words: str) -> Power | None:
    """Return the power that these words are, if all of them can be played.

    An imported file has no game. There, words that do not say when they happen are played only if they always hold.
    """
    name, timing, does = "", "", words
    if headed := _HEADED.fullmatch(words):
        name, timing, does = headed["name"] or headed["bare"], names.fold(headed["timing"] or ""), headed["does"]
        if not timing and (names.fold(name) in MOMENTS or _A_DAY.fullmatch(name.lower())):
            name, timing = "", names.fold(name)
        elif not timing and len(words) <= limits.TEXT_LENGTH and not phrases.read(game, words).left:
            # "All foes" is a part of the phrase, and no name.
            name, does = "", words
    daily = _A_DAY.fullmatch(timing)
    if len(does) > limits.TEXT_LENGTH or (timing and not daily and timing not in MOMENTS):
        return None
    phrase = phrases.read(game, does)
    if phrase.left or not (phrase.played and is_playable(phrase)) or (phrase.active and not (game or timing)):
        return None
    if (timing and phrase.passive) or (not timing and _is_doubtful(name, phrase)):
        return None
    name = shorten(name or does, limits.NAME_LENGTH).replace("{", "(").replace("}", ")")
    return power_of(name, phrase, "" if daily else timing, int(daily[1]) if daily else None)
