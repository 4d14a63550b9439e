"""A ninth object and a new class are each one data file, with no code."""

import shutil

import pytest
from pydantic import ValidationError

from rules.advancement import experience, spells
from rules.characters import classes
from rules.characters.matrices import matrix_of, sources
from rules.core import data
from rules.fight import bonuses
from rules.items import belongings
from rules.items.objects import kinds
from rules.saves import rolls
from tests.support.items import Table
from tests.support.sandbox import ADA

LAMP = """
[moth-lamp]
name = "Moth lamp"
look = "Dusty glass globe"
says = "{user} wakes the moths."
charges = { count = 2, noun = "swarm", renewed_by_downtime = true }
risk = { chance = 1, sides = 8, befalls = "The moths escape.", outcome = "lost" }
phases.lit = { name = "The moths' glow", verb = "fades", lasts = "1d4", light = "Moth light" }
"""
WITCH = """
[witch]
name = "witch"
base = "magic-user"
hit_die = 6
xp = [1800, 3600]
saves_as = "cleric"
"""


@pytest.fixture
def ship(tmp_path, monkeypatch):
    def add(path, text):
        shutil.copytree(data.DATA, tmp_path / "data")
        (tmp_path / "data" / path).write_text(text)
        monkeypatch.setattr(data, "DATA", tmp_path / "data")
        forget()

    def forget():
        kinds.shipped.cache_clear()
        classes.shipped.cache_clear()

    yield add
    forget()


def test_a_ninth_object(ship):
    ship("objects/lamp.toml", LAMP)
    table = Table()
    table.play(belongings.add, "moth lamp", name="Brand")
    assert table.public == "Brand gains Dusty glass globe.\n1 slot"
    assert "2 swarms, renewed by downtime · Lasts 1d4 turns, giving light · Each use, 1 in 8" in table.told
    table.play(belongings.identify, "globe")
    assert table.use("lamp", dice=[2, 8]).splitlines() == [
        "Brand wakes the moths.",
        "The moths' glow fades in 2 turns.",
        "1d4 (2)",
        "1 swarm left.",
        "Nothing goes wrong.",
        "d8 (8) · a risk of 1 in 8",
    ]
    assert "The moths' glow ends." in table.wait(2)
    assert "The moths escape." in table.use("lamp", dice=[1, 1]) and table.pack() == {}


def test_a_phase_that_leads_nowhere_is_caught_as_it_loads(ship):
    ship("objects/lamp.toml", LAMP.replace('verb = "fades"', 'then = "dim"'))
    with pytest.raises(ValidationError, match="Moth lamp has no phase called dim"):
        kinds.shipped()


def test_a_new_class(ship):
    ship("classes/witch.toml", WITCH)
    table = Table()
    table.character("Yaga", "Witch", hp=4)
    table.play(experience.award, 1_800, "Yaga", dice=[6])
    assert "Yaga reaches level 2 · HP 10/10\n+6 hit points: 1d6 (6) · XP 1,800/3,600 · spell slots 2" in table.told
    assert table.play(rolls.roll_save, rolls.Save(category="poison"), by=ADA, dice=[11]) and "needs 11" in table.told
    assert spells.slots(table.game(), table.sheet("Yaga")) == [2]


def test_every_shipped_class_names_saves_and_attacks_that_exist():
    for kind in classes.shipped().values():
        assert all(matrix_of(kind, source) for source in sources())
        assert kind.attacks_as in data.load("attacks.toml", bonuses.Style)
