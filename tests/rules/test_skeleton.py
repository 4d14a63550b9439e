import pytest

from rules.characters import creation, editing, party
from rules.clock import downtime, timers, turns
from rules.core.refusal import Refusal
from rules.creatures import health
from rules.delve import reactions
from rules.games.skeleton import bones
from rules.games.skeleton.variants import is_hero
from rules.saves import calls
from rules.saves.rolls import Save
from rules.spells import prepared as spells
from rules.town.advancement import experience
from tests.support.sandbox import ADA, BEN, Sandbox

QUIET = 3
DESTROY, ROLL = "Destroy the remains", "Roll for the remains"


def with_skeleton(variant="classic", **sheet):
    box = Sandbox(skeleton=variant)
    box.character("Rattle", "skeleton", **sheet)
    return box


def felled(variant="classic"):
    box = with_skeleton(variant)
    box.play(health.damage_character, "20", "bludgeoning", "Rattle")
    return box


def hp(box):
    return party.named(box.game(), "Rattle").hp


@pytest.mark.parametrize("variant", ["classic", "unlimited"])
@pytest.mark.parametrize(
    ("amount", "kind", "taken", "why"),
    [
        (7, "piercing", 1, "only 1 from piercing, not 7"),
        (0, "piercing", 0, ""),
        (7, "slashing", 3, "half of 7"),
        (1, "slashing", 0, "half of 1"),
        (7, "bludgeoning", 7, "in full"),
        (7, None, 7, "No kind of damage was stated"),
    ],
)
def test_damage_goes_by_kind(variant, amount, kind, taken, why):
    box = with_skeleton(variant)
    box.play(health.damage_character, str(amount), kind, None, by=ADA)
    assert hp(box) == 8 - taken
    assert why in box.told


def test_flesh_is_not_spared():
    box = with_skeleton()
    box.character("Wren", "thief", by=BEN)
    box.play(health.damage_character, "8", "piercing", "Wren")
    box.play(turns.advance, dice=[QUIET])
    assert party.named(box.game(), "Wren").hp == 0


def test_the_classic_skeleton_is_a_fighter_who_stops_as_a_hero_at_level_4():
    box = Sandbox()
    made = box.play(creation.create, "Rattle", "skeleton", 4, dice=[8, 7, 6, 5])
    assert made.max_hp == 26
    assert is_hero(box.game(), made)
    assert not is_hero(box.game(), box.character("Femur", "skeleton", 3))
    kind, fighter = made.kind(box.game()), box.character().kind(box.game())
    assert (kind.xp, kind.saves_as, kind.attacks_as) == (fighter.xp, fighter.saves_as, fighter.attacks_as)
    with pytest.raises(Refusal, match="from 0 to 4"):
        box.character("Tibia", "skeleton", 5)
    with pytest.raises(Refusal, match="no class"):
        box.character("Tibia", "skeleton-magic-user")


@pytest.mark.parametrize(
    ("kind", "faces", "constitution", "total"),
    [
        ("skeleton", [6], 13, 4),
        ("skeleton", [1], 3, 1),
        ("skeleton", [8] * 5, 10, 20),
        ("skeleton-magic-user", [3], 10, 2),
    ],
)
def test_unlimited_has_no_cap_and_halves_hit_points_upwards_after_modifiers(kind, faces, constitution, total):
    box = Sandbox(skeleton="unlimited")
    made = box.play(creation.create, "Rattle", kind, len(faces), {"constitution": constitution}, dice=faces)
    assert made.max_hp == total


def test_experience_ends_at_hero_or_goes_on_at_half_hit_points():
    box = with_skeleton(level=3)
    box.play(experience.award, 100_000, "Rattle", dice=[5])
    assert "reaches level 4 · HP 13/13" in box.told
    assert "Rattle is now a skeleton hero." in box.told
    box = with_skeleton("unlimited", level=4)
    box.play(experience.award, 8_000, "Rattle", dice=[5])
    assert "reaches level 5 · HP 11/11" in box.told


