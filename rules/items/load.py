"""What a character's gear weighs, and the rule by which that matters."""

from rules.characters.party import Character
from rules.core.game import Game
from rules.core.settings import Setting
from rules.items import catalogue, inventory
from rules.items.objects import state
from rules.items.objects.state import CarriedObject

ENCUMBRANCE = Setting("encumbrance", "What slows a character", "basic", ("basic", "coins", "slots"))

# All the gear that has no weight of its own, together.
SUNDRIES = 80
_TRINKET = 10


def gear_weight(game: Game, character: Character) -> int:
    """In coins. A weapon's weight covers its ammunition."""
    items = [item for item in inventory.carried(game, character) if item.count]
    sundries = any(not item.weight and item.own_weight is None and not item.is_ammunition for item in items)
    enchanted = sum(_weight_of(held) for held in state.carried(game, character))
    return sum(item.weight for item in items) + enchanted + (SUNDRIES if sundries else 0)


def _weight_of(held: CarriedObject) -> int:
    worn = held.kind.worn
    return catalogue.usual(worn.weighs_as).weight if worn and worn.weighs_as != "none" else _TRINKET
