"""The referee's own kinds of object, made of the same parts as those that ship."""

import re
from dataclasses import dataclass

from rules.characters import party
from rules.clock import durations
from rules.core import limits, names
from rules.core.events import REFEREES
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.text import quote, strong
from rules.items import inventory
from rules.items.objects.kinds import (
    DESTROYED,
    MOST_CHARGES,
    MOST_TAKEN,
    Charges,
    ObjectKind,
    ObjectKinds,
    Phase,
    Risk,
    key_of,
    shipped,
    summary,
)
from rules.items.objects.state import at_work, carried
from rules.items.things import MOST_SLOTS

_RISK = re.compile(r"([0-9]{1,4})[ –-]*(?:in|/|out of|of|:)[ –-]*d?([0-9]{1,4})|([0-9]{1,3}) ?%")
_EFFECT = "effect"


@dataclass
class Recipe:
    """As typed. None leaves a part out, or as it was if the kind is being changed; 0 or "none" takes it away."""

    look: str | None = None
    power: str | None = None
    charges: int | None = None
    renews: bool | None = None
    risk: str | None = None
    mishap: str | None = None
    destroys: bool | None = None
    duration: str | None = None
    light: bool | None = None
    exhausts: bool | None = None
    takes: int | None = None
    slots: int | None = None


def define(game: Game, name: str, recipe: Recipe) -> None:
    game.require_referee("define an enchanted object")
    name, own = limits.name(name), ObjectKinds.of(game)
    if key_of(name, shipped()):
        raise Refusal(f"{quote(name)} comes with the bot. Give yours another name.")
    key = key_of(name, own)
    if key and any(held.state.key == key for held, _phase in at_work(game)):
        raise Refusal(f"{name} is at work. Wait for its effect, or end it from /item show, and then change it.")
    kind = own[key].model_copy(deep=True) if key else ObjectKind(name=name, look="Curious object")
    _apply(kind, recipe)
    if names.fold(kind.look) == names.fold(name):
        raise Refusal("The look is what players see in place of the name, so it must differ from the name.")
    ObjectKinds.keep(game, {key or f"own-{game.new_id()}": kind})
    game.tell(
        f"{strong(kind.name)} is {'changed' if key else 'defined'}. /item add hands it out.",
        f"Its look: {kind.look}\n{summary(kind)}".strip(),
        secret=REFEREES,
    )


def _apply(kind: ObjectKind, recipe: Recipe) -> None:
    if recipe.look is not None:
        kind.look = limits.name(recipe.look, "that look")
    if recipe.power is not None:
        kind.about = limits.text(recipe.power, "that power")
    if recipe.takes is not None:
        kind.takes = limits.within(recipe.takes, 0, MOST_TAKEN, "the turns that it takes")
    if recipe.slots is not None:
        kind.slots = limits.within(recipe.slots, 0, MOST_SLOTS, "the slots")
    _apply_charges(kind, recipe)
    _apply_risk(kind, recipe)
    _apply_duration(kind, recipe)


def _apply_charges(kind: ObjectKind, recipe: Recipe) -> None:
    if recipe.charges is not None:
        count = limits.within(recipe.charges, 0, MOST_CHARGES, "the charges")
        kind.charges = (kind.charges or Charges(count=1)).model_copy(update={"count": count}) if count else None
    if kind.charges and recipe.renews is not None:
        kind.charges.renewed_by_downtime = recipe.renews
    elif recipe.renews:
        raise Refusal("Only charges are renewed. Give charges as well.")


def _apply_risk(kind: ObjectKind, recipe: Recipe) -> None:
    if recipe.risk is not None:
        odds = None if _is_none(recipe.risk) else _odds(recipe.risk)
        # With no mishap named, the risk is to the object itself.
        old = kind.risk or Risk(chance=1, sides=2, befalls=DESTROYED, outcome="lost")
        kind.risk = old.model_copy(update={"chance": odds[0], "sides": odds[1]}) if odds else None
    if kind.risk is None:
        if recipe.mishap is not None or recipe.destroys:
            raise Refusal("A mishap needs its chance. Give a risk as well, such as 1 in 6.")
        return
    if recipe.mishap is not None:
        if kind.risk.befalls == DESTROYED:
            kind.risk.outcome = "told"
        kind.risk.befalls = limits.name(recipe.mishap, "that mishap", 200)
    if recipe.destroys is not None:
        kind.risk.outcome = "lost" if recipe.destroys else "told"
    if kind.risk.outcome == "told" and kind.risk.befalls == DESTROYED:
        raise Refusal("Say what the risk is, if it does not destroy the object. Give a mishap as well.")


def _apply_duration(kind: ObjectKind, recipe: Recipe) -> None:
    if recipe.duration is not None and _is_none(recipe.duration):
        kind.phases = {}
    elif recipe.duration is not None:
        old = kind.phases.get(_EFFECT) or Phase(name="{user}'s " + kind.name)
        kind.phases = {_EFFECT: old.model_copy(update=_lasting(recipe.duration))}
    phase = kind.phases.get(_EFFECT)
    if phase is None:
        if recipe.light or recipe.exhausts:
            raise Refusal("Light lasts, and exhaustion follows, a duration. Give one as well, such as 1d6 turns.")
        return
    if recipe.light is not None:
        phase.light = kind.name if recipe.light else ""
    if recipe.exhausts is not None:
        phase.exhausts = recipe.exhausts


def _is_none(typed: str) -> bool:
    return names.fold(typed) in ("0", "none", "no")


def _odds(typed: str) -> tuple[int, int]:
    if match := _RISK.fullmatch(limits.text(typed, "that risk", 40).lower()):
        chance, sides = (int(match[3]), 100) if match[3] else (int(match[1]), int(match[2]))
        if 1 <= chance <= sides and 2 <= sides <= 1_000:
            return chance, sides
    raise Refusal(f"I can't read {quote(typed)} as a risk. Write it as 1 in 6 or 5%, on a die of up to 1,000 sides.")


def _lasting(typed: str) -> dict[str, str]:
    amount, unit = durations.read(typed)
    if unit == "round":
        raise Refusal(f"I can't read {quote(typed)} as a duration. An object's is in turns, hours, days or longer.")
    return {"lasts": amount, "unit": unit}


def own_by_name(game: Game) -> dict[str, str]:
    game.require_referee("see or change the objects that you have defined")
    return {kind.name: key for key, kind in ObjectKinds.of(game).items()}


def forget(game: Game, name: str) -> None:
    key = names.pick(name, own_by_name(game), "object of your own", "/item catalog lists them.")
    for each in game.parties:
        with game.with_party(each):
            if held := next((held for held in carried(game) if held.state.key == key), None):
                raise Refusal(f"{held.holder.name} carries {held.kind.name}. Take it away with /item remove first.")
            if any(held.state.key == key for held, _phase in at_work(game)):
                raise Refusal("Its effect is still running. Wait for that to end.")
    for character in party.in_campaign(game):
        held_by = inventory.things(game, character)
        held_by[:] = [thing for thing in held_by if not (thing.enchantment and thing.enchantment.key == key)]
    game.tell(f"{ObjectKinds.drop(game, key).name} is forgotten.", secret=REFEREES)
