from fractions import Fraction
from itertools import product

import pytest

from rules.characters.abilities import modifier
from rules.clock import site
from rules.core.refusal import Refusal
from rules.creatures.hit_dice import parse_hit_dice
from rules.dice.d20 import Attempt
from rules.saves import monsters, rolls
from rules.saves.rolls import Save
from tests.support.dice import ScriptedDice
from tests.support.sandbox import ADA, BEN, Sandbox


def save(box, *faces, **options):
    return box.play(rolls.roll_save, Save(**options), by=ADA, dice=faces)


def monster(box, hd, *faces, level=None, bonus=0):
    box.play(monsters.monster_saves, hd, level, max(len(faces), 1), bonus, False, dice=faces)
    return box.told


def test_a_quick_monster_save_needs_16():
    box = Sandbox()
    assert monster(box, "3", 13) == "Success · 3 HD monster's save: 16\nd20 (13) + 3 HD, needs 16 · 40% chance"
    assert monster(box, "3", 12).startswith("Failure")


def test_an_orc_against_a_first_level_caster_needs_11():
    box = Sandbox()
    assert monster(box, "1", 10, level=1).endswith("save: 11\nd20 (10) + 1 HD, needs 11 · 55% chance")
    assert monster(box, "1", 9, level=1).startswith("Failure")
    assert "needs 10" in monster(box, "1", 9, level=0)


def test_a_group_saves_at_once_with_every_die_shown():
    box = Sandbox()
    assert monster(box, "1+1", 15, 14, 1, bonus=-1) == (
        "Success for 1 of 3 · 1+1 HD monsters\n16✓ 15✗ 2✗\n"
        "d20 (15, 14, 1) + 2 HD - 1 modifier, needs 16 · 30% chance each"
    )
    assert monster(box, "1", 2, 3).startswith("Failure for all 2")


@pytest.mark.parametrize(
    ("typed", "summed", "next_up"),
    [
        ("2", 2, 2),
        ("1+1", 2, 2),
        ("4+3", 7, 5),
        ("1-1", 0, 1),
        ("1−1", 0, 1),
        ("1-2", 0, 1),
        ("½", 0, 0),
        ("1/2", 0, 0),
        ("0.5", 0, 0),
        ("3**", 3, 3),
        ("4 + 3*", 7, 5),
        ("HD 6", 6, 6),
        ("6hd", 6, 6),
        ("2d8+1", 3, 3),
    ],
)
def test_hit_dice_fold_by_the_setting(typed, summed, next_up):
    assert parse_hit_dice(typed).folded(Sandbox().game()) == summed
    assert parse_hit_dice(typed).folded(Sandbox(**{"plus-hd": "next-up"}).game()) == next_up


@pytest.mark.parametrize("typed", ["", "orc", "-1", "1 1", "1.5", "2+", "101", "9" * 500])
def test_unreadable_hit_dice_are_refused(typed):
    with pytest.raises(Refusal, match=r"(?i)hit dice"):
        parse_hit_dice(typed)


def test_yellow_mould_asks_for_dexterity_against_12():
    box = Sandbox()
    box.character(dexterity=13)
    assert save(box, 11, ability="dexterity", hd="2")
    assert box.told == "Success · Brand's dexterity save: 12\nd20 (11) + 1 dexterity, needs 12 · 50% chance · 2 HD"
    assert not save(box, 10, ability="dexterity", hd="2")


@pytest.mark.parametrize(("plus_hd", "target"), [("sum", 17), ("next-up", 15)])
def test_a_character_faces_folded_hit_dice(plus_hd, target):
    box = Sandbox(**{"plus-hd": plus_hd})
    box.character()
    assert save(box, target, ability="wisdom", hd="4+3")
    assert not save(box, target - 1, ability="wisdom", hd="4+3")


def test_a_hazard_is_10_plus_the_dungeon_level():
    box = Sandbox()
    box.character()
    assert save(box, 11, ability="strength")
    assert "needs 11 · 50% chance · dungeon level 1" in box.told
    box.play(site.set_site, "The Deeps", 4)
    assert not save(box, 13, ability="strength")
    assert save(box, 14, ability="strength")


