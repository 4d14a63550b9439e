import pytest

from rules.importers.maps.reading import read_text

GRID = """
#########
#@+..+..#
###1.#..#
###+#####
###.#####

"""


def doors(key):
    draft = read_text(GRID.lstrip() + key)
    return {name: (door.kind, door.side) for name, door in draft.layout.doors.items()}, draft.warnings


@pytest.mark.parametrize(
    ("key", "held"),
    [
        ("C2: Door: locked", {"C2": ("locked", "")}),
        ("C2: Locked door. The key is stuck in the well.", {"C2": ("locked", "")}),
        ("C2: An oak door, not locked", {}),
        ("C2: Door: unlocked", {}),
        ("C2: Door: barred from the east", {"C2": ("barred", "east")}),
        ("1: Door: stuck", {"C2": ("stuck", ""), "F2": ("stuck", ""), "D4": ("stuck", "")}),
        ("1: Doors: west barred, south locked", {"C2": ("barred", "east"), "D4": ("locked", "")}),
        ("1: Doors: west open, F2 portcullis from outside", {"F2": ("portcullis", "east")}),
        ("C2: Door: locked\n1: Door: west, east stuck", {"C2": ("locked", ""), "F2": ("stuck", "")}),
    ],
)
def test_a_key_says_what_holds_a_door(key, held):
    assert doors(key) == (held, ())


@pytest.mark.parametrize("key", ["1: Door: north locked", "1: Door: purple", "G3: Door: south locked"])
def test_a_door_that_cannot_be_read_is_reported(key):
    held, warnings = doors(key)
    assert not held
    assert warnings[0].startswith("Not sure which door is meant")
