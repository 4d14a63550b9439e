"""What is at home stays there once the party has set out, and what the dead carried stays with them."""

import pytest

from rules.clock import downtime, turns
from rules.core.refusal import Refusal
from rules.creatures import death
from rules.explore.maps import travel
from rules.items.treasure import pool, state
from rules.items.treasure.hoard import Hoard, valuable
from rules.parties import returning
from rules.town import sharing, shop
from tests.support.maps import load
from tests.support.sandbox import ADA, REFEREE, Sandbox


def with_savings(ground=""):
    box = Sandbox()
    box.character()
    box.dice.always(6)
    if ground:
        load(box, ground)
    box.play(pool.gain, Hoard(coins={"gold": 100}, things=[valuable("Ruby", copper=5_000)]))
    box.play(downtime.downtime)
    return box


@pytest.mark.parametrize("to", ["B1", "F1"])
def test_nothing_at_home_is_spent_sold_or_split_on_a_journey_however_short(to):
    box = with_savings("@" + "g" * 9)
    box.play(travel.travel, to)
    for user in (ADA, REFEREE):
        with pytest.raises(Refusal, match="the rest is at home"):
            box.play(pool.spend, 10, by=user)
    with pytest.raises(Refusal, match="That treasure is at home"):
        box.play(sharing.split)
    with pytest.raises(Refusal, match=r"no gems.* at hand"):
        box.play(sharing.sell)
    box.play(pool.add, 30)
    box.play(sharing.split)
    assert "30 gp shared by 1" in box.told and box.game().part(state.Pool).home.worth == 15_000
    box.play(downtime.downtime)
    box.play(sharing.split)
    assert "150 gp shared by 1" in box.told


def test_a_table_with_no_map_still_shops_and_its_referee_says_when_it_is_home():
    box = with_savings()
    box.play(turns.advance)
    box.play(sharing.split)
    box.play(shop.buy, "sword", by=ADA)
    assert "90 gp left" in box.told


@pytest.mark.parametrize("end", [returning.bring_home, downtime.downtime])
def test_the_haul_of_the_dead_lies_where_they_fell(end):
    box = with_savings()
    box.play(turns.advance)
    box.play(pool.add, 500)
    box.play(death.kill_character, "Brand", "")
    box.play(end)
    assert "500 gp lies where they fell" in box.public and "afely home" not in box.public
    assert [cache.hoard.money for cache in box.game().part(state.Caches).lying] == [50_000]
    assert state.money(box.game()) == 10_000
