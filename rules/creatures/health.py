"""Damage and healing, for any creature."""

from dataclasses import dataclass

from rules.characters import health, party
from rules.characters.health import DamageKind, Harm, HitPointsChanged
from rules.core import limits
from rules.core.events import Secret
from rules.core.game import Game
from rules.core.hooks import Stage, emit, on
from rules.core.refusal import Refusal
from rules.core.text import dotted, filled, strong
from rules.creatures import conditions
from rules.creatures.creature import Creature
from rules.dice.roller import Rolled, roll_amount


@dataclass
class Fell:
    """A creature has dropped to 0 hit points."""

    who: Creature


def require_alive(game: Game, creature: Creature, so: str = "can do nothing") -> None:
    if conditions.death_of(game, creature.id):
        raise Refusal(f"{creature.name} is dead, and {so}. A referee can overrule that with /character revive.")


def set_hp(game: Game, creature: Creature, hp: int) -> None:
    """Without telling."""
    if creature.character:
        health.set_hp(game, creature.character, hp)
        return
    stood, creature.vitals.hp = creature.standing, hp
    if stood and not creature.standing:
        emit(game, Fell(creature))


@on(HitPointsChanged, Stage.LATE)
def _a_character_falls(game: Game, changed: HitPointsChanged) -> None:
    if changed.fell:
        emit(game, Fell(Creature(changed.character)))


def _look_at(creature: Creature, hp: int) -> str:
    """How it will look. The news of a wound is told before whatever the wound sets off."""
    before, creature.vitals.hp = creature.hp, hp
    look, creature.vitals.hp = creature.look, before
    return look


def harm(game: Game, creature: Creature, amount: int, kind: DamageKind | None = None, working: str = "") -> None:
    if creature.character:
        game.ruleset.require("hit-points")
    amount, notes = max(amount, 0), [working]
    for condition in conditions.bearing_on(game, creature):
        if amount and (softening := condition.kind.softens.get(kind or "unstated")):
            dealt = amount
            amount = min(dealt // softening.divided_by, dealt if softening.at_most is None else softening.at_most)
            notes.append("" if condition.secret else filled(softening.says, {"dealt": str(dealt)}))
    if creature.character:
        amount = emit(game, Harm(creature.character, amount, kind, notes)).amount
    left = max(creature.hp - amount, 0)
    game.tell(
        f"{creature.name} takes {strong(amount)} {kind + ' ' if kind else ''}damage · {_look_at(creature, left)}",
        dotted(*notes),
        recap=bool(creature.character and creature.standing and not left),
    )
    set_hp(game, creature, left)


def heal(game: Game, creature: Creature, amount: int, working: str = "", secret: Secret | None = None) -> None:
    if creature.character and not game.ruleset.has("hit-points"):
        raise Refusal(f"{creature.name} has no hit points to heal. /character show has the sheet.")
    if creature.character:
        require_alive(game, creature, "cannot be healed")
    hp = min(creature.hp + amount, creature.vitals.max_hp)
    capped = f"{hp - creature.hp} needed" if hp - creature.hp < amount and not creature.foe else ""
    detail = dotted(working, capped)
    game.tell(f"{creature.name} heals {strong(amount)} · {_look_at(creature, hp)}", detail, secret=secret)
    set_hp(game, creature, hp)


def damage_character(game: Game, amount: str, kind: DamageKind | None, name: str | None) -> None:
    creature, rolled = Creature(party.controlled(game, name)), roll_hp_amount(game, amount)
    harm(game, creature, rolled.total, kind, rolled.working)


def heal_character(game: Game, amount: str, name: str | None) -> None:
    creature, rolled = Creature(party.controlled(game, name)), roll_hp_amount(game, amount)
    heal(game, creature, rolled.total, rolled.working)


def roll_hp_amount(game: Game, typed: str) -> Rolled:
    """Damage or healing, never below 0. A plain number has no working to show."""
    rolled = roll_amount(typed, game.dice)
    if rolled.total < 0 and not rolled.has_dice:
        raise Refusal("The amount cannot be negative. Damage takes hit points, and heal gives them.")
    total = limits.within(max(rolled.total, 0), 0, limits.HIT_POINTS, "the amount")
    return Rolled(total, rolled.working if rolled.has_dice else "")
