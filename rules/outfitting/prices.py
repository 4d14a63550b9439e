"""What this campaign's shop sells, and for how much."""

from functools import cache

from pydantic import Field

from rules.characters.coins import in_gold
from rules.core import limits, names, nouns
from rules.core.game import Game
from rules.core.parts import Model, Part
from rules.core.refusal import Refusal
from rules.core.text import capital, strong
from rules.items import catalogue
from rules.items.catalogue import WareKind
from rules.items.inventory import MOST_COUNT

MOST_PRICES = 1_000
_MOST_COPPER = 10**10
_SEE_THE_SHOP = "/shop list shows what is sold, and a referee can add to it with /shop price."


class Price(Model):
    name: str = Field(min_length=1, max_length=limits.NAME_LENGTH)
    # For a lot.
    copper: int = Field(ge=0, le=_MOST_COPPER)
    lot: int = Field(default=1, ge=1, le=MOST_COUNT)
    # Of one, in coins, if not the catalogue's.
    weight: int | None = Field(default=None, ge=0, le=MOST_COUNT)

    @property
    def kind(self) -> WareKind:
        ware = catalogue.wares().get(catalogue.key_beneath(self.name))
        return ware.kind if ware else "gear"

    def cost(self, count: int) -> int:
        """Part of a lot costs its part, rounded up."""
        return -(-self.copper * count // self.lot)

    def __str__(self) -> str:
        lot = f", {self.lot:,} for" if self.lot > 1 else ""
        return f"{self.name}{lot} {in_gold(self.copper)}"


class Prices(Part, name="prices"):
    """The referee's own. One under a key of the catalogue replaces that."""

    own: dict[str, Price] = Field(default_factory=dict, max_length=MOST_PRICES)


def require_shop(game: Game) -> None:
    if not game.ruleset.has("classes"):
        raise Refusal("This game has no price list. In Torchbearer, /torchbearer buy tests Resources.")


@cache
def _shipped() -> dict[str, Price]:
    return {key: Price(name=ware.name, copper=ware.gold * 100, lot=ware.lot) for key, ware in catalogue.wares().items()}


def every(game: Game) -> dict[str, Price]:
    require_shop(game)
    return _shipped() | game.part(Prices).own


def key_of(game: Game, name: str) -> str:
    """The key of what is sold under this name, or nothing."""
    own = {price.name: key for key, price in game.part(Prices).own.items()}
    return nouns.lookup(name, own) or catalogue.key_of(name)


def not_sold(game: Game, typed: str) -> Refusal:
    return names.unknown(typed, (price.name for price in every(game).values()), "item for sale", _SEE_THE_SHOP)


def set_price(game: Game, typed: str, copper: int, lot: int | None = None, weight: int | None = None) -> None:
    game.require_referee("set a price")
    name, own = limits.name(typed), game.part(Prices).own
    key = key_of(game, name) or f"own-{game.new_id()}"
    before = every(game).get(key)
    if key not in own:
        limits.room_for(len(own), MOST_PRICES, "prices of your own", "Take one back with the remove option.")
    if not 0 <= copper <= _MOST_COPPER:
        raise Refusal(f"A price must be from 0 to {in_gold(_MOST_COPPER)}.")
    price = own[key] = (before or Price(name=capital(name), copper=0)).model_copy(update={"copper": copper})
    price.lot = price.lot if lot is None else limits.within(lot, 1, MOST_COUNT, "the lot")
    price.weight = price.weight if weight is None else limits.within(weight, 0, MOST_COUNT, "the weight")
    game.tell(f"The shop sells {strong(price)}.", f"It was {before}" if before else "New to the shop")


def remove_price(game: Game, typed: str) -> None:
    game.require_referee("set a price")
    key = key_of(game, limits.name(typed))
    if (price := game.part(Prices).own.pop(key, None)) is None:
        raise Refusal("You have set no price for that, so there is nothing to remove.")
    usual = every(game).get(key)
    game.tell(f"The shop sells {strong(usual)} again." if usual else f"The shop no longer sells {strong(price.name)}.")
