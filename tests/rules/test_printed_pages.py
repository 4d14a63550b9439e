"""A key that was copied out of a book's narrow columns, with stat lines as Basic Fantasy sets them."""

import pytest

from rules.explore.flight import pursuers
from rules.importers.maps.reading import read_text
from rules.importers.monsters.lines import stat_lines
from tests.support.maps import dangers_of, foes_of, treasure_of

PAGES = """The Salt Warrens
A. KOBOLD DEN
One hour in six, the party will
meet 1d6 kobolds on an errand.
1d6 Wandering Kobolds: AC 13, HD 1,
#At 1 pick, Dam 1d4, Mv 20', Sv F1, ML 6
1. TRAPPED STAIR: A block swings down on
whoever pulls the cord (it does 1d8 points
of damage). There is a fair chance kobolds hear it.
2. BRINE PANS: Four miners rake salt here.
Each has 1d6 sp.
4 Miners: AC 12, HD 1, #At 1 rake, Dam 1d6,
Mv 30', Sv F1, ML 8, XP 25 ea.
HP 5 ☐☐☐☐☐ 5 ☐☐☐☐☐
5 ☐☐☐☐☐ 5 ☐☐☐☐☐
7
The Mines The Salt Warrens
B. OLD WORKINGS
Nobody has dug here for years.
3. SUMP: A voice calls for help to the miners in
#2. Whoever wades in must make a save vs.
Poison or die.
"""


def test_lairs_rooms_and_wrapped_references_are_told_apart():
    key = read_text(PAGES).layout.key
    assert {label: foes_of(place) for label, place in key.items()} == {
        "A": [],
        "1": [],
        "2": [("4", "Miner")],
        "B": [],
        "3": [],
    }
    assert key["2"].notes.endswith("XP 25 ea.\nHP 5, 5, 5, 5") and key["2"].stats[0].hp == 5
    assert treasure_of(key["2"]) == ["4d6 silver"] and not key["2"].unsure
    assert dangers_of(key["1"])[0][0].amount == "1d8" and dangers_of(key["3"])[0][0].category == "poison"


@pytest.mark.parametrize(
    ("sentence", "found"),
    [
        (
            "Two long, faded rugs with fringes and tassels are on the bed, each worth 50 gp.",
            ["Long faded rugs ×2 (50 gp each)"],
        ),
        ("It has two green gems for eyes (each worth 250 gp).", ["Green gems ×2 (250 gp each)"]),
        ("The niches have bones and (in all) little more than 26 gp and 49 sp.", ["26 gp", "49 sp"]),
        ("Sunk in the sump (under a slab) is a bag with 10 pp and 400 sp.", ["10 pp", "400 sp"]),
        ("On a nail (in plain sight) is a torc worth 750 gp; its owner will pay 1,000 gp.", ["Torc (750 gp)"]),
        ("The clutter includes a vial with a Potion of Growth (1 use in it).", ["Potion of Growth"]),
        ("Here is a ring with a value of 90 gp.", ["Ring (90 gp)"]),
    ],
)
def test_treasure_is_picked_out_of_a_sentence(sentence, found):
    place = read_text(f"1. Vault: {sentence}\n2. Hall: Empty.").layout.key["1"]
    assert (treasure_of(place), place.unsure) == (found, False)


@pytest.mark.parametrize(
    ("line", "feet"),
    [
        ("AC 14, HD 1, Mv 30', Sv F1", 90),
        ("AC 14, HD 1, Mv 60' (10'), Sv F1", 180),
        ("AC 14, HD 1, Mv 60' (20'), Sv F1", 60),
        ("AC 6, HD 1, MV 60', Save F1", 60),
        ("AC 14, HD 1, Move 120', Save F1", 120),
    ],
)
def test_a_move_by_the_round_is_a_third_of_a_run(line, feet):
    assert pursuers.made_of([stat_lines(f"Miner: {line}")[0].monster], 1).speed == feet
