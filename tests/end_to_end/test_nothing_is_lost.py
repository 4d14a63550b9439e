"""No run of buying, giving, dropping, dying, splitting and undoing makes or loses a coin or an item."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.characters import party, purses
from rules.clock.downtime import downtime
from rules.clock.site import set_site
from rules.core.game import Game, middling_dice
from rules.core.parts import State
from rules.core.refusal import Refusal
from rules.creatures import death
from rules.items import belongings, estates, inventory
from rules.items.objects import state as objects
from rules.outfitting import shop
from rules.retainers import hiring
from rules.retainers.hiring import Proposal
from rules.treasure import claiming, finds, pool, sharing
from rules.treasure.state import Caches, Pool
from tests.support.checks import stored_parts
from tests.support.items import Table

HOARD = "37 pp, 13 ep, 3,005 sp, 77 cp, 3 gems (50 gp each), potion of healing, sword +1, ring of protection, 2 keys"
WARES = ["dagger", "2 daggers, rope", "shield", "20 arrows", "plate mail, plate mail, plate mail"]
THINGS = ["dagger", "rope", "shield", "arrows", "gem", "keys", "Unmarked potion", "Fine sword", "Curious ring"]
NAMES = ["Brand", "Wren"]


def census(game):
    """All the wealth in the world, with gear at the price that it was bought for, and each thing that has no price."""
    held, everyone = game.part(Pool), party.everyone(game)
    heaps = [held.carried, held.home, *(cache.hoard for cache in game.part(Caches).lying)]
    lots = [lot for heap in heaps for lot in heap.valuables]
    stacks = [item for one in everyone for item in inventory.carried(game, one)]
    stacks += [lot.dropped for lot in lots if lot.dropped]
    copper = sum(heap.worth for heap in heaps) + sum(purses.balance(game, one) for one in everyone)
    priceless = Counter(item.name for heap in heaps for item in heap.magic)
    priceless.update(one.kind.name for one in objects.carried(game))
    for thing in (*(lot for lot in lots if not lot.dropped), *stacks):
        priceless[thing.name] += 0 if thing.worth else thing.count
    return copper + sum(item.worth for item in stacks), +priceless


def take_any(game, place, name):
    if things := list(pool.claimable(game).values()):
        claiming.take(game, things[place % len(things)].id, name)


def loot(game, body, taker):
    estates.loot(game, party.named(game, body).id, party.named(game, taker).id)


def move(function, *arguments):
    return st.tuples(st.just(function), *arguments)


name, thing = st.sampled_from([*NAMES, "Tam"]), st.sampled_from(THINGS)
count = st.none() | st.integers(1, 5)
MOVES = st.one_of(
    move(shop.buy, st.sampled_from(WARES), name),
    move(belongings.give, thing, name, count, name),
    move(claiming.drop, thing, count, name),
    move(take_any, st.integers(0, 9), name),
    move(pool.carry, st.booleans()),
    move(set_site, st.sampled_from(["Tomb", "Cave"])),
    move(death.kill_character, name, st.just("a trap")),
    move(loot, name, name),
    move(sharing.split, st.none() | st.integers(1, 300)),
    move(sharing.appraise),
    move(sharing.sell),
    move(downtime, st.integers(1, 3)),
)


@settings(max_examples=30, deadline=None)
@given(st.lists(MOVES, min_size=15, max_size=40))
def test_no_run_of_moves_makes_or_loses_anything(moves):
    box = Table()
    box.dice.always(5)
    box.play(hiring.hire, Proposal("Tam"), "Brand")
    box.play(finds.find, HOARD)
    for one in NAMES:
        box.play(pool.add, 150, name=one)
        box.play(shop.buy, "dagger, rope, 20 arrows", one)
    at_first = census(box.game())
    for function, *arguments in moves:
        with suppress(Refusal):
            box.play(function, *arguments)
        assert census(box.game()) == at_first


@pytest.mark.parametrize("seed", range(2))
async def test_nor_does_undoing_among_them(stage, referee, ada, ben, dice, seed):
    def counted():
        parts = {address: body for (_campaign, address), body in stored_parts(stage).items()}
        return census(Game(State(parts), 0, middling_dice))

    dice.seeded(seed)
    pick = random.Random(seed).choice
    await referee("treasure find", what=HOARD)
    await referee("treasure split", amount=200)
    at_first, played = counted(), 0
    for _ in range(45):
        who, before = {"character": pick(NAMES)}, stored_parts(stage)
        command, options = pick(
            [
                ("shop buy", {"items": pick(WARES), **who}),
                ("item give", {"name": pick(THINGS), "to": pick(NAMES)}),
                ("item drop", {"name": pick(THINGS)}),
                ("treasure take", {"name": pick(THINGS), **who}),
                ("treasure stow", {"carry": pick([True, False])}),
                ("treasure split", {}),
                ("character kill", who),
                *[("campaign undo", {})] * (3 if played else 0),
            ]
        )
        await referee(command, **options)
        played += -1 if command == "campaign undo" else stored_parts(stage) != before
        assert counted() == at_first
