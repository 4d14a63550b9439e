import pytest

from rules.characters import editing, party
from rules.characters.classes import shipped
from rules.characters.editing import Edits
from rules.characters.purses import Purses
from rules.characters.spell_lists import spell_lists
from rules.clock.downtime import downtime
from rules.core.refusal import Refusal
from rules.creatures import health
from rules.items.treasure import pool
from rules.items.treasure.state import carried_weight, money
from rules.spells import prepared as spells
from rules.town import sharing
from rules.town.advancement import experience
from tests.support.sandbox import ADA, BEN, Sandbox


@pytest.fixture
def sandbox():
    return Sandbox()


def sheet(sandbox, name):
    return party.named(sandbox.game(), name)


def caster(sandbox, move, *args):
    """A move by Ada's active character."""
    sandbox.play(lambda game: move(game, party.active(game), *args), by=ADA)


def spell_states(sandbox):
    game = sandbox.game(ADA)
    return [(spell.name, spell.level, spell.cast) for spell in spells.prepared(game, party.active(game))]


@pytest.mark.parametrize(
    ("kind", "level", "needed"),
    [
        ("fighter", 2, 2_000),
        ("fighter", 14, 840_000),
        ("cleric", 14, 700_000),
        ("thief", 10, 280_000),
        ("magic-user", 14, 1_050_000),
        ("dwarf", 12, 660_000),
        ("dwarf", 13, None),
        ("elf", 10, 600_000),
        ("elf", 11, None),
        ("halfling", 9, None),
        ("skeleton", 5, None),
        ("human-mixed", 11, 800_000),
        ("fighter", 37, None),
    ],
)
def test_thresholds(kind, level, needed):
    assert experience.threshold(shipped()[kind], level) == needed


def test_a_level_comes_on_the_very_point_and_rolls_its_hit_points(sandbox):
    sandbox.character(hp=8, constitution=16)
    sandbox.play(health.damage_character, "3", None, "Brand")
    sandbox.play(experience.award, 1999, "Brand")
    assert sandbox.told == "Brand gains 1,999 XP.\nBrand: XP 1,999/2,000"
    sandbox.play(experience.award, 1, "Brand", dice=[5])
    assert "Brand reaches level 2 · HP 12/15\n+7 hit points: 1d8 (5) +2 constitution · XP 2,000/4,000" in sandbox.told


def test_several_levels_at_once_with_no_dice_past_the_ninth(sandbox):
    sandbox.character(level=8, hp=30, constitution=3)
    sandbox.play(experience.award, 240_000, "Brand", dice=[2])
    assert (sheet(sandbox, "Brand").level, sheet(sandbox, "Brand").max_hp) == (10, 30 + 1 + 2)


def test_a_cap_stops_levels_and_not_experience(sandbox):
    sandbox.character(kind="halfling", level=8)
    sandbox.play(experience.award, 1_000_000, "Brand")
    assert "XP 1,120,000, at the highest level" in sandbox.told


def test_level_0_becomes_1_with_no_second_die_and_a_level_does_not_raise_the_fallen(sandbox):
    sandbox.character(level=0, hp=3)
    sandbox.play(experience.award, 1, "Brand")
    assert "reaches level 1 · HP 3/3" in sandbox.told
    sandbox.play(health.damage_character, "3", None, "Brand")
    sandbox.play(experience.award, 2000, "Brand", dice=[6])
    assert "reaches level 2 · HP 0/9" in sandbox.told


def test_experience_follows_a_level_set_by_hand_and_a_loss_takes_no_level(sandbox):
    sandbox.character(level=3)
    assert sheet(sandbox, "Brand").xp == 4000
    sandbox.play(experience.award, -9000, "Brand")
    assert (sheet(sandbox, "Brand").xp, sheet(sandbox, "Brand").level) == (0, 3)
    for level, xp in ((5, 16_000), (2, 2000)):
        sandbox.play(editing.edit, "Brand", Edits(level=level))
        assert sheet(sandbox, "Brand").xp == xp


def test_shares_go_to_those_present_and_the_others_are_named(sandbox):
    for name in ("Brand", "Wren", "Osric", "Ysolde"):
        sandbox.character(name)
    sandbox.play(editing.toggle_away, "Osric")
    sandbox.play(health.damage_character, "8", None, "Ysolde")
    sandbox.play(experience.award, 101)
    assert "50 XP each.\n101 shared by 2, with 1 over\nNo share for Osric (away) and Ysolde (down)" in sandbox.told
    assert [one.xp for one in party.everyone(sandbox.game())] == [50, 50, 0, 0]
    with pytest.raises(Refusal, match="less than 1 XP each"):
        sandbox.play(experience.award, 1)


