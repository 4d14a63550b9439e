"""Each character's weapons, armour and gear, in stacks, and moving them from one holder to another."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.characters import service
from rules.characters.party import Character
from rules.core import limits, names, nouns
from rules.core.game import Game
from rules.core.hooks import emit
from rules.core.parts import Model, Part
from rules.core.refusal import Refusal
from rules.core.text import shorten, strong
from rules.fight import weapons
from rules.fight.weapons import MOST_WEAPONS, Weapon
from rules.items import catalogue
from rules.items.catalogue import Protection
from rules.items.supplies import AMMUNITION, NOUNS, Supply, supply_of

MOST_ITEMS = 100
MOST_COUNT = 1_000_000
MOST_SLOTS = 1_000

Drawn = Literal["used", "none-left", "untracked"]


class Item(Model):
    """`per` of them fill `slots` slots. A supply stays listed at a count of 0, and so stays tracked."""

    id: int
    name: str = Field(min_length=1, max_length=limits.NAME_LENGTH)
    count: int = Field(default=1, ge=0, le=MOST_COUNT)
    slots: int = Field(default=1, ge=0, le=MOST_SLOTS)
    per: int = Field(default=1, ge=1, le=MOST_COUNT)
    # Once there have been several, using one uses it up, down to the last.
    several: bool = False
    # Someone has said what it fills. Until then, the largest lot added is taken to fill one slot.
    measured: bool = False
    supply: Supply | None = None
    # What it is in the catalogue, which gives its weight and worth unless these are set.
    ware: str = ""
    # Of one: in coins, and in copper pieces.
    own_weight: int | None = Field(default=None, ge=0)
    own_worth: int | None = Field(default=None, ge=0)
    weapon: Weapon | None = None
    armor: Protection | None = None
    # The magic of armour or a shield. A weapon has its own.
    bonus: int = Field(default=0, ge=-limits.MODIFIER, le=limits.MODIFIER)
    # One of the stack is worn, and fills no slot.
    worn: bool = False
    # It is here only because the sheet says so, and goes if the sheet is corrected.
    assumed: bool = False

    @property
    def weight(self) -> int:
        """Of the whole stack, in coins."""
        usual = ware.weight if (ware := catalogue.wares().get(self.ware)) else 0
        return self.count * (usual if self.own_weight is None else self.own_weight)

    @property
    def worth(self) -> int:
        """Of the whole stack, in copper pieces, at the catalogue's price."""
        if self.own_worth is not None:
            return self.count * self.own_worth
        return self.count * ware.gold * 100 // ware.lot if (ware := catalogue.wares().get(self.ware)) else 0

    @property
    def is_ammunition(self) -> bool:
        return self.supply in AMMUNITION

    @property
    def filled(self) -> int:
        return -(-(self.count - self.worn) * self.slots // self.per)

    @model_validator(mode="after")
    def _know_what_it_is(self) -> Self:
        """Its name is read once, when it is made or first opened."""
        if "supply" not in self.model_fields_set:
            self.supply = supply_of(self.name)
        if "ware" not in self.model_fields_set:
            self.ware = catalogue.key_beneath(self.name)
        return self


class Inventory(Part, name="inventory", scope="character"):
    # A pack that was full when weapons and armour were kept apart now holds those too.
    items: list[Item] = Field(default_factory=list, max_length=MOST_ITEMS + MOST_WEAPONS + 2)


# A character's pack, or a heap that another part keeps.
Holder = Character | list[Item]


@dataclass
class WornThingLost:
    """Armour or a shield has left the one who wore it."""

    character: Character
    item: Item


@dataclass
class Ate:
    """A character has eaten a ration by choice."""

    character: Character


def carried(game: Game, holder: Holder) -> list[Item]:
    return holder if isinstance(holder, list) else game.part(Inventory, holder.id).items


def spare(game: Game, character: Character, item: Item) -> int:
    """How many of a stack are not a retainer's own."""
    terms = service.terms_of(game, character)
    return max(item.count - (terms.brought.get(item.id, 0) if terms else 0), 0)


def made(game: Game, name: str, count: int = 1) -> Item:
    """A stack that nobody holds yet, with whatever the catalogue knows of its name, as in "chain mail +1"."""
    item = Item(id=game.new_id(), name=name, count=count, per=count, several=count > 1)
    learn_facts(item)
    return item


def learn_facts(item: Item) -> None:
    """Make it the weapon or armour that its name says, unless it is one already."""
    ware = catalogue.wares().get(item.ware)
    if item.weapon or item.armor:
        return
    if (ware and ware.kind == "weapons") or names.lookup(item.name, weapons.stock()):
        item.weapon = weapons.as_named(item.name, like=ware.name if ware else "")
    elif ware and ware.armor:
        item.armor, item.bonus = ware.armor, weapons.bonus_in(item.name)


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
        item = put(game, character, made(game, name, count))
        if slots is not None:
            item.slots, item.measured = slots, True
        return item
    total = limits.within(item.count + count, 1, MOST_COUNT, f"the count of {item.name}")
    if slots is not None:
        item.slots, item.per = limits.within(item.filled + slots, 0, MOST_SLOTS, "the slots of one stack"), total
        item.measured = True
    elif item.slots == 1 and not item.measured:
        item.per = max(item.per, count)
    item.count, item.several = total, item.several or total > 1
    return item


def take(game: Game, holder: Holder, item: Item, count: int = 1) -> Item:
    """Take some away without telling, and give them as a stack that nobody holds."""
    if count > item.count:
        raise Refusal(f"There are only {item.count:,} of {item.name}. Take fewer.")
    taken = item.model_copy(deep=True, update={"count": count, "worn": False, "assumed": False})
    item.count -= count
    if not item.count and item.worn and isinstance(holder, Character):
        emit(game, WornThingLost(holder, item))
    if not item.count and not (item.supply and isinstance(holder, Character)):
        carried(game, holder).remove(item)
    return taken


def put(game: Game, holder: Holder, loose: Item) -> Item:
    """Without telling. It joins a stack only of its very like, and otherwise keeps a name of its own."""
    items = carried(game, holder)
    # Gear from before there were facts to learn.
    for same in (item for item in items if item.ware and item.ware == loose.ware):
        learn_facts(same)
    item = next((item for item in items if _alike(item, loose)), None)
    if item is None:
        limits.room_for(len(items), MOST_ITEMS, "kinds of item for a character", "Remove one with /item remove.")
        taken = {item.name: item for item in items}
        name = loose.name
        if names.lookup(name, taken):
            name = names.unused(shorten(name, limits.NAME_LENGTH - len(f" {MOST_ITEMS}")), taken)
        items.append(loose.model_copy(deep=True, update={"id": game.new_id(), "name": name}))
        return items[-1]
    item.count = limits.within(item.count + loose.count, 0, MOST_COUNT, f"the count of {item.name}")
    item.several, item.assumed = item.several or loose.several or item.count > 1, False
    if loose.measured and not item.measured:
        item.slots, item.per, item.measured = loose.slots, loose.per, True
    elif item.slots == 1 and not item.measured:
        item.per = max(item.per, loose.count)
    return item


def move(game: Game, source: Holder, item: Item, destination: Holder, count: int | None = None) -> Item:
    """Some or all of a stack, without telling and with nothing lost. Gives the stack that they are now in."""
    return put(game, destination, take(game, source, item, item.count if count is None else count))


def _facts(item: Item) -> tuple[object, ...]:
    weapon = item.weapon and item.weapon.model_dump(exclude={"id", "name", "two_handed"})
    return item.supply, item.ware, item.own_weight, item.own_worth, weapon, item.armor, item.bonus


def _alike(one: Item, other: Item) -> bool:
    return _facts(one) == _facts(other) and bool(one.supply or nouns.lookup(one.name, {other.name: other}))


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
