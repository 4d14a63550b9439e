"""A heap of treasure: coins, valuables and magic items, and what is still to be rolled for it."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from rules.characters import coins
from rules.characters.coins import Coin, Coins, in_gold
from rules.core import limits
from rules.core.parts import Model
from rules.core.text import counted, some_of
from rules.effects.vocabulary import Amount
from rules.items.inventory import Item
from rules.items.objects.state import Enchanted

MOST_LOTS = 500
MOST_IN_A_LOT = 10_000
MOST_ROLLED = 100
MOST_COINS = 10_000_000

Sort = Literal["gem", "jewellery", "goods"]
MagicSort = Literal["any", "armour", "other", "potion", "ring", "wand", "scroll", "sword", "weapon"]
WEIGHTS: dict[Sort, int] = {"gem": 1, "jewellery": 10, "goods": 10}
GEM, JEWELLERY = "gem", "piece of jewellery"

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH)]


class Valuable(Model):
    """Things that are alike. `copper` and `weight` are for each; only the referee knows an unappraised worth."""

    # Given when it joins the pool.
    id: int = 0
    name: Name
    sort: Sort = "goods"
    count: int = Field(default=1, ge=1, le=MOST_IN_A_LOT)
    # None for a gem or a jewel whose worth is yet to be rolled, and for goods that have no price.
    copper: int | None = Field(default=None, ge=0)
    weight: int = Field(default=WEIGHTS["goods"], ge=0)
    appraised: bool = False
    # A stack from a pack, kept whole while it lies here.
    dropped: Item | None = None

    @property
    def worth(self) -> int:
        return self.count * (self.copper or 0)


class Magic(Model):
    """An enchanted object that nobody holds. Players know only its `look`."""

    # Given when it joins the pool.
    id: int = 0
    name: Name
    look: Name = "Curious object"
    weight: int = Field(default=10, ge=0)
    # For ammunition, how many there are.
    charges: int | None = Field(default=None, ge=0)
    spells: list[Name] = Field(default_factory=list)
    # One that has been carried before, as it was then.
    dropped: Enchanted | None = None


class Chance(Model):
    """A line of a treasure table. `magic` lists the tables that each item may come from; "any" is all of them."""

    percent: int = Field(default=100, ge=1, le=100)
    count: Amount
    of: Coin | Literal["gem", "jewellery", "magic"]
    magic: list[MagicSort] = Field(default_factory=list)
    # Lines that come with it, on the same chance.
    also: list["Chance"] = Field(default_factory=list)


class Hoard(Model):
    coins: Coins = Field(default_factory=dict)
    valuables: list[Valuable] = Field(default_factory=list)
    magic: list[Magic] = Field(default_factory=list)
    # Treasure types and dice, which `rolling.settle` turns into the things above.
    types: list[Annotated[str, Field(pattern="^[A-V]$")]] = Field(default_factory=list)
    unrolled: list[Chance] = Field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.coins or self.valuables or self.magic or self.types or self.unrolled)

    @property
    def money(self) -> int:
        return coins.value_of(self.coins)

    @property
    def worth(self) -> int:
        """In copper. Magic items have none."""
        return self.money + sum(lot.worth for lot in self.valuables)

    @property
    def weight(self) -> int:
        things = sum(lot.count * lot.weight for lot in self.valuables) + sum(item.weight for item in self.magic)
        return sum(self.coins.values()) + things

    def require_room_beside(self, *others: "Hoard") -> None:
        lots = sum(len(heap.valuables) + len(heap.magic) for heap in (self, *others))
        limits.room_for(lots, MOST_LOTS, "lots of treasure in one heap", "Sell some, or share it out.", adding=0)

    def add(self, more: "Hoard") -> None:
        more.require_room_beside(self)
        coins.put_in(self.coins, more.coins)
        self.valuables += [lot.model_copy() for lot in more.valuables]
        self.magic += [item.model_copy() for item in more.magic]
        self.types += more.types
        self.unrolled += more.unrolled

    def words(self, *, for_referee: bool = False) -> list[str]:
        """Each thing in it. For players, lots that look alike are one, since even their number hints at a worth."""
        lots: Counter[tuple[str, int | None]] = Counter()
        for lot in self.valuables:
            lots[lot.name, lot.copper if for_referee or lot.appraised else None] += lot.count
        magic = Counter(_in_full(item) if for_referee else item.look for item in self.magic)
        return [
            *coins.by_metal(self.coins),
            *(priced(name, count, copper) for (name, copper), count in lots.items()),
            *(priced(name, count) for name, count in magic.items()),
            *(f"type {letter}" for letter in self.types),
            *(f"{line.count} {line.of}" for line in self.unrolled),
        ]

    def summary(self, *, for_referee: bool = False, most: int = 12) -> str:
        return some_of(self.words(for_referee=for_referee), most) or "nothing"


def priced(name: str, count: int, copper: int | None = None) -> str:
    plurals = {GEM: "gems", JEWELLERY: "pieces of jewellery"}
    lot = counted(count, name, plurals[name]) if name in plurals else name if count == 1 else f"{name} ×{count:,}"
    return f"{lot} ({in_gold(copper)}{' each' if count > 1 else ''})" if copper else lot


def _in_full(item: Magic) -> str:
    held = ", ".join(item.spells) or (f"{item.charges} left" if item.charges is not None else "")
    return f"{item.name} ({held})" if held else item.name
