"""A shot uses up an arrow, a bolt or a stone, on a sheet that counts them."""

from rules.characters.party import Character
from rules.core import nouns
from rules.core.game import Game
from rules.core.hooks import Stage, on
from rules.fight import weapons
from rules.fight.blows import Loosing
from rules.fight.weapons import Weapon, WeaponsSought
from rules.items import inventory
from rules.items.fuel import none_left
from rules.items.inventory import Item
from rules.items.supplies import NOUNS, Supply

_SHOOTS: dict[str, Supply] = {"bow": "arrow", "crossbow": "bolt", "sling": "stone"}


def _shoots(weapon: Weapon) -> Supply | None:
    return _SHOOTS.get(weapons.resembled(weapon.name).name) if weapon.use == "missile" and not weapon.charged else None


def _stacks(game: Game, character: Character, supply: Supply | None) -> list[Item]:
    return [item for item in inventory.carried(game, character) if supply and item.supply == supply]


@on(WeaponsSought, Stage.LATE)
def _silver_arrows(game: Game, sought: WeaponsSought) -> None:
    """They are shot only by choice, so they are listed as a weapon of their own."""
    for stack in _stacks(game, sought.character, "silver-arrow"):
        if stack.count and (bow := next((one for one in sought.weapons if _shoots(one) == "arrow"), None)):
            sought.weapons.append(bow.model_copy(update={"id": stack.id, "name": stack.name, "silver": True}))


@on(Loosing)
def _spend(game: Game, shot: Loosing) -> None:
    archer = shot.archer
    silver = [stack for stack in _stacks(game, archer, "silver-arrow") if stack.id == shot.weapon.id]
    # A lone "Arrows" was never counted.
    stacks = silver or [
        stack
        for stack in _stacks(game, archer, _shoots(shot.weapon))
        if stack.several or not nouns.is_plural(stack.name.lower())
    ]
    if not stacks or not (supply := stacks[0].supply):
        return
    if not (left := sum(stack.count for stack in stacks)):
        raise none_left(game, archer, supply)
    inventory.take(game, archer, next(stack for stack in stacks if stack.count))
    one, many = NOUNS[supply]
    shot.note = f"{left - 1:,} {one if left == 2 else many} left" if left > 1 else f"That was the last {one}"
