"""What each spell does. Those that ship are in `rules/data/spells`, where {level} stands for the caster's."""

import json
from functools import cache, lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.characters.spell_lists import in_any_book
from rules.clock import durations
from rules.core import data
from rules.core.parts import Model
from rules.core.refusal import readable_by
from rules.creatures.dangers import Danger
from rules.creatures.kinds import ConditionKey
from rules.effects.vocabulary import Amount, Effect


class Only(Model):
    """Whom a spell can take hold of. Hit dice with a plus count a half more, so 4+1 is 4.5."""

    tag: str = ""
    not_tag: str = ""
    persons: bool = False
    least_hd: float = 0
    most_hd: float | None = None
    # Any one of these.
    having: list[ConditionKey] = Field(default_factory=list)
    # It has a condition of this danger.
    suffering: Danger | None = None
    lacking: ConditionKey | None = None
    dead: bool = False
    # Dead of poison, in the fight or the turn in hand.
    just_poisoned: bool = False
    arcane: bool = False


class Shots(Model):
    """One shot, and `more` for `every` so many levels past the first. They go round the targets."""

    more: int
    every: int

    def at(self, level: int) -> int:
        return 1 + self.more * ((level - 1) // self.every)


class Use(Model):
    """One way to cast a spell."""

    # Its choice in the menu of targets.
    label: str = "{whom}"
    # "bearer" is the caster, unless a friend is named.
    aim: Literal["caster", "bearer", "one", "many"] = "one"
    # Who is offered. A name that is typed may be of either side.
    side: Literal["foes", "friends", "any"] = "foes"
    only: Only = Field(default_factory=Only)
    # It reaches so many creatures, or so many hit dice of them, weakest first.
    count: Amount | None = None
    hit_dice: Amount | None = None
    shots: Shots | None = None
    # It needs a hit in melee.
    touch: bool = False
    effects: list[Effect] = Field(min_length=1)

    @property
    def is_aimed(self) -> bool:
        return self.aim in ("one", "many")


class SpellKind(Model):
    name: str
    about: str
    # For a spell with no uses: its timer.
    lasts: Annotated[str, readable_by(durations.read)] | None = None
    uses: list[Use] = Field(default_factory=list)
    # What it does to a door on the map.
    door: Literal["", "open", "hold", "lock"] = ""

    @property
    def is_played(self) -> bool:
        return bool(self.uses or self.door)


@cache
def written() -> dict[str, dict[str, Any]]:
    return data.load("spells/*.toml", dict[str, Any])


@lru_cache(maxsize=256)
def at_level(typed: str, level: int, spell_list: str = "") -> SpellKind | None:
    """A spell as a caster of this level has it. Where the lists differ, `lasts` is a table with a key for each."""
    name, _level = in_any_book(typed) or (typed, 0)
    if name not in written():
        return None
    entry = dict(written()[name], name=name)
    lasts = entry.get("lasts") or ""
    if isinstance(lasts, dict):
        lasts = entry["lasts"] = lasts.get(spell_list) or next(iter(lasts.values()))
    text = json.dumps(entry).replace("{lasts}", lasts).replace("{level}", str(level))
    return SpellKind.model_validate_json(text)
