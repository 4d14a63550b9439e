"""Moments and what follows them, and the settings for the common house rules."""

import pytest

from rules.characters import creation, editing, party, purses
from rules.clock import downtime
from rules.core.refusal import Refusal
from rules.creatures import conditions, health
from rules.fight import ending, shields
from rules.items import inventory
from rules.items.treasure import pool
from rules.saves import calls
from rules.town import sharing
from tests.support.arena import Arena
from tests.support.sandbox import ADA, BEN, REFEREE


def table(*rules, preset="house", rows=None, **settings):
    box = Arena(preset, **settings)
    box.character()
    return box


def fight(*rules, shield=False, **settings):
    box = table(*rules, **settings)
    if shield:
        box.play(editing.edit, "Brand", editing.Edits(shield=True))
    box.start().add("Ogre", hp=40, ac=12, damage="1d6")
    return box


def sheet(box, name="Brand"):
    return party.named(box.game(), name)


def is_dead(box):
    return bool(conditions.death_of(box.game(), sheet(box).id))


def fall(box, *dice):
    box.play(health.damage_character, "99", None, "Brand", dice=dice)


def save(box, *dice):
    box.play(calls.answer, calls.owed(box.game())[-1].id, "", by=ADA, dice=dice)


@pytest.mark.parametrize(
    ("rule", "damage", "dice", "dealt", "working"),
    [
        ("off", "1d8+1", (20, 3), 4, "1d8 (3) + 1"),
        ("double", "1d8+1", (20, 3), 8, "1d8 (3) + 1, doubled for a natural 20"),
        ("double", "1d8+1", (19, 3), 4, "1d8 (3) + 1"),
        ("maximum", "2d4+1", (20,), 9, "2d4 (4, 4) + 1, the maximum for a natural 20"),
        ("maximum", "1d6!", (20,), 6, "(6)"),
        ("maximum", "3", (20,), 3, "takes 3"),
    ],
)
def test_criticals(rule, damage, dice, dealt, working):
    box = fight(criticals=rule)
    assert working in box.attack("Ogre", *dice, damage=damage)
    assert box.hp("Ogre") == 40 - dealt


def test_every_weapon_does_a_d6_but_no_monster():
    box = table(**{"weapon-damage": "d6"})
    box.play(lambda game: inventory.things(game, party.named(game, "Brand")).append(inventory.made(game, "sword")))
    box.start().add("Ogre", hp=40, ac=12, damage="1d10")
    assert "1d6 (6)" in box.attack("Ogre", 19, 6)
    assert "1d10 (7)" in box.attack("Brand", 19, 7, by=REFEREE)


def test_the_first_hit_die_is_at_its_maximum_and_no_other():
    box = Arena(**{"first-hit-die": "maximum"})
    made = box.play(creation.create, "Brand", "fighter", 2, {"constitution": 13}, dice=[3])
    assert made.max_hp == 13 and "2d8 (8, 3, the first at its maximum)" in box.told


def test_gold_gives_experience_when_it_is_spent_and_only_then():
    box = table(**{"xp-for": "spending"})
    box.character("Wren", by=BEN)
    box.play(pool.add, 300)
    box.play(sharing.split, 200)
    assert sheet(box).xp == 0 and purses.balance(box.game(), sheet(box)) == 10_000 and "XP" not in box.told
    box.play(pool.spend, 60, "a feast", name="Brand", by=ADA)
    box.play(pool.spend, 1)
    box.play(pool.spend, 41)
    assert (sheet(box).xp, sheet(box, "Wren").xp) == (80, 20)


@pytest.mark.parametrize(("face", "dies"), [(1, True), (20, False)])
def test_a_save_against_death(face, dies):
    box = table(death="save")
    fall(box)
    assert "Save against death" in box.public and not is_dead(box)
    save(box, face)
    assert is_dead(box) == dies and sheet(box).hp == 0 and f"d20 ({face})" in box.public


def choose(box, splinters, by=ADA, dice=()):
    box.play(shields.choose, shields.waiting(box.game())[-1].id, splinters=splinters, by=by, dice=dice)


def test_a_shield_turns_the_worst_of_the_blows_that_wait():
    box = fight(shield=True, shields="splinter")
    for face in (2, 5, 1):
        box.attack("Brand", 19, face, by=REFEREE)
    assert box.hp("Brand") == 8
    with pytest.raises(Refusal, match="must first splinter"):
        box.attack("Ogre")
    with pytest.raises(Refusal, match="belongs to"):
        choose(box, True, by=BEN)
    choose(box, True)
    assert box.hp("Brand") == 5 and not sheet(box).shield and not inventory.carried(box.game(), sheet(box))
    box.attack("Brand", 19, 2, by=REFEREE)
    assert box.hp("Brand") == 3


@pytest.mark.parametrize(
    ("move", "dice"),
    [
        (ending.end, [6]),
        (lambda game: downtime.downtime(game), []),
        (lambda game: editing.edit(game, "Brand", editing.Edits(shield=False)), []),
    ],
)
def test_a_blow_is_not_escaped_by_leaving_it_unanswered(move, dice):
    box = fight(shield=True, shields="splinter")
    box.attack("Brand", 19, 5, by=REFEREE)
    box.play(move, dice=dice)
    assert sheet(box).hp == 3 and not shields.waiting(box.game())