@pytest.mark.parametrize(
    ("table", "from_3_to_18"),
    [
        ("bx", [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]),
        ("3e", [-4, -3, -3, -2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3, 3, 4]),
    ],
)
def test_modifiers_follow_the_setting(table, from_3_to_18):
    box = Sandbox(modifiers=table)
    assert [modifier(box.game(), score) for score in range(3, 19)] == from_3_to_18
    box.character(strength=18)
    save(box, 5, ability="strength")
    assert f"save: {5 + from_3_to_18[-1]}\n" in box.told


def test_rolling_under_meets_the_score_and_a_bonus_helps():
    box = Sandbox(**{"ability-saves": "roll-under"})
    box.character(dexterity=13)
    assert save(box, 13, ability="dexterity")
    assert not save(box, 14, ability="dexterity", hd="9")
    assert "hit dice do not count" in box.told
    assert save(box, 15, ability="dexterity", modifier=2)
    assert "d20 (15), needs 13 + 2 modifier or less · 75% chance" in box.told


LEVEL_FIVE_ADDS = {
    "none": {"none": 0, "plus-two": 2, "level": 5, "best-of-two": 0},
    "half": {"none": 2, "plus-two": 4, "level": 5, "best-of-two": 2},
    "full": {"none": 5, "plus-two": 7, "level": 5, "best-of-two": 5},
}


@pytest.mark.parametrize(
    ("system", "by_level", "by_class"),
    list(product(("opposed", "roll-under"), LEVEL_FIVE_ADDS, LEVEL_FIVE_ADDS["none"])),
)
def test_level_and_class_bonuses_reach_ability_saves_only(system, by_level, by_class):
    box = Sandbox(**{"ability-saves": system, "save-level-bonus": by_level, "save-class-bonus": by_class})
    box.character(kind="thief", level=5)
    for relevant in (True, False):
        adds = LEVEL_FIVE_ADDS[by_level][by_class if relevant else "none"]
        just, short, worst = (13 - adds, 12 - adds, 1) if system == "opposed" else (10 + adds, 11 + adds, 20)
        other = [worst] if relevant and by_class == "best-of-two" else []
        assert save(box, *other, just, ability="wisdom", hd="3", relevant=relevant)
        assert not save(box, short, *other, ability="wisdom", hd="3", relevant=relevant)
    assert not save(box, 11, category="poison", relevant=True)
    assert not save(box, 11, target=12, relevant=True)
    box.play(rolls.check, "wisdom", 0, None, by=ADA, dice=[11])
    assert box.told == "Failure · Brand's wisdom check: 11\nd20 (11), needs 10 or less · 50% chance"


@pytest.mark.parametrize(("under", "best_of_two"), list(product((False, True), repeat=2)))
def test_the_stated_chance_is_the_share_of_faces_that_succeed(under, best_of_two):
    rolled = list(product(range(1, 21), repeat=1 + best_of_two))
    for target, bonus in product((-3, 1, 12, 20, 25), (-2, 0, 3)):
        attempt = Attempt(target, [(bonus, "modifier")], under, best_of_two)
        passed = sum(attempt.roll(ScriptedDice(*faces)).success for faces in rolled)
        assert attempt.chance == Fraction(passed, len(rolled))


def test_no_natural_roll_is_special():
    box = Sandbox()
    box.character(strength=20)
    assert not save(box, 18, target=21, modifier=2)
    assert box.told == "Failure · Brand's save: 20\nd20 (18) + 2 modifier, needs 21 · 10% chance"
    assert not save(box, 20, target=21)
    assert save(box, 1, target=6, modifier=5)
    box.play(rolls.check, "strength", 0, None, by=ADA, dice=[20])
    assert box.told.startswith("Success")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"category": "poison", "ability": "wisdom"}, "not both"),
        ({"category": "poison", "target": 12}, "not both"),
        ({"target": 201}, "A target must be"),
        ({"target": 12, "modifier": 101}, "A modifier must be"),
        ({"ability": "wisdom", "hd": "lots"}, "as hit dice"),
    ],
)
def test_bad_options_are_refused_before_any_die(options, words):
    box = Sandbox()
    box.character()
    with pytest.raises(Refusal, match=words):
        save(box, **options)


def test_a_player_saves_only_for_their_own():
    box = Sandbox()
    box.character()
    with pytest.raises(Refusal, match="belongs to"):
        box.play(rolls.roll_save, Save(category="poison"), "Brand", by=BEN)
    assert box.play(rolls.roll_save, Save(category="poison"), "brand", dice=[12])
