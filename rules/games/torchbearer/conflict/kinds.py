"""The kinds of conflict, which name the skills: eight that ship, and the referee's own."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Annotated

from pydantic import Field

from rules.core import data, limits, names
from rules.core.game import Game
from rules.core.parts import Model, Part
from rules.core.refusal import Refusal
from rules.core.text import capital, listed, strong
from rules.games.torchbearer import abilities
from rules.games.torchbearer.abilities import NAME_LENGTH
from rules.games.torchbearer.conflict.actions import Action
from rules.games.torchbearer.sheets import Sheet

MOST_KINDS = 25

_MOST_SKILLS = 3

Skills = Annotated[list[str], Field(min_length=1, max_length=_MOST_SKILLS)]


class Kind(Model):
    name: str
    disposition: Skills
    base: str
    skills: dict[Action, Skills] = Field(min_length=4)
    # Whether Might counts, and whether the losers die.
    might: bool = False
    deadly: bool = False


class OwnKinds(Part, name="conflict-kinds"):
    kinds: list[Kind] = Field(default_factory=list)


@cache
def shipped() -> dict[str, Kind]:
    return data.load("conflict-kinds.toml", Kind)


def by_name(game: Game) -> dict[str, Kind]:
    """One of the referee's own replaces a shipped kind of the same name."""
    folded = {names.fold(kind.name): kind for kind in (*shipped().values(), *game.part(OwnKinds).kinds)}
    return {kind.name: kind for kind in folded.values()}


def named(game: Game, typed: str) -> Kind:
    """Either half of "Pursue/Flee" will do."""
    kinds = by_name(game)
    halves = {half: kind for name, kind in kinds.items() for half in (*name.split("/"), name.replace("/", " "))}
    return names.lookup(typed, kinds) or names.lookup(typed, halves) or names.pick(typed, kinds, "kind of conflict")


def best(sheet: Sheet, skills: list[str]) -> str:
    return max((sheet.name_for(skill) or skill for skill in skills), key=sheet.rating)


def define(
    game: Game, name: str, disposition: str, base: str, skills: Mapping[Action, str], might: bool = False
) -> None:
    game.ruleset.require("torchbearer")
    game.require_referee("define a kind of conflict")
    kind = Kind(
        name=limits.name(name, "that name", NAME_LENGTH),
        disposition=_skills(disposition),
        base=names.pick(base, {ability: ability for ability in abilities.ABILITIES}, "ability"),
        skills={action: _skills(typed) for action, typed in skills.items()},
        might=might,
    )
    own = game.part(OwnKinds)
    own.kinds = [other for other in own.kinds if names.fold(other.name) != names.fold(kind.name)]
    limits.room_for(len(own.kinds), MOST_KINDS, "kinds of conflict of your own", "Use one of their names again.")
    own.kinds.append(kind)
    game.tell(f"{strong(kind.name)} is a kind of conflict.", summary(kind))


def _skills(typed: str) -> list[str]:
    pieces = [piece for piece in re.split(r"[,;/]|\bor\b", typed, flags=re.I) if piece.strip()]
    if not 1 <= len(pieces) <= _MOST_SKILLS:
        raise Refusal(f"Give one skill or ability for each, or up to {_MOST_SKILLS}, such as Scout or Rider.")
    return [abilities.standard(piece) or capital(limits.name(piece, "that skill", NAME_LENGTH)) for piece in pieces]


def summary(kind: Kind) -> str:
    return " · ".join(f"{capital(action)}: {listed(skills, 'or')}" for action, skills in kind.skills.items())
