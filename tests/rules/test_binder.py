import pytest

from rules.characters import editing, party
from rules.characters.editing import Edits
from rules.clock import downtime, timers, turns
from rules.core.refusal import Refusal
from rules.creatures import health
from rules.games.binder import binding, errands, services
from rules.games.binder.genie import Binding, genie_of, services_left
from rules.items import inventory
from tests.support.sandbox import ADA, BEN, Sandbox

QUIET = 3


def with_genie(level=3, **settings):
    box = Sandbox(**settings)
    box.character("Zuleika", "genie-binder", level)
    box.play(binding.bind, "Ember", "fire", by=ADA)
    return box


def state(box):
    game = box.game()
    binder = party.named(game, "Zuleika")
    return genie_of(game, binder), services_left(game, binder)


def refused(box, words, move, *args, by=ADA):
    with pytest.raises(Refusal, match=words):
        box.play(move, *args, by=by)


def holding(box, spell="Burning hands"):
    box.play(errands.fetch, spell, 1, "Zuleika")
    box.play(turns.advance, dice=[QUIET])
    return box


def test_the_first_genie_takes_no_roll_and_no_action_and_its_talisman_a_slot():
    box = with_genie()
    assert box.told.startswith("Success · Zuleika binds Ember, a genie of fire\n")
    game = box.game()
    binder = party.named(game, "Zuleika")
    assert downtime.has_action(game, binder)
    assert inventory.find(game, binder, "Genie's talisman").filled == 1
    refused(box, "one genie at most", binding.bind, "Gale", "storms")


@pytest.mark.parametrize("face", range(1, 7))
def test_another_binding_works_on_1_to_3_and_spends_the_action_either_way(face):
    box = with_genie()
    box.play(binding.dismiss, by=ADA)
    box.play(binding.bind, "Gale", "storms", by=ADA, dice=[face])
    assert box.told.startswith("Success" if face <= 3 else "Failure")
    assert f"d6 ({face}), needs 3 or less · 50% chance" in box.told
    if face <= 3:
        assert state(box)[0].aspect == "storms"
        box.play(binding.dismiss, by=ADA)
    assert state(box)[0] is None
    refused(box, "used this downtime's action", binding.bind, "Gale", "storms")
    box.play(downtime.downtime)
    box.play(binding.bind, "Gale", "storms", by=ADA, dice=[3])
    game = box.game()
    assert [item.count for item in inventory.carried(game, party.named(game, "Zuleika"))] == [1]


@pytest.mark.parametrize("level", [1, 2, 5])
def test_services_equal_the_level_and_come_back_with_downtime(level):
    box = with_genie(level)
    for left in reversed(range(level)):
        box.play(services.task, "Carry the chest", by=ADA)
        assert state(box)[1] == left
    refused(box, "no services left", services.task, "And back again")
    refused(box, "no services left", errands.fetch, "Light", 1)
    assert not timers.running(box.game())
    box.play(downtime.downtime)
    assert state(box)[1] == level


def test_a_new_genie_brings_no_new_services_but_a_new_level_does():
    box = with_genie(1)
    box.play(services.task, "Dig", by=ADA)
    box.play(binding.dismiss, by=ADA)
    box.play(binding.bind, "Gale", "storms", by=ADA, dice=[1])
    assert state(box)[1] == 0
    box.play(editing.edit, "Zuleika", Edits(level=2))
    assert state(box)[1] == 1


@pytest.mark.parametrize(("level", "highest"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (11, 6)])
def test_a_spell_is_at_most_half_the_level_and_takes_a_turn_for_each_of_its_own(level, highest):
    box = with_genie(level)
    for too_far in (0, highest + 1):
        refused(box, "at most half the binder's, rounded up", errands.fetch, "Wish", too_far)
    box.play(errands.fetch, "Flame", highest, "Zuleika")
    for _ in range(highest):
        assert state(box)[0].held is None
        box.play(turns.advance, dice=[QUIET])
    assert "Ember returns to Zuleika with Flame." in box.public
    assert state(box)[0].held.name == "Flame"


