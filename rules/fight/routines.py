"""A monster's attacks as bestiaries write them: 1d8, 1-6, 1d3/1d3/1d6, or 2 × claw (1d3), 1 × bite (1d6)."""

import re
from itertools import groupby

from rules.characters.health import DamageKind
from rules.core import limits
from rules.core.refusal import Refusal
from rules.core.text import quote
from rules.dice.notation import as_dice
from rules.fight.weapons import PLAIN_DAMAGE, Weapon, checked_damage, resembled

MOST_ATTACKS = 12

_KINDS: dict[DamageKind, str] = {
    "piercing": "pierc|sting|horn|gore|tusk|beak|arrow",
    "slashing": "slash|claw|talon|axe",
    "bludgeoning": "bludgeon|crush|bite|fist|slam|hoof|hooves|hammer|rock",
}
_BETWEEN = re.compile(r"(?:[/;,&]|\band\b|(?<=\))\s*\+)(?![^(]*\))")
_TIMES = re.compile(r"^([0-9]{1,3})(?: ?[x×*] ?| (?=[a-z]{2}))|[x×] ?([0-9]{1,3})$")
_DICE = re.compile(r"(?<![a-z])[0-9]*d[0-9]+(?: ?[+-] ?(?:[0-9]*d)?[0-9]+)*")
_RANGE = re.compile(r"([0-9]{1,4}) ?- ?([0-9]{1,4})")
_NUMBER = re.compile(r"(?<![-0-9])[0-9]{1,4}(?![0-9d])")
_NONE = ("none", "nil", "0", "-")


def read_routine(typed: str) -> list[Weapon]:
    """Of alternatives ("1d6 or by weapon") the first is taken. Riders such as poison are left to the referee."""
    text = re.sub("[−–—]", "-", limits.text(typed, "that damage", limits.EXPRESSION_LENGTH).lower())
    if text in _NONE:
        return [Weapon(damage="")]
    first = re.split(r"\bor\b(?![^(]*\))", text)[0]
    routine = [weapon for part in _BETWEEN.split(first) for weapon in _attacks(part.strip())]
    if not routine:
        raise Refusal(f"I can't read {quote(typed)} as damage. Write it as 1d6, 2-8, or 1d3 claw/1d3 claw/1d6 bite.")
    limits.room_for(len(routine), MOST_ATTACKS, "attacks for a monster", "Give fewer.", adding=0)
    return routine


def _attacks(part: str) -> list[Weapon]:
    times = _TIMES.search(part)
    rest = _TIMES.sub("", part, count=1)
    if not _damage(rest):
        times, rest = None, part
    if not (damage := _damage(rest)):
        return []
    words = re.search(r"[^\W\d_]{3,}(?: [^\W\d_]{3,})?", re.split(r"\+|\bor\b|\bby\b", _DICE.sub("", rest))[0])
    name = words[0][:30] if words else ""
    kind = next((kind for kind, pattern in _KINDS.items() if re.search(pattern, rest)), resembled(name).kind)
    name = "" if name in (*_KINDS, "weapon", "damage") else name
    weapon = Weapon(name=name, damage=checked_damage(damage), kind=kind, use=resembled(name).use)
    return [weapon] * min(int(times[1] or times[2]) if times else 1, MOST_ATTACKS + 1)


def _damage(text: str) -> str:
    if dice := _DICE.search(text):
        return dice[0].replace(" ", "")
    if span := _RANGE.search(text):
        return as_dice(int(span[1]), int(span[2]))
    if "weapon" in text:
        return PLAIN_DAMAGE
    return number[0] if (number := _NUMBER.search(text)) else ""


def read_number(typed: str) -> str:
    """How many appear. Of "2d4 (1d6 × 10)" the first is the dungeon's."""
    text = re.sub("[−–—]", "-", typed).partition("(")[0].strip() or typed
    span = _RANGE.fullmatch(text)
    return as_dice(int(span[1]), int(span[2])) if span else checked_damage(text)


def worded(routine: list[Weapon]) -> str:
    runs = [(weapon, len(list(same))) for weapon, same in groupby(routine)]
    return ", ".join(
        f"{f'{count} × ' if count > 1 else ''}{weapon.damage or 'no damage'} {weapon.name or weapon.kind or ''}".strip()
        for weapon, count in runs
    )
