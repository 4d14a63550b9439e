import pytest

from rules.belongings import packs
from rules.belongings.defining import forget
from rules.clock import downtime, timers
from rules.delve import lights
from rules.importers.packs.objects import define
from rules.items.objects.kinds import ObjectKinds
from rules.items.objects.state import carried
from tests.support.items import QUIET, Table
from tests.support.sandbox import ADA, REFEREE


def with_wand(**parts):
    table = Table()
    table.play(define, "Ember wand", dict(look="Charred stick", **parts))
    table.play(packs.add, "ember WAND", name="Brand", identified=True)
    return table


def test_the_parts_work_together():
    table = with_wand(charges=2, renews=True, risk="2 in 6", duration="1d4", light=True, exhausts=True, takes=2)
    told = table.use("wand", dice=[QUIET, QUIET, 2, 3])
    assert told.startswith("Turn 2 · 2 turns played") and "1 charge left" in told and "Nothing goes wrong" in told
    table.wait()
    assert not lights.is_dark(table.game())
    assert "Brand's Ember wand ends.\nBrand is exhausted" in table.wait()
    assert lights.is_dark(table.game())
    assert "last charge" in table.use("wand", dice=[QUIET, QUIET, 1, 6])
    table.refuses("a downtime renews them", packs.use, "wand")
    table.play(downtime.downtime)
    assert "It is destroyed" in table.use("wand", dice=[QUIET, QUIET, 1, 2])
    assert not table.pack() and not lights.is_dark(table.game())
    table.wait()
    assert lights.is_dark(table.game())


@pytest.mark.parametrize(("destroys", "kept"), [(None, True), (True, False)])
def test_a_named_mishap_destroys_only_if_asked(destroys, kept):
    table = with_wand(risk="5%", mishap="It scorches {user}. {0}", destroys=destroys)
    assert "It scorches Brand. {0}\nd100 (5)" in table.use("wand", dice=[5])
    assert bool(table.pack()) == kept


@pytest.mark.parametrize("typed", ["1 in 6", "1-in-6", "1/6", "1IN6", " 1 out of 6 ", "1 in d6", "1:6"])
def test_a_risk_as_people_type_it(typed):
    (kind,) = ObjectKinds.of(with_wand(risk=typed).game()).values()
    assert (kind.risk.chance, kind.risk.sides) == (1, 6)


@pytest.mark.parametrize(
    ("typed", "dice", "turns"),
    [
        ("6", [], 6),
        ("1 Turn", [], 1),
        ("1d6+1 turns", [4], 5),
        ("an hour", [], 6),
        ("D4 hours", [3], 18),
        ("2days", [], 288),
        ("1 week", [], 1008),
    ],
)
def test_a_duration_as_people_type_it(typed, dice, turns):
    table = with_wand(duration=typed)
    table.use("wand", dice=dice)
    assert table.timed()[0][1] == turns


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"risk": "7 in 6"}, "as a risk"),
        ({"risk": "often"}, "as a risk"),
        ({"duration": "3 rounds"}, "as a duration"),
        ({"duration": "1d4-9"}, "duration must be"),
        ({"duration": "5000d6"}, "from 1 to 1,000"),
        ({"light": True}, "Give one as well"),
        ({"mishap": "Boom"}, "Give a risk"),
        ({"risk": "1/6", "destroys": False}, "Give a mishap"),
        ({"renews": True}, "Give charges"),
        ({"charges": -1}, "from 0 to"),
        ({"takes": 7}, "from 0 to 6"),
        ({"look": "WAND"}, "must differ"),
    ],
)
def test_a_recipe_that_makes_no_sense_is_refused(parts, words):
    Table().refuses(words, define, "Wand", dict(**parts), by=REFEREE)


def test_changing_and_forgetting():
    table = with_wand(charges=1, duration="1")
    table.use("wand")
    table.refuses("at work", define, "Ember wand", {"charges": 3}, by=REFEREE)
    table.wait()
    table.play(define, "ember wand", {"charges": 3, "duration": "none"})
    assert "1 charge left" in table.use("wand") and not timers.running(table.game()) and not table.timed()
    table.refuses("comes with the bot", define, "Time net", {}, by=REFEREE)
    table.refuses("Brand carries", forget, "Ember wand", by=REFEREE)
    table.play(packs.remove, "wand", by=ADA)
    table.play(forget, "Ember wand")
    assert not ObjectKinds.of(table.game())


def test_a_player_cannot_learn_a_hidden_name_by_adding_it():
    table = Table()
    table.play(define, "Ember wand", {})
    table.add("Ember wand")
    assert table.pack() == {"Ember wand": 1} and not carried(table.game())
