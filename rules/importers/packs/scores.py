"""Ability scores as a pack writes them, in what a class or a people requires."""

import re
from collections.abc import Iterable, Mapping

from rules.characters.abilities import ABILITIES, Ability, abbreviation
from rules.core import limits, names
from rules.core.refusal import Refusal
from rules.core.text import quote

ANY_TWO = "two scores of"

_REQUIREMENT = re.compile(r"(?P<ability>[a-z ]+?) ?(?P<score>[0-9]{1,2}) ?(?:\+|or more|(?P<low>or less))?")


def ability(typed: str) -> Ability:
    known = {name: one for one in ABILITIES for name in (one, abbreviation(one))}
    return names.lookup(typed, known) or names.pick(typed, {one: one for one in ABILITIES}, "ability")


def requirements(entries: Iterable[str]) -> tuple[dict[Ability, int], dict[Ability | None, int]]:
    """Return the least and the most that each score may be. None stands for any two scores."""
    at_least: dict[Ability, int] = {}
    at_most: dict[Ability | None, int] = {}
    for entry in unless_none(entries):
        if not (found := _REQUIREMENT.fullmatch(names.fold(entry))):
            raise Refusal(f"I can't read {quote(entry)} as a requirement. Write it as WIS 9, or CHA 17 or less.")
        score = limits.within(int(found["score"]), 3, 18, "a required score")
        if found["low"]:
            at_most[None if found["ability"] == ANY_TWO else ability(found["ability"])] = score
        else:
            at_least[ability(found["ability"])] = score
    for one, least in at_least.items():
        if least > at_most.get(one, least):
            raise Refusal(f"No {one} is both {least} or more and {at_most[one]} or less.")
    return at_least, at_most


def worded(scores: Mapping[Ability, int]) -> str:
    return " and ".join(f"{one} {score}" for one, score in scores.items())


def unless_none(entries: Iterable[str]) -> list[str]:
    """A form's empty box leaves a list as it was, so the word "none" empties one."""
    cleaned = [limits.text(entry, "that entry", 200) for entry in entries]
    return [entry for entry in cleaned if entry and names.fold(entry) != "none"]