def test_a_players_errand_waits_for_the_referee_and_a_denied_one_costs_nothing():
    box = with_genie()
    box.play(errands.fetch, "Charm person", 1, by=ADA)
    first = box.offered("Deny")
    box.play(turns.advance, dice=[QUIET])
    assert state(box)[0].held is None
    refused(box, "Only a referee", errands.allow, *first)
    box.play(errands.deny, *first)
    assert state(box)[1] == 3
    box.play(errands.fetch, "Fireball", 2, by=ADA)
    second = box.offered("Allow")
    with pytest.raises(Refusal, match="out of date"):
        box.play(errands.allow, *first)
    box.play(errands.allow, *second)
    assert "is back in 2 turns" in box.told
    assert state(box)[1] == 2


def test_an_errand_cannot_be_allowed_once_the_last_service_has_gone_elsewhere():
    box = with_genie(1)
    box.play(errands.fetch, "Light", 1, by=ADA)
    asked = box.offered("Allow")
    box.play(services.task, "Dig", by=ADA)
    with pytest.raises(Refusal, match="no services left"):
        box.play(errands.allow, *asked)


def test_a_genie_that_is_away_can_do_nothing_else():
    box = with_genie()
    box.play(errands.fetch, "Fireball", 2, "Zuleika")
    for move, *args in [(services.task, "Dig"), (errands.fetch, "Light", 1), (errands.cast,)]:
        refused(box, "away fetching Fireball.*in 2 turns", move, *args)


def test_one_spell_is_held_until_cast_for_free_and_outlasts_downtime():
    box = holding(with_genie(1))
    box.play(downtime.downtime)
    refused(box, "must be cast before", errands.fetch, "Light", 1)
    box.play(services.task, "Dig", by=ADA)
    box.play(errands.cast, by=ADA)
    assert box.told.splitlines() == [
        "Ember casts Burning hands, level 1, for Zuleika.",
        "Casting is free · 0 of 1 service left",
        "I have no rules for this spell · the referee judges",
    ]
    refused(box, "holds no spell", errands.cast)


def test_a_slain_genie_loses_its_spell_and_is_called_back_by_a_downtime_action():
    box = holding(with_genie())
    refused(box, "not banished", binding.resummon)
    box.play(binding.slain, by=ADA)
    assert "banished. The spell Burning hands is lost." in box.told
    refused(box, "is banished", services.task, "Dig")
    refused(box, "already banished", binding.slain)
    box.play(downtime.downtime)
    box.play(binding.resummon, *box.offered("Call Ember back"), by=ADA)
    refused(box, "holds no spell", errands.cast)
    box.play(binding.slain, by=ADA)
    refused(box, "used this downtime's action", binding.resummon)


def test_dismissal_loses_the_spell_held_or_sought():
    box = holding(with_genie())
    box.play(binding.dismiss, by=ADA)
    assert "The spell Burning hands is lost." in box.told
    box.play(binding.bind, "Gale", "storms", by=ADA, dice=[1])
    box.play(errands.fetch, "Gust", 1, "Zuleika")
    box.play(binding.dismiss, by=ADA)
    box.play(turns.advance, dice=[QUIET])
    assert "Gust" not in box.told
    refused(box, "has no genie", services.task, "Dig")


def test_only_a_standing_binders_own_player_gives_orders():
    box = with_genie()
    box.character("Wren", "thief", by=BEN)
    refused(box, "not a genie binder", binding.bind, "Gale", "storms", by=BEN)
    refused(box, "belongs to", services.task, "Dig", "Zuleika", by=BEN)
    box.character("Porter")
    box.play(services.task, "Dig", by=ADA)
    assert box.told.startswith("Ember obeys Zuleika: Dig")
    box.play(health.damage_character, "8", None, "Zuleika")
    refused(box, "is down", services.task, "Dig")


def test_the_genie_goes_with_the_class_or_the_character():
    box = with_genie()
    box.play(errands.fetch, "Fireball", 2, "Zuleika")
    box.play(editing.edit, "Zuleika", Edits(class_name="fighter"))
    assert state(box)[0] is None
    assert not timers.running(box.game())
    box.play(editing.retire, "Zuleika")
    assert not box.game().keys(Binding)
