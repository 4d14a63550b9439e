"""What objects do to a fight: armour, another form, sanctuary, and a user who can do nothing else."""

from rules.characters.health import HitPointsChanged
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import Refusal
from rules.fight import order, state
from rules.fight.blows import Attacking
from rules.fight.numbers import Numbers
from rules.fight.weapons import Weapon
from rules.items.belongings import Handling
from rules.items.objects import body, deeds, phases
from rules.items.objects.state import CarriedObject, at_work

# The tracker must skip whoever cannot act, but it need not say why.
UNEXPLAINED = "out of action"


def bar(attacking: Attacking, held: CarriedObject, rule: str) -> None:
    """The fight may tell this to the table, so it is worded for players whoever asks."""
    vague = f"Something keeps {attacking.attacker.name} from attacking {attacking.target.name}."
    attacking.barred = rule if held.state.identified else vague


@on(Numbers, order=60)
def _change_numbers(game: Game, numbers: Numbers) -> None:
    if not (character := numbers.who.character):
        return
    if (armor := body.worn_by(game, character)) and armor.kind.worn:
        numbers.armor = armor.kind.worn.protects_as
    for held, phase in at_work(game, character.id):
        if form := phase.form:
            numbers.ac, numbers.attack = 10 + form.hit_dice, form.hit_dice
            numbers.routine = [
                Weapon(name=form.attack if held.state.identified else "", damage=form.damage, kind=form.kind)
            ]
        if phase.absorbing:
            numbers.unable = f"busy with {held.label}"


@on(Attacking)
def _give_sanctuary(game: Game, attacking: Attacking) -> None:
    for held, phase in at_work(game, attacking.target.id):
        if phase.sanctuary and not held.state.left_behind:
            bar(attacking, held, f"{held.worded(phase.name)} lets nothing attack {attacking.target.name}.")


@on(Handling, order=60)
def _need_a_free_hand(game: Game, handling: Handling) -> None:
    user, thing = handling.character, handling.thing
    if not handling.using:
        return
    absorbing = next((held for held, phase in at_work(game, user.id) if phase.absorbing), None)
    if absorbing is None:
        order.require_able(game, state.combatant_of(game, user))
    elif not (isinstance(thing, CarriedObject) and thing.state is absorbing.state):
        ways_out = deeds.offers(game, absorbing)
        busy = f"{user.name} is busy with {absorbing.label}, and can do nothing else meanwhile."
        raise Refusal(busy + (" Ask the referee to end that." if not ways_out else ""), *ways_out)


@on(HitPointsChanged, order=40)
def _lose_hold_on_falling(game: Game, changed: HitPointsChanged) -> None:
    for held, phase in list(at_work(game, changed.character.id)) if changed.fell else ():
        if phase.absorbing:
            phases.end(game, held)
