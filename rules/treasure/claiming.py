"""A character takes one thing from the treasure at hand, or puts one of their own down."""

from rules.characters import party
from rules.characters.party import Character
from rules.core import limits, names, nouns
from rules.core.actions import Menu
from rules.core.game import Game
from rules.core.hooks import emit
from rules.core.refusal import Refusal, out_of_date
from rules.core.text import shorten, strong
from rules.creatures import wording
from rules.creatures.creature import Creature
from rules.items import finding, gear, inventory
from rules.items.objects import holding
from rules.items.objects.state import CarriedObject
from rules.treasure import magic, pool, state
from rules.treasure.hoard import Hoard, Magic, Valuable, priced
from rules.treasure.state import Pool

TREASURE_TAKE_FOR = Menu[int, int]("treasure.take-for")


def take(game: Game, which: str | int, name: str | int | None = None) -> None:
    """By its name or a menu's id. All of a lot that has no price goes together; of any other, one."""
    things = pool.claimable(game)
    if isinstance(which, int):
        thing = next((thing for thing in things.values() if thing.id == which), None)
        if thing is None:
            raise out_of_date("that is no longer in the pool.", *pool.offers(game))
    else:
        thing = _named(game, limits.name(which), things)
    if name is None and game.is_referee and not party.active(game) and party.present(game):
        takers = [(one.id, one.name) for one in party.present(game)[: pool.MENU_LENGTH]]
        raise Refusal("Who takes it?", TREASURE_TAKE_FOR.offer("Pick who", thing.id, choices=takers))
    character = party.controlled(game, name)
    heap = next(heap for heap in state.at_hand(game) if thing in heap.valuables or thing in heap.magic)
    if heap is not game.part(state.Pool).home and not thing.dropped:
        emit(game, state.Claimed(_as_taken(thing)))
    if isinstance(thing, Magic):
        heap.magic.remove(thing)
        key = magic.key_for(game, thing)
        if thing.dropped:
            holding.pick_up(game, character, thing.dropped.model_copy(update={"key": key}))
        else:
            holding.gain(game, character, key, charges=thing.charges, spells=thing.spells)
    else:
        _pack(game, character, heap, thing)
    state.record(game)
    game.offer(*pool.take_offers(game))


def _as_taken(thing: Magic | Valuable) -> str:
    return (
        thing.look if isinstance(thing, Magic) else priced(thing.name, 1 if thing.copper else thing.count, thing.copper)
    )


def _named(game: Game, typed: str, things: dict[str, Magic | Valuable]) -> Magic | Valuable:
    true_names = {one.name: one for one in things.values() if game.is_referee or isinstance(one, Valuable)}
    if found := nouns.lookup(typed, things) or nouns.lookup(typed, true_names):
        return found
    home = game.part(Pool).home
    at_home = [*(item.look for item in home.magic), *(lot.name for lot in home.valuables)]
    if not state.is_home_in_reach(game) and nouns.lookup(typed, dict.fromkeys(at_home, True)):
        raise pool.left_at_home(game)
    if nouns.lookup(typed, {lot.name: lot for heap in state.at_hand(game) for lot in heap.valuables}):
        raise Refusal("That has not been appraised, so nobody knows what share it is. Ask for /treasure appraise.")
    raise names.unknown(typed, things, "thing in the pool", "/treasure show lists what is there.")


def _pack(game: Game, character: Character, heap: Hoard, lot: Valuable) -> None:
    count, taken = 1 if lot.copper else lot.count, _as_taken(lot)
    item = lot.dropped or inventory.made(game, lot.name, count)
    if lot.copper:
        item.own_worth, item.own_weight, item.ware = lot.copper, lot.weight, ""
        item.slots, item.measured = int(lot.sort == "goods"), True
    inventory.put(game, character, item)
    lot.count -= count
    if not lot.count:
        heap.valuables.remove(lot)
    game.tell(f"{character.name} takes {strong(taken)}.", recap=True)


def drop(game: Game, typed: str, count: int | None = None, name: str | None = None) -> None:
    """It lies where the party is, until someone takes it."""
    character, thing = finding.find(game, typed, name)
    if not game.is_referee:
        wording.require_here(game, Creature(character))
    if isinstance(thing, CarriedObject):
        if count not in (None, 1):
            raise Refusal("There is only one of that. Leave count out.")
        label, kind = shorten(thing.label, limits.NAME_LENGTH), thing.kind
        item = Magic(id=game.new_id(), name=kind.name, look=label, weight=kind.weight)
        item.dropped = holding.put_down(game, thing)
        heap = Hoard(magic=[item])
    else:
        count = gear.to_part_with(game, character, thing, gear.count_in(typed, thing) if count is None else count)
        if not count:
            raise Refusal(f"{character.name} has run out of {thing.name}, and has none to drop.")
        stack = inventory.take(game, character, thing, count)
        label = shorten(gear.lot(stack, count), limits.NAME_LENGTH)
        heap = Hoard(valuables=[Valuable(id=game.new_id(), name=label, weight=stack.weight, dropped=stack)])
    where = pool.leave(game, heap)
    game.tell(f"{character.name} puts {strong(label)} down {where}.", offers=pool.take_offers(game))