def test_a_split_fills_purses_awards_experience_and_loses_no_coin(sandbox):
    brand, wren = sandbox.character(), sandbox.character("Wren", "thief", hp=3, by=BEN)
    for amount, coin in ((2000, "gold"), (80, "platinum"), (2, "electrum"), (3, "silver"), (7, "copper")):
        sandbox.play(pool.add, amount, "", coin, by=ADA)
    assert "2,401.37 gp in all" in sandbox.told and carried_weight(sandbox.game())
    sandbox.play(sharing.split, dice=[4])
    assert "1,200 gp and 1,200 XP each.\n2,400 gp shared by 2 · 1.37 gp stays in the pool" in sandbox.told
    assert "Wren reaches level 2 · HP 7/7" in sandbox.told
    assert money(sandbox.game()) == 137
    assert sandbox.game().part(Purses).held == {brand.id: {"gold": 1200}, wren.id: {"gold": 1200}}
    with pytest.raises(Refusal, match="less than 1 gp each"):
        sandbox.play(sharing.split)
    with pytest.raises(Refusal, match="add character:Wren"):
        sandbox.play(pool.spend, 50, by=BEN)
    sandbox.play(editing.retire, "Wren")
    assert list(sandbox.game().part(Purses).held) == [brand.id]


def test_part_of_the_pool_can_be_split_without_experience(sandbox):
    sandbox.character()
    sandbox.play(pool.add, 100)
    sandbox.play(sharing.split, 60, xp=False)
    assert (money(sandbox.game()), sheet(sandbox, "Brand").xp) == (4000, 0)


@pytest.mark.parametrize(
    ("move", "args", "words"),
    [
        (pool.add, (0,), "from 1 to"),
        (pool.spend, (-5,), "from 1 to"),
        (pool.spend, (11,), "only 10 gp, not 11 gp"),
        (sharing.split, (11,), "only 10 gp"),
        (sharing.split, (), "Nobody is here"),
        (pool.carry, (True,), "already being carried"),
        (experience.award, (10**8,), "10,000,000"),
    ],
)
def test_sums_that_make_no_sense_are_refused(sandbox, move, args, words):
    sandbox.play(pool.add, 10)
    with pytest.raises(Refusal, match=words):
        sandbox.play(move, *args)


@pytest.mark.parametrize(
    ("kind", "level", "slots"),
    [
        ("magic-user", 0, []),
        ("magic-user", 1, [1]),
        ("magic-user", 7, [3, 2, 2, 1]),
        ("magic-user", 30, [4, 4, 4, 4, 3, 3]),
        ("elf", 10, [3, 3, 3, 3, 2]),
        ("cleric", 1, []),
        ("cleric", 6, [2, 2, 1, 1]),
        ("genie-binder", 5, []),
        ("fighter", 9, []),
    ],
)
def test_slots(sandbox, kind, level, slots):
    character = sandbox.character(kind=kind, level=level)
    assert spells.slots(sandbox.game(), character) == slots


def test_every_level_with_a_slot_has_spells_in_the_book():
    for each in spell_lists().values():
        assert len(each.spells) == len(each.slots[-1]) and set(each.classes) <= shipped().keys()


def test_a_spell_is_cast_once_and_a_downtime_renews_it_and_brings_treasure_home(sandbox):
    sandbox.character(kind="magic-user", level=5)
    caster(sandbox, spells.prepare, "sleep x2; FIRE BALL,")
    caster(sandbox, spells.prepare, "hex", 2)
    for name in ("Sleep", "sleep", "fire-ball"):
        caster(sandbox, spells.cast, name)
    assert spell_states(sandbox) == [("Sleep", 1, True), ("Sleep", 1, True), ("Fireball", 3, True), ("Hex", 2, False)]
    for move, name, words in (
        (spells.cast, "sleep", "already cast Sleep"),
        (spells.forget, "sleep", "already cast Sleep"),
        (spells.prepare, "shield", "A cast spell keeps its slot"),
        (spells.prepare, "teleport", "level 5 spell, and at level 5 Brand prepares nothing above level 3"),
        (spells.prepare, "web, knock", "no room for Knock: Brand can prepare 2 spells of level 2"),
        (spells.prepare, " , ", "Name a spell"),
        (spells.cast, "web", "no prepared spell"),
    ):
        with pytest.raises(Refusal, match=words):
            caster(sandbox, move, name)
    sandbox.play(pool.add, 10)
    sandbox.play(downtime, 1)
    assert "10 gp is safely home.\nSpells are ready again for Brand." in sandbox.told
    assert not any(cast for *_, cast in spell_states(sandbox)) and not carried_weight(sandbox.game())


def test_spells_go_with_their_slots_and_with_their_caster(sandbox):
    sandbox.character(kind="elf", level=3)
    caster(sandbox, spells.prepare, "Sleep, Shield, Web")
    sandbox.play(editing.edit, "Brand", Edits(level=1))
    assert spell_states(sandbox) == [("Sleep", 1, False)]
    sandbox.play(health.damage_character, "8", None, "Brand")
    with pytest.raises(Refusal, match="is down"):
        caster(sandbox, spells.cast, "Sleep")
    sandbox.play(editing.retire, "Brand")
    assert sandbox.game().keys(spells.Prepared) == []


@pytest.mark.parametrize(("kind", "words"), [("cleric", "no spells until level 2"), ("thief", "prepares no spells")])
def test_one_with_no_slots_is_told_why(sandbox, kind, words):
    sandbox.character(kind=kind)
    with pytest.raises(Refusal, match=words):
        caster(sandbox, spells.prepare, "Light")
