"""Death, the graveyard and coming back."""

import pytest

from rules import campaign
from rules.belongings import estates
from rules.characters import editing, party
from rules.clock import downtime, turns
from rules.core.refusal import Refusal
from rules.creatures import death, graveyard, health, rulings
from rules.creatures.creature import Creature
from rules.effects import interpreter
from rules.effects.vocabulary import Kill, Revive, Scene
from rules.town.advancement import experience
from tests.support.arena import Arena
from tests.support.sandbox import ADA


def dead(box, name="Brand"):
    game = box.game()
    return death.is_dead(game, Creature(party.named(game, name)))


def test_an_effect_kills_with_a_cause_and_another_revives():
    box = Arena()
    scene = Scene(targets=[box.character().id], names={"user": "Viper"})
    box.play(rulings.add, "paralysed", "Brand")
    box.play(interpreter.run, [Kill(cause="{user}'s poison")], scene)
    assert box.public.startswith("Brand is dead: Viper's poison.") and dead(box)
    assert list(rulings.removable(box.game())) == ["dead"]
    with pytest.raises(Refusal, match="dead, and cannot be healed"):
        box.play(health.heal_character, "3", "Brand")
    with pytest.raises(Refusal, match="dead"):
        box.play(editing.edit, "Brand", editing.Edits(hp=3), by=ADA)
    box.play(interpreter.run, [Revive()], scene, by=ADA)
    assert box.public == "Brand lives again · HP 1/8" and not dead(box)


@pytest.mark.parametrize(("preset", "dies"), [("house", False), ("ezzin", False), ("bx", True)])
def test_zero_hit_points_is_death_only_in_a_new_campaign_by_the_book(preset, dies):
    box = Arena(preset, peoples="classic")
    box.character()
    box.play(health.damage_character, "8", None, "Brand")
    assert dead(box) == dies and ("Brand is dead: wounds." in box.public) == dies


def test_a_death_in_a_fight_names_the_slayer():
    box = Arena(death="at-zero")
    box.character()
    box.start().add("Brute", damage="9")
    assert "Brand is dead: slain by Brute." in box.attack("Brand", 20, by=1, who="Brute")


def test_a_skeleton_reassembles_from_zero_but_not_from_death():
    box = Arena(death="at-zero")
    box.character("Rattle", "skeleton")
    box.play(health.damage_character, "8", None, "Rattle")
    assert not dead(box, "Rattle")
    box.play(turns.advance, dice=[6])
    assert "reassembles · HP 1/8" in box.public
    box.play(death.kill_character, "Rattle", "a holy word")
    box.play(downtime.downtime)
    assert dead(box, "Rattle") and "reassemble" not in box.public
    box.play(death.revive_character, "Rattle")
    assert not dead(box, "Rattle")


def test_the_dead_hold_no_share_and_their_grave_is_forgotten_with_their_player():
    box = Arena()
    box.character()
    box.character("Wren", by=3)
    box.play(death.kill_character, "Brand", "")
    box.play(experience.award, 100)
    assert "Wren gains 100 XP" in box.public and "No share for Brand (dead)" in box.public
    box.play(estates.retire, "Brand")
    assert [grave.name for grave in graveyard.graves(box.game())] == ["Brand"]
    box.play(campaign.forget, ADA)
    assert not graveyard.graves(box.game())


def test_daily_healing_is_a_d3_for_each_day_until_whole():
    box = Arena(healing="daily")
    box.character(hp=20)
    box.play(health.damage_character, "9", None, "Brand")
    box.play(downtime.downtime, 2, dice=[1, 3])
    assert "Brand heals 4 · HP 15/20\n2 days of rest: 2d3 (1, 3)" in box.public
    box.play(downtime.downtime, 3_000, dice=[3, 3])
    assert "HP 20/20" in box.public
