"""The trait "commands": a demon saves or obeys, the holder is warded against it, and it is remembered."""

from rules.clock.site import current_site
from rules.core import limits, names
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import Refusal
from rules.core.text import counted, listed, strong
from rules.creatures.hit_dice import HitDice, parse_hit_dice
from rules.fight.blows import Attacking
from rules.items.objects import targets
from rules.items.objects.fighting import bar
from rules.items.objects.signals import Describing, Using
from rules.items.objects.state import CarriedObject, Target, carried
from rules.saves.monsters import monster_attempt

MOST_REMEMBERED = 100


def _hit_dice(game: Game, using: Using, target: Target) -> tuple[HitDice, str]:
    demon = targets.as_combatant(game, target)
    # Of the referee's own monsters, only the referee knows what they are.
    if demon and (demon.character or demon.group.origin) and "demon" not in demon.tags(game):
        raise Refusal(f"{using.held.kind.name} has power only over demons, and {demon.name} is none.")
    if demon and demon.character:
        return HitDice(demon.character.level), ""
    if demon and demon.group.monster:
        return demon.group.monster.hit_dice, ""
    if using.hd:
        return parse_hit_dice(using.hd), ""
    return HitDice(current_site(game).level), " · no hd was given, so the dungeon level stands in"


def _remember(held: CarriedObject, name: str) -> None:
    touched = held.state.touched
    if not names.lookup(name, {known: known for known in touched}):
        limits.room_for(len(touched), MOST_REMEMBERED, "demons for one object", "A referee can replace the object.")
        touched.append(name)


@on(Using, order=30)
def _command(game: Game, using: Using) -> None:
    held, user, target = using.held, using.held.holder, using.held.state.target
    if "commands" not in held.kind.traits or target is None:
        return
    hit_dice, note = _hit_dice(game, using, target)
    outcome = monster_attempt(game, hit_dice, user.level).roll(game.dice)
    using.takes_hold = not outcome.success
    _remember(held, target.name)
    held.tell(
        f"{strong(outcome.word)} · {target.name}'s save against {held.kind.name}: {strong(outcome.total)}",
        outcome.working + note,
    )
    resists = held.worded("{target} resists, but ") if outcome.success else ""
    sensing = f"{counted(len(held.state.touched), 'demon')} can now sense where its holder is"
    held.tell(f"{resists}{user.name} is warded against {'it' if resists else target.name}.", sensing)


@on(Attacking)
def _ward(game: Game, attacking: Attacking) -> None:
    for held in carried(game, attacking.target.character) if attacking.target.character else ():
        demon = held.state.target
        # By name, so that a demon met again in a later fight is the same one.
        if "commands" in held.kind.traits and demon and names.fold(demon.name) == names.fold(attacking.attacker.name):
            bar(attacking, held, f"{held.kind.name} wards its holder against {demon.name}, until used on another.")


@on(Describing, order=50)
def _describe(_game: Game, describing: Describing) -> None:
    held = describing.held
    if "commands" in held.kind.traits and held.state.target:
        describing.lasting.append(held.worded("{user} is warded against {target}"))
        describing.notes.append(f"Demons that sense its holder: {listed(held.state.touched)}")
