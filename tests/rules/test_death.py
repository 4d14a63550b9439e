"""Death, the graveyard and coming back."""

import pytest

from rules.characters import editing, party
from rules.core.refusal import Refusal
from rules.creatures import death, health, rulings
from rules.creatures.creature import Creature
from rules.effects import interpreter
from rules.effects.vocabulary import Kill, Revive, Scene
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
