"""Weapons in the pack: putting one in hand, and the moves behind /character weapon."""

from rules.characters import party
from rules.characters.health import DamageKind
from rules.characters.party import Character
from rules.core import limits, names
from rules.core.game import Game
from rules.core.hooks import Stage, on
from rules.core.refusal import out_of_date
from rules.core.text import dotted, strong
from rules.fight import state, weapons
from rules.fight.numbers import is_shield_slung
from rules.fight.weapons import Use, Weapon, WeaponsSought
from rules.items import catalogue, inventory
from rules.items.inventory import Item
from rules.items.objects.arms import require_free_hand


@on(WeaponsSought)
def _from_the_pack(game: Game, sought: WeaponsSought) -> None:
    sought.weapons += [
        item.weapon.model_copy(update={"id": item.id, "name": item.name})
        for item in inventory.carried(game, sought.character)
        if item.weapon and item.count
    ]


@on(WeaponsSought, Stage.LAST)
def _a_torch_at_need(game: Game, sought: WeaponsSought) -> None:
    """Some things are hurt only by fire. It is never the first weapon, so it is wielded only by choice."""
    if sought.weapons and state.running(game):
        torches = (item for item in inventory.carried(game, sought.character) if item.supply == "torch" and item.count)
        if (torch := next(torches, None)) and not torch.weapon:
            burning = Weapon(id=torch.id, name="Burning torch", damage="1d4", kind="bludgeoning", qualities=["fire"])
            sought.weapons.append(burning)


def arm(
    game: Game,
    name: str,
    damage: str | None = None,
    kind: DamageKind | None = None,
    use: Use | None = None,
    elven: bool | None = None,
    bonus: int | None = None,
    character_name: str | int | None = None,
) -> None:
    """Add a weapon, or change one, and put it in hand."""
    character, name = party.controlled(game, character_name), limits.name(name)
    held = names.lookup(name, {one.name: one for one in weapons.carried(game, character)})
    if held and (damage, kind, use, elven, bonus) == (None,) * 5:
        ready(game, character.id, held.id)
        return
    item = names.lookup(name, {one.name: one for one in inventory.carried(game, character)})
    if item is None or not item.count:
        # A torch that is named as a weapon does not start the counting of torches.
        item = inventory.put(game, character, inventory.made(game, name).model_copy(update={"supply": None}))
    weapon = item.weapon = item.weapon or weapons.as_named(name)
    weapon.damage = weapon.damage if damage is None else weapons.checked_damage(damage)
    weapon.kind, weapon.use = kind or weapon.kind, use or weapon.use
    weapon.elven = weapon.elven if elven is None else elven
    weapon.bonus = weapon.bonus if bonus is None else limits.modifier(bonus)
    ready(game, character.id, item.id)


def ready(game: Game, character_id: int, weapon_id: int) -> None:
    character = party.controlled(game, character_id)
    # A menu from when weapons were kept apart from gear holds the id that the weapon had then.
    renumbered = {item.weapon.id: item.id for item in _by_name(game, character).values() if item.weapon}
    weapon_id = renumbered.get(weapon_id, weapon_id)
    for weapon in weapons.carried(game, character):
        if weapon.id == weapon_id:
            require_free_hand(game, character, weapon_id)
            weapons.take_in_hand(game, character, weapon_id)
            slung = "It takes both hands, so the shield does not count" if is_shield_slung(game, character) else ""
            game.tell(f"{character.name} has {strong(weapon.name)} in hand.", dotted(str(weapon), slung))
            return
    raise out_of_date("that weapon is no longer on the sheet.")


def disarm(game: Game, name: str, character_name: str | None = None) -> None:
    character = party.controlled(game, character_name)
    item = names.pick(name, _by_name(game, character), "weapon", "/character show lists them.")
    ware = catalogue.wares().get(item.ware)
    if item.supply or item.count > 1 or (ware and ware.kind == "gear"):
        item.weapon = None
    else:
        inventory.take(game, character, item, item.count)
    game.tell(f"{character.name} gives up {item.name}.")


def _by_name(game: Game, character: Character) -> dict[str, Item]:
    return {item.name: item for item in inventory.carried(game, character) if item.weapon}
