"""A trap as a key words it, in the vocabulary of effects."""

import re
from contextlib import suppress

from rules.characters.abilities import ABILITIES
from rules.creatures.dangers import category_of, mentions
from rules.effects.vocabulary import CallSave, Damage, Effect, Kill

_DICE = r"[0-9]{0,2}d[0-9]{1,3}(?:[+-][0-9]{1,3})?"
_SAVE = re.compile(r"\bsav(?:es?|ing)\b", re.IGNORECASE)
_HD = re.compile(r"\b([0-9]{1,2}) ?HD\b|\bHD ?([0-9]{1,2})\b", re.IGNORECASE)
_ABILITY = rf"(?:points? (?:of )?)?(?:{'|'.join(ABILITIES)})"
_DAMAGE = re.compile(
    rf"(?<!\bon )(?<!\bon a )\b{_DICE}\b(?![+-]| (?:rounds?|turns?|hours?|days?|weeks?|feet|ft|under|{_ABILITY})\b)",
    re.IGNORECASE,
)
_DEATH = re.compile(r"\bor (?:die|be killed|be slain)\b", re.IGNORECASE)


def read_trap(words: str) -> list[Effect]:
    """Its save and its damage. They stand apart, since the referee says whom the damage reaches."""
    effects: list[Effect] = []
    if _SAVE.search(words):
        terms = re.split(r"\bor lose\b", _SAVE.split(words, maxsplit=1)[-1])[0]
        ability, hd = next((one for one in ABILITIES if mentions(terms, one)), None), _HD.search(terms)
        # Where the key names no ability or category, the players pick one on the call.
        category = None if ability else category_of(terms)
        effects.append(CallSave(against="the trap", ability=ability, category=category, hd=hd and (hd[1] or hd[2])))
    if damage := _DAMAGE.search(words):
        with suppress(ValueError):
            effects.append(Damage(amount=damage[0]))
    elif _DEATH.search(words):
        effects.append(Kill(cause="a trap"))
    return effects
