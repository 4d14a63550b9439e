"""Objects that are wielded as weapons."""

from rules.characters.party import Character
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import Refusal
from rules.core.text import counted, strong
from rules.fight import weapons
from rules.fight.blows import Loosing
from rules.fight.weapons import Weapon, WeaponsSought
from rules.items.objects import state
from rules.items.objects.state import CarriedObject


def as_weapon(held: CarriedObject) -> Weapon | None:
    """A staff that strikes by its charges is no weapon until that is known."""
    weapon, known = held.kind.weapon, held.state.identified
    if weapon is None or (weapon.charged and not (held.charges_left and (known or weapon.use == "missile"))):
        return None
    return weapon.model_copy(update={"id": held.state.id, "name": held.label, "unidentified": not known})


def is_in_hand(game: Game, held: CarriedObject) -> bool:
    return bool(held.kind.weapon) and weapons.in_hand(game, held.holder).id == held.state.id


def require_free_hand(game: Game, character: Character, wanted: int) -> None:
    held = state.with_id(game, weapons.in_hand(game, character).id)
    if held and held.kind.cursed and held.state.id != wanted and not game.is_referee:
        raise Refusal(held.clinging)


def wield(game: Game, held: CarriedObject) -> None:
    require_free_hand(game, held.holder, held.state.id)
    weapons.take_in_hand(game, held.holder, held.state.id)
    game.tell(f"{held.holder.name} has {strong(held.label)} in hand.")


@on(WeaponsSought)
def _enchanted_weapons(game: Game, sought: WeaponsSought) -> None:
    for held in state.carried(game, sought.character):
        if weapon := as_weapon(held):
            sought.weapons.append(weapon)


@on(Loosing)
def _spend_a_charge(game: Game, blow: Loosing) -> None:
    held = state.with_id(game, blow.weapon.id) if blow.weapon.charged else None
    if held and (charges := held.kind.charges):
        held.state.charges_used += 1
        blow.note = f"{counted(held.charges_left, charges.noun)} left"
        if not held.charges_left and blow.weapon.use == "missile":
            held.state.gone = charges.spent
