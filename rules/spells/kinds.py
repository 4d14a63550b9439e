"""What each spell does. Those that ship are in `rules/data/spells`, where {level} stands for the caster's."""

import json
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.characters.spell_lists import in_any_book, squeezed
from rules.characters.spell_names import Listed, own_spells
from rules.clock import durations
from rules.core import data
from rules.core.game import Game
from rules.core.library import Shelf
from rules.core.parts import Model
from rules.core.refusal import readable_by
from rules.core.text import dotted, listed
from rules.creatures.dangers import Danger
from rules.creatures.kinds import ConditionKey
from rules.effects import phrases
from rules.effects.inspecting import timed
from rules.effects.vocabulary import Amount, Effect

JUDGED = "the referee judges"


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
    """One shot, and `more` for `every` so many levels past the first, up to `most`. They go round the targets."""

    more: int
    every: int
    most: int | None = Field(default=None, ge=1)

    def at(self, level: int) -> int:
        shots = 1 + self.more * ((level - 1) // self.every)
        return min(shots, self.most or shots)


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
    # The clauses of its phrase that the referee plays.
    left: list[str] = Field(default_factory=list)

    @property
    def is_played(self) -> bool:
        return bool(self.uses or self.door)


class OwnSpell(Listed):
    """One of a campaign's own. With neither a phrase nor uses, it plays as any of its name that ships."""

    about: str = ""
    lasts: str = ""
    # The phrase, and whom it is aimed at, as they were written. `uses` is what they were read as.
    does: str = ""
    target: str = ""
    effects: list[Effect] = Field(default_factory=list)
    only: Only = Field(default_factory=Only)
    uses: list[Use] = Field(default_factory=list)
    left: list[str] = Field(default_factory=list)


class Spells(Shelf[OwnSpell], name="spells"):
    """By squeezed name."""

    holds, most, making_room = "spells", 1_000, "Remove one from /pack list."


own_spells.answer(Spells.of)


@cache
def written() -> dict[str, dict[str, Any]]:
    return data.load("spells/*.toml", dict[str, Any])


def at_level(game: Game, typed: str, level: int, spell_list: str = "") -> SpellKind | None:
    """Return a spell as a caster of this level has it, if the bot knows it."""
    own = Spells.of(game).get(squeezed(typed))
    return own_at_level(own, level, spell_list) if own else shipped_at_level(typed, level, spell_list)


def own_at_level(own: OwnSpell, level: int, spell_list: str = "") -> SpellKind:
    about, lasts = (text.replace("{level}", str(level)) for text in (own.about, own.lasts))
    if not (own.does or own.uses) and (shipped := shipped_at_level(own.name, level, spell_list, lasts)):
        return shipped.model_copy(update={"about": about or shipped.about})
    uses = [use.model_copy(update={"effects": timed(use.effects, lasts)}) for use in own.uses] if lasts else own.uses
    about = about if uses or not own.does else dotted(about, own.does)
    return SpellKind(name=own.name, about=about or own.does, lasts=lasts or None, uses=uses, left=own.left)


@lru_cache(maxsize=256)
def shipped_at_level(typed: str, level: int, spell_list: str = "", lasts: str = "") -> SpellKind | None:
    """Where the lists differ, a spell's `lasts` is a table with a key for each."""
    name, _level = in_any_book(typed) or (typed, 0)
    if name not in written():
        return None
    entry = dict(written()[name], name=name)
    if isinstance(usual := entry.get("lasts", ""), dict):
        usual = usual.get(spell_list) or next(iter(usual.values()))
    entry["lasts"] = lasts or usual or None
    text = json.dumps(entry).replace("{lasts}", lasts or usual).replace("{level}", str(level))
    entry = json.loads(text)
    for use in entry.get("uses", ()):
        if "does" in use:
            use["effects"] = _played_whole(use.pop("does"), entry["lasts"])
    return SpellKind.model_validate(entry, context=data.SHIPPED)


def _played_whole(does: str, lasts: str | None) -> list[Effect]:
    phrase = phrases.read(None, does)
    if phrase.left:
        raise ValueError(f"the bot cannot play {phrase.left[0]}")
    return timed(phrase.effects, lasts) if lasts else phrase.effects


def unknown_note(game: Game, spells: Iterable[str]) -> str:
    """A slip of the thumb would otherwise show only when the spell did nothing."""
    unknown = [name for name in dict.fromkeys(spells) if not at_level(game, name, 1)]
    return f"I don't know {listed(unknown)}, so casting only announces it, and {JUDGED}" if unknown else ""
