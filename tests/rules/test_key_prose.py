"""What a key's sentences are taken to mean."""

import pytest

from rules.maps.reading import read_map

ONE_DOOR = "#######\n#@.+.1#\n####..#\n#######"


def room(prose):
    draft = read_map(f"1. Hall\n{prose}\n\n2. Den\nBare.".encode())
    return draft.layout.key["1"], " ".join(draft.warnings)


@pytest.mark.parametrize(
    ("prose", "meant"),
    [
        ("A sack holds 300 sp and a potion of healing.", ["300 sp", "Potion of healing"]),
        ("It holds a ruby (200 gp) and a potion of healing.", ["Ruby (200 gp)", "Potion of healing"]),
        ("A chest (locked) holds 2,000 sp.", ["2,000 sp"]),
        ("The chest is empty; the 500 gp were stolen.", []),
        ("3 ogres guard 400 gp.", ["400 gp"]),
    ],
)
def test_treasure(prose, meant):
    assert room(prose)[0].hoard.words(for_referee=True) == meant


@pytest.mark.parametrize(
    "prose",
    [
        "> A desk. %%a mimic%%",
        "> A desk. <!-- a mimic -->",
        "> A desk.\n\n> **Tactics.** It is a mimic.",
        "> A desk.\n> Judge: it is a mimic.",
        "> A desk.\n\n> *Development:* it is a mimic.",
    ],
)
def test_comments_and_labelled_quotations_are_the_referees(prose):
    place, _warnings = room(prose)
    assert place.players == "A desk." and "mimic" in place.notes


def test_a_kind_that_is_counted_twice_is_a_doubt():
    place, warnings = room("Five goblins sleep at the back. Two goblins guard the door.")
    assert place.foes == [("5", "Goblin")] and "counted in two places" in warnings


def test_an_appendix_is_no_part_of_the_last_room():
    layout = read_map(b"**1. Hall.** Bare.\n\n**2. Den.** Empty.\n\nAppendix: Monsters\nGrue: AC 5, HD 3").layout
    assert not layout.key["2"].foes and "Grue" in layout.intro


def test_prose_under_a_grid_is_read():
    place = read_map(f"{ONE_DOOR}\n1. Guard room\nFour goblins play dice. A sack holds 300 sp.".encode()).layout.key[
        "1"
    ]
    assert (place.foes, place.hoard.coins) == ([("4", "Goblin")], {"silver": 300})


@pytest.mark.parametrize(
    ("prose", "held", "is_doubted"),
    [
        ("The west door is locked.", ["locked"], False),
        ("The iron door is stuck.", ["stuck"], False),
        ("The west door is not locked.", [], False),
        ("The north door is locked.", [], True),
        ("The cupboard door is locked.", [], True),
    ],
)
def test_a_door_that_the_prose_says_is_held(prose, held, is_doubted):
    draft = read_map(ONE_DOOR.encode(), key_file=f"1. Guard room\n{prose}".encode())
    assert [door.kind for door in draft.layout.doors.values()] == held
    assert any("which door" in warning for warning in draft.warnings) == is_doubted


def test_a_fence_is_no_title():
    assert read_map(f"```text\n{ONE_DOOR}\n```".encode()).name == ""
