"""Each character's plain gear, in stacks."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.characters.party import Character
from rules.core import limits, names, nouns
from rules.core.game import Game
from rules.core.parts import Model, Part
from rules.core.text import strong
from rules.items.supplies import NOUNS, Supply, supply_of

MOST_ITEMS = 100
MOST_COUNT = 1_000_000
MOST_SLOTS = 1_000

Drawn = Literal["used", "none-left", "untracked"]


class Item(Model):
    """`per` of them fill `slots` slots. A supply stays listed at a count of 0, and so stays tracked."""

    id: int
    name: str = Field(min_length=1, max_length=limits.NAME_LENGTH)
    count: int = Field(1, ge=0, le=MOST_COUNT)
    slots: int = Field(1, ge=0, le=MOST_SLOTS)
    per: int = Field(1, ge=1, le=MOST_COUNT)
    # Once there have been several, using one uses it up, down to the last.
    several: bool = False
    # Someone has said what it fills. Until then, the largest lot added is taken to fill one slot.
    measured: bool = False
    supply: Supply | None = None

    @property
    def filled(self) -> int:
        return -(-self.count * self.slots // self.per)

    @model_validator(mode="after")
    def _know_its_supply(self) -> Self:
        """Its name is read once, when it is made or first opened."""
        if "supply" not in self.model_fields_set:
            self.supply = supply_of(self.name)
        return self


class Inventory(Part, name="inventory", scope="character"):
    items: list[Item] = Field(default_factory=list, max_length=MOST_ITEMS)


@dataclass
class Ate:
    """A character has eaten a ration by choice."""

    character: Character


def carried(game: Game, character: Character) -> list[Item]:
    return game.part(Inventory, character.id).items


def find(game: Game, character: Character, name: str) -> Item | None:
    """The stack of that name, singular or plural, or else a stack of the same supply: "oil" finds "Flask of oil"."""
    items = carried(game, character)
    if exact := names.lookup(name, {item.name: item for item in items}):
        return exact
    if supply := supply_of(name):
        return _stack_of(items, supply)
    return nouns.lookup(name, {item.name: item for item in items})


def add(game: Game, character: Character, name: str, count: int = 1, slots: int | None = None) -> Item:
    """Add without telling. `slots` is for the lot: one by default, or as the stack that they join is packed."""
    name = limits.name(name)
    limits.within(count, 1, MOST_COUNT, "the count")
    if slots is not None:
        limits.within(slots, 0, MOST_SLOTS, "the slots")
    item = find(game, character, name)
    if item is None:
        items = carried(game, character)
        limits.room_for(len(items), MOST_ITEMS, "kinds of item for a character", "Remove one with /item remove.")
        item = Item(id=game.new_id(), name=name, count=count, slots=1, per=count, several=count > 1)
        if slots is not None:
            item.slots, item.measured = slots, True
        items.append(item)
        return item
    total = limits.within(item.count + count, 1, MOST_COUNT, f"the count of {item.name}")
    if slots is not None:
        item.slots, item.per = limits.within(item.filled + slots, 0, MOST_SLOTS, "the slots of one stack"), total
        item.measured = True
    elif item.slots == 1 and not item.measured:
        item.per = max(item.per, count)
    item.count, item.several = total, item.several or total > 1
    return item


def take(game: Game, character: Character, item: Item, count: int = 1) -> None:
    """Take some away without telling."""
    item.count -= count
    if not item.count and not item.supply:
        carried(game, character).remove(item)


def supply_left(game: Game, character: Character, supply: Supply) -> int | None:
    """None if the sheet does not track it."""
    counts = [item.count for item in carried(game, character) if item.supply == supply]
    return sum(counts) if counts else None


def use_supply(game: Game, character: Character, supply: Supply) -> Drawn:
    """Use one up and tell how many remain. The other two answers tell and change nothing."""
    item = _stack_of(carried(game, character), supply)
    if item is None:
        return "untracked"
    if not item.count:
        return "none-left"
    take(game, character, item)
    if left := supply_left(game, character, supply):
        game.tell("", f"{item.name}: {character.name} has {left:,} left")
    else:
        game.tell(f"That was {character.name}'s {strong('last')} {NOUNS[supply][0]}.")
    return "used"


def _stack_of(items: list[Item], supply: Supply) -> Item | None:
    return min((item for item in items if item.supply == supply), key=lambda item: not item.count, default=None)