def test_a_skeleton_magic_user_has_spells_and_a_binder_has_none():
    box = Sandbox(skeleton="unlimited")
    lich, binder = box.character("Lich", "skeleton-magic-user", 3), box.character("Zuleika", "genie-binder", 3)
    assert list(spells.slots(box.game(), lich)) == [2, 1]
    assert not spells.slots(box.game(), binder)


def test_it_falls_apart_with_no_save_and_is_back_in_a_turn_with_1_hit_point():
    box = felled()
    assert "Rattle falls apart, and will reassemble in 1 turn." in box.public
    destroy = box.offered(DESTROY)
    box.play(health.damage_character, "3", "bludgeoning", "Rattle")
    box.play(turns.advance, dice=[QUIET])
    assert box.public.count("Rattle reassembles · HP 1/8") == 1
    assert hp(box) == 1
    box.play(health.damage_character, "6", "piercing", "Rattle")
    with pytest.raises(Refusal, match="out of date"):
        box.play(bones.destroy_remains, *destroy)


@pytest.mark.parametrize("face", range(1, 7))
def test_enemies_destroy_the_remains_2_times_in_6_on_one_roll(face):
    box = felled()
    remains = box.offered(ROLL)
    box.play(bones.roll_for_remains, *remains, dice=[face])
    assert box.told.startswith("Destroyed" if face <= 2 else "Left alone")
    with pytest.raises(Refusal, match="out of date"):
        box.play(bones.roll_for_remains, *remains)
    box.play(turns.advance, dice=[QUIET])
    assert hp(box) == (face > 2)


def test_destroyed_remains_stay_down_unless_a_referee_overrules():
    box = felled()
    remains = box.offered(DESTROY)
    with pytest.raises(Refusal, match="Only a referee"):
        box.play(bones.destroy_remains, *remains, by=ADA)
    box.play(bones.destroy_remains, *remains)
    box.play(downtime.downtime)
    assert hp(box) == 0
    with pytest.raises(Refusal, match="gone for good"):
        box.play(health.heal_character, "3", None, by=ADA)
    box.play(health.heal_character, "3", "Rattle")
    assert hp(box) == 3
    assert not bones.fallen(box.game())


@pytest.mark.parametrize("face", range(1, 7))
def test_unlimited_reassembles_5_times_in_6(face):
    box = felled("unlimited")
    assert [offer.label for event in box.events for offer in event.offers] == ["Next turn"]
    box.play(turns.advance, dice=[QUIET, face])
    assert hp(box) == (face < 6)
    assert ("final death." in box.public) == (face == 6)
    assert f"d6 ({face})" in box.public
    box.play(turns.advance, dice=[QUIET])
    assert hp(box) == (face < 6)


def test_healing_downtime_or_leaving_ends_the_wait():
    for move, *args in [(health.heal_character, "4", "Rattle"), (downtime.downtime,), (editing.retire, "Rattle")]:
        box = felled()
        box.play(move, *args)
        assert not timers.running(box.game())
        assert not box.game().keys(bones.Bones)
        assert all(character.standing for character in party.everyone(box.game()))


@pytest.mark.parametrize(
    ("speaker", "polite", "total"), [("Rattle", True, 5), (None, True, 5), ("Wren", True, 7), ("Rattle", False, 7)]
)
def test_polite_society_reacts_at_minus_2(speaker, polite, total):
    box = with_skeleton()
    box.character("Wren", "thief", by=BEN)
    box.character("Femur", "skeleton")
    box.play(reactions.reaction, speaker, 0, polite, False, dice=[3, 4])
    assert f": {total}\n" in box.told
    assert ("- 2 skeleton" in box.told) == (total == 5)


@pytest.mark.parametrize(
    ("danger", "immune"),
    [
        ("Sleep", True),
        ("sleeping gas", True),
        ("charm person", True),
        ("drowning", True),
        ("starvation", True),
        ("the sleeping dragon's breath", False),
        ("fear", False),
        ("poison", False),
    ],
)
def test_a_called_save_says_at_once_when_it_is_immune(danger, immune):
    box = with_skeleton()
    box.character("Wren", "thief", by=BEN)
    made = box.play(calls.call, Save(against=danger))
    assert ("Success · Rattle is immune" in box.told) == immune
    assert len(calls.awaited(box.game(), made)) == 2 - immune
