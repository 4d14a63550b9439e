"""The moves that attack: typed, by a target picked on the tracker, and for all the monsters who are up."""

from dataclasses import dataclass

from rules.characters import party
from rules.characters.health import DamageKind
from rules.core import limits, names
from rules.core.game import Game
from rules.core.refusal import Refusal, out_of_date
from rules.core.text import counted
from rules.creatures import conditions
from rules.fight import blows, finding, order, reach, state, weapons
from rules.fight.declaring import JOIN
from rules.fight.numbers import numbers
from rules.fight.state import SHOW_TRACKER, Combatant, Fight
from rules.fight.weapons import Weapon

# Past either, the rest of a horde waits for another tap, so that no one move holds up other tables.
_DICE_A_TAP, _LINES_A_TAP = 1_000, 100


@dataclass(frozen=True)
class AttackOptions:
    """What was typed in place of the attacker's usual blow."""

    damage: str | None = None
    weapon: str | None = None
    kind: DamageKind | None = None
    modifier: int = 0
    back_stab: bool = False


def held(game: Game, who: Combatant) -> list[Weapon]:
    routine = numbers(game, who).routine
    return routine or (weapons.carried(game, who.character) if who.character else [])


def _routine(game: Game, who: Combatant, given: AttackOptions) -> list[Weapon]:
    """A monster makes all its attacks, unless a weapon or damage is named."""
    routine = numbers(game, who).routine or held(game, who)[:1] or [Weapon()]
    if given.weapon is not None:
        known = weapons.choices(held(game, who))
        routine = [names.pick(given.weapon, known, "weapon", "/character weapon puts one on a sheet.")]
    if given.damage is not None:
        routine = [routine[0].model_copy(update={"damage": weapons.checked_damage(given.damage)})]
    return [
        weapon.model_copy(update={"kind": given.kind or weapon.kind, "back_stab": given.back_stab})
        for weapon in routine
    ]


def _next_of(game: Game, some: list[Combatant]) -> Combatant:
    """Whoever can act, is up, and has yet to attack; failing that, the nearest to it."""
    active = party.active(game)
    return min(
        some,
        key=lambda one: (
            not one.group.plan.acting,
            not order.can_act(game, one),
            one.group.plan.acting and one.body.attacked,
            not (active and one.id == active.id),
            one.character is None,
            one.body.attacked,
        ),
    )


def attacker_named(game: Game, name: str | None, target: Combatant | None = None) -> Combatant:
    if name is not None:
        some = finding.find_all(game, name)
        finding.require_control(game, some[0].group)
        return _next_of(game, some)
    state.current(game)
    everyone = state.combatants(game)
    own = [one for one in everyone if state.is_callers(game, one.group)]
    if game.is_referee and target:
        # A referee may roll for a player who is up.
        opposed = [one for one in everyone if one.group.side != target.group.side]
        own = [one for one in opposed if one in own] or [one for one in opposed if one.group.plan.acting]
    if not own and game.is_referee:
        raise Refusal("I can't tell who is attacking. Name them in the combatant option of /initiative attack.")
    if not own:
        raise Refusal("You have nobody in this fight.", JOIN)
    return _next_of(game, own)


def attack(game: Game, target: str, given: AttackOptions, name: str | None = None) -> None:
    victim = finding.find(game, target)
    attack_with(game, attacker_named(game, name, victim), victim, given)


def attack_by_tap(game: Game, stamp: int, target_id: int) -> None:
    state.tapped(game, stamp, "round")
    victim = target_with_id(game, target_id)
    attacker = attacker_named(game, None, victim)
    tap = f"{stamp}:{target_id}"
    for group in state.current(game).groups:
        if state.is_callers(game, group) or group is attacker.group:
            state.count_tap(group, tap)
    attack_with(game, attacker, victim, AttackOptions())


def target_with_id(game: Game, target_id: int) -> Combatant:
    victim = state.with_id(game, target_id)
    if victim is None:
        raise out_of_date("that target has left the fight.", SHOW_TRACKER)
    return victim


def attack_with(game: Game, attacker: Combatant, victim: Combatant, given: AttackOptions) -> None:
    order.require_able(game, attacker)
    if attacker.id == victim.id:
        raise Refusal(f"{attacker.name} cannot attack {victim.name}. Choose another target.")
    finding.require_standing(victim)
    if why := blows.barred(game, attacker, victim):
        raise Refusal(why)
    with order.acting(game, attacker):
        for weapon in _routine(game, attacker, given) * conditions.speed(game, attacker):
            if victim.standing:
                blows.strike(game, attacker, victim, weapon, limits.modifier(given.modifier))


def foes_to_strike(game: Game, fight: Fight) -> list[Combatant]:
    """The monsters who are up, mean to attack, and have not yet."""
    if fight.phase != "resolving":
        return []
    return [
        one
        for group in order.up(game, fight)
        if group.side == "foes" and not group.plan.fumbled and group.plan.intent not in ("cast", "flee")
        for one in state.members(game, group)
        if order.can_act(game, one) and not one.body.attacked
    ]


def foes_attack(game: Game, stamp: int | None = None) -> None:
    """Each attacks one of the party at random. The step then ends, unless someone in it has yet to act."""
    game.require_referee("roll for the monsters")
    fight = state.tapped(game, stamp, "step")
    step = fight.step_stamp
    strikers = foes_to_strike(game, fight)
    if not strikers:
        raise Refusal("No monster that is up has an attack left to make.", SHOW_TRACKER)
    ours = [one for one in state.combatants(game) if one.group.side == "party" and one.body.routed != "fled"]
    idle = []
    for done, striker in enumerate(strikers):
        if len(game.open_rolls) >= _DICE_A_TAP or len(game.events) >= _LINES_A_TAP:
            game.tell(f"{counted(len(strikers) - done, 'foe')} yet to attack: tap Foes attack again.")
            break
        within_reach = [one for one in ours if one.standing and not blows.barred(game, striker, one)]
        within_reach = reach.exposed(game, striker, within_reach)
        if not within_reach:
            idle.append(striker.name)
            striker.body.attacked = True
            continue
        victim = within_reach[game.dice(len(within_reach)) - 1 if len(within_reach) > 1 else 0]
        attack_with(game, striker, victim, AttackOptions())
    if idle:
        game.tell(f"{idle[0]} has nobody to attack." if len(idle) == 1 else f"{len(idle)} foes have nobody to attack.")
    if fight.step_stamp == step and not order.awaited(game, fight):
        order.end_step(game, fight)
