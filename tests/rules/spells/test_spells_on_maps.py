import pytest

from rules.clock import turns
from rules.core.refusal import Refusal
from rules.explore.maps import pace, walking
from tests.support.casters import Circle
from tests.support.maps import QUIET, load, seen, where
from tests.support.sandbox import ADA

GRID = "#########\n#@+.....#\n#.#######\n#.#\n#.#\n###\n\n"


def at_door(key=""):
    box = Circle()
    load(box, GRID + key)
    return box


def test_light_shows_the_map():
    box = at_door()
    assert "B5" not in seen(box)
    box.cast("Light")
    assert "B5" in seen(box)


def test_knock_opens_a_locked_door():
    box = at_door("C2: Door: locked\n")
    assert "door at C2 opens" in box.cast("Knock")
    box.play(walking.move, "east 2", by=ADA)
    assert where(box) == "D2"


def test_a_portal_is_held_for_its_turns_and_a_wizard_lock_until_knocked():
    box = at_door()
    box.cast("Hold portal", None, 1, 1)
    with pytest.raises(Refusal, match="held by magic"):
        box.play(walking.open_door, by=ADA)
    box.play(turns.advance, 2, dice=[QUIET] * 2)
    assert "Mira's Hold portal ends" in box.told
    box.cast("Wizard lock")
    with pytest.raises(Refusal, match="held by magic"):
        box.play(walking.open_door, by=ADA)
    assert "opens" in box.cast("Knock")


def test_haste_doubles_the_pace():
    box = at_door()
    box.cast("Haste")
    assert pace.party_pace(box.game()).squares == 24
