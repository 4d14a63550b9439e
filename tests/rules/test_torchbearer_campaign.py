"""The grind, phases, recovery, money, advancement and the sheet's forms."""

import pytest

from rules.belongings import packs
from rules.characters import health, party
from rules.characters.classes import Classes
from rules.clock import turns
from rules.core.game import Game
from rules.core.hooks import emit
from rules.core.refusal import Refusal
from rules.delve import coverage, fatigue, lights
from rules.effects import interpreter
from rules.effects.vocabulary import Lift, Scene
from rules.games.torchbearer import (
    advancement,
    afflictions,
    attempts,
    buying,
    calls,
    gathering,
    phases,
    recovery,
    rewards,
)
from rules.games.torchbearer.attempts import Approach
from rules.games.torchbearer.calls import Call
from rules.games.torchbearer.contests import Boosts
from rules.games.torchbearer.journey import Journey
from rules.items import inventory, transfer
from tests.support.sandbox import ADA, BEN, Sandbox
from tests.support.torchbearer import Table


@pytest.fixture
def table():
    return Table()


@pytest.mark.parametrize(("winter", "every"), [(False, 4), (True, 3)])
def test_the_grind_gives_each_condition_in_turn_with_a_warning(table, winter, every):
    if winter:
        table.play(phases.change, "adventure", True)
    order = ["hungry", "exhausted", "angry", "sick", "injured", "afraid", "dead"]
    for number in range(1, 7 * every + 1):
        table.play(turns.advance)
        assert table.conditions() == order[: number // every]
        assert ("next turn" in table.told) == (number % every == every - 1)
        assert ("will kill Brand and Wren" in table.told) == (number == 7 * every - 1)
        assert ("kill outright" in table.told) == (winter and number in (6, 12, 15))
    assert not table.who().standing


def test_the_grind_fills_the_first_gap_ends_fresh_and_stops_a_run_of_turns(table):
    table.afflict("hungry", "angry")
    table.afflict("fresh", name="Wren")
    table.play(turns.advance, 9)
    assert table.told.startswith("Turn 4 · 4 turns played")
    assert (table.conditions(), table.conditions("Wren")) == (["hungry", "exhausted", "angry"], ["hungry"])


def test_camp_stops_the_grind_and_starts_its_count_again(table):
    table.play(turns.advance, 3)
    table.play(phases.change, "camp")
    table.play(turns.advance, 5)
    table.play(phases.change, "adventure")
    table.play(turns.advance, 3)
    assert not table.conditions() and "next turn" in table.told


@pytest.mark.parametrize(("kind", "lasts"), [("torch", 2), ("lantern", 3), ("candle", 4)])
def test_lights_burn_their_turns(table, kind, lasts):
    table.play(lights.light, kind, by=ADA)
    table.play(turns.advance, lasts - 1)
    assert lights.burning(table.game())
    table.play(turns.advance)
    assert not lights.burning(table.game())


@pytest.mark.parametrize("preset", ["house", "bx", "torchbearer"])
@pytest.mark.parametrize(
    ("kinds", "lines"),
    [
        (["candle"], ["In dim light: A", "In darkness: B, C and D"]),
        (["torch"], ["In dim light: B and C", "In darkness: D"]),
        (["lantern"], ["In dim light: C and D"]),
        (["lantern", "torch"], []),
    ],
)
def test_lights_cover_only_so_many_under_any_clock(preset, kinds, lines):
    box = Sandbox(preset, **{"light-coverage": "on"})
    for name in "ABCDE":
        box.character(name)
    for kind in kinds:
        box.play(lights.light, kind, "E")
    assert coverage.shade_lines(box.game()) == lines


def test_winter_follows_the_third_adventure_and_lasts_through_the_next(table):
    winters = []
    for phase in ["town", "adventure"] * 8:
        table.play(phases.change, phase)
        winters.append(table.game().part(Journey).winter)
    assert winters == ([False] * 4 + [True] * 2 + [False] * 2) * 2


def test_recovery_goes_in_order_once_a_phase_and_costs_checks_in_camp(table):
    table.afflict("sick", "injured", "exhausted", "afraid", "angry", "hungry")
    table.play(rewards.reward, {"checks": 2}, "Brand")
    with pytest.raises(Refusal, match=r"in order.*still hungry"):
        table.play(recovery.recover, "angry", by=ADA)
    table.play(recovery.recover, by=ADA)
    with pytest.raises(Refusal, match="only in camp or town"):
        table.play(recovery.recover, by=ADA)
    table.play(phases.change, "camp")
    table.play(recovery.recover, by=ADA, dice=[4, 4, 1])
    assert "Will: 2 against Ob 2" in table.told and "no longer angry" in table.told
    table.play(recovery.recover, by=ADA, dice=[4, 4, 1])
    with pytest.raises(Refusal, match="one try a phase"):
        table.play(recovery.recover, by=ADA)
    with pytest.raises(Refusal, match="takes 1 check, and Brand has none"):
        table.play(attempts.test, "fighter", 1, by=ADA)
    table.play(phases.change, "town")
    for faces in ([4, 4, 4], [4, 4, 4, 1, 1], [4, 4, 4, 1, 1]):
        table.play(recovery.recover, by=ADA, dice=faces)
    assert table.conditions() == ["sick", "injured"]
    table.play(phases.change, "adventure")
    table.play(phases.change, "town")
    with pytest.raises(Refusal, match="needs a Healer"):
        table.play(recovery.recover, by=ADA)
    table.play(afflictions.rule, "injured", "Brand", remove=True)
    table.play(recovery.recover, by=ADA, dice=[4, 4, 4])
    assert table.conditions() == []


def test_checks_are_shared_and_lapse_with_the_camp(table):
    table.play(rewards.reward, {"checks": 2}, "Brand")
    table.play(phases.change, "camp")
    table.play(rewards.share, "Wren", "checks", by=ADA)
    table.play(attempts.test, "scout", 1, by=BEN, dice=[4, 4, 4])
    assert "Wren spends 1 check (0 left)" in table.told and "Turn" not in table.told
    table.play(phases.change, "adventure")
    assert table.sheet().has("checks") == 0


def test_hunger_takes_a_ration(table):
    table.play(transfer.add, table.who(), "Rations", 1)
    table.afflict("hungry")
    table.play(recovery.recover, by=ADA)
    assert "last ration" in table.told
    table.afflict("hungry")
    with pytest.raises(Refusal, match="Brand has none"):
        table.play(recovery.recover, by=ADA)


def test_other_systems_move_conditions(table):
    table.afflict("hungry", "injured")
    table.play(emit, inventory.Ate(table.who()))
    table.play(interpreter.run, [Lift(condition="injured")], Scene(user=table.who().id))
    table.play(fatigue.exhaust, table.who())
    assert table.conditions() == ["exhausted"]
    table.afflict("dead")
    table.play(lambda game: health.set_hp(game, party.named(game, "Brand"), 1))
    assert table.conditions() == ["exhausted"]


@pytest.mark.parametrize(
    ("verdict", "ropes", "resources"), [("tax", 1, (1, 0)), ("condition", 1, (2, 1)), ("twist", 0, (2, 1))]
)
def test_a_failed_purchase_spends_its_treasure_and_the_referee_picks_the_price(table, verdict, ropes, resources):
    table.play(rewards.reward, {"treasure": 2}, "Brand")
    table.play(buying.buy, "Rope", 4, Approach(boosts=Boosts(treasure=2), gather=True), by=ADA)
    (contest,) = table.offered("Roll")
    table.play(gathering.lend, contest, 0, by=BEN)
    table.play(gathering.roll, contest, by=ADA, dice=[4, 1, 1, 1, 1])
    assert table.offered("Tax 1") == (contest, "tax")
    table.play(buying.rule_on, contest, verdict)
    assert len(inventory.carried(table.game(), table.who())) == ropes
    assert (table.sheet().rating("Resources"), table.sheet("Wren").rating("Resources")) == resources
    with pytest.raises(Refusal, match="has been ruled on"):
        table.play(buying.rule_on, contest, verdict)
    with pytest.raises(Refusal, match="takes 1D of treasure, and Brand has none"):
        table.play(buying.buy, "Rope", 1, Approach(boosts=Boosts(treasure=1)), by=ADA)


def test_goods_cost_more_in_winter_and_a_paid_lifestyle_leaves_one_fresh(table):
    table.play(phases.change, "town", True)
    table.play(buying.buy, "Rope", 1, by=ADA, dice=[4, 4])
    assert "Ob 1 + 1 winter" in table.told and "Brand buys Rope" in table.told
    table.play(buying.lifestyle, 1, by=ADA, dice=[4, 1])
    assert table.conditions() == ["fresh"]


def attempt(table, ability, obstacle, faces):
    table.play(attempts.test, ability, obstacle, Approach(instinct=True), by=ADA, dice=faces)


def test_a_rating_rises_on_passes_equal_to_it_and_one_failure_fewer(table):
    attempt(table, "hunter", 0, [4, 4])
    assert table.sheet().ratings["Hunter"].passes == 0
    for _ in range(3):
        attempt(table, "hunter", 1, [4, 4])
    assert table.sheet().rating("Hunter") == 2
    attempt(table, "hunter", 1, [1, 1])
    assert table.sheet().ratings["Hunter"].model_dump() == {"value": 3, "passes": 0, "fails": 0}


def test_a_skill_opens_after_as_many_attempts_as_nature(table):
    for _ in range(4):
        assert table.sheet().rating("Cook") == 0
        attempt(table, "cook", 2, [4, 1])
    assert "Cook opens at 2" in table.told


def test_ratings_stop_at_their_caps_and_resources_leave_zero_on_one_pass(table):
    table.write("abilities", will="6", resources="0")
    with pytest.raises(Refusal, match="can rise no further"):
        table.play(advancement.mark_by_hand, "will", True, "Brand")
    table.play(advancement.mark_by_hand, "resources", True, "Brand")
    assert table.sheet().rating("Resources") == 1


@pytest.mark.parametrize(("spent", "level"), [("3/2", 1), ("3/3", 2), ("13/9", 3), ("14/9", 4), ("99/99", 10)])
def test_points_spent_raise_the_level_in_town(table, spent, level):
    table.write("points", spent=spent)
    assert table.who().level == 1
    table.play(phases.change, "town")
    assert table.who().level == level


def test_rewards_renew_traits_and_each_is_given_once(table):
    table.play(attempts.test, "will", 1, Approach(boosts=Boosts(trait="Bold")), by=ADA, dice=[4] * 4)
    table.play(rewards.reward, {})
    belief = table.offered("Belief: 1 fate to…")
    table.play(rewards.reward_for, *belief, table.who().id)
    table.play(rewards.reward_for, *belief, rewards.EVERYONE)
    assert (table.sheet().has("fate"), table.sheet("Wren").has("fate"), table.sheet().traits["Bold"].used) == (1, 1, 0)
    with pytest.raises(Refusal, match="has been given"):
        table.play(rewards.reward_for, *belief, table.who().id)


@pytest.mark.parametrize(
    "typed",
    [
        "Fighter 4, Lore Master 2",
        "fighter:4; LOREMASTER = 2;",
        "- Fighter (4)\r\n\r\n- lore-master (2)\n",
        "Fighter 4 Lore Master 2",
        "Fighter 4 / Lore Master 2",
        "4 Fighter, 2 Lore Master",
        "Fighter\t4D\nLore Master – 2.",
    ],
)
def test_skills_are_read_however_they_are_typed(table, typed):
    table.write("skills", skills=typed)
    assert [(name, held.value) for name, held in table.sheet().ratings.items()][5:] == [
        ("Fighter", 4),
        ("Lore Master", 2),
    ]


@pytest.mark.parametrize(
    ("section", "answers", "words"),
    [
        ("skills", {"skills": "Fighter"}, "a name and a number"),
        ("skills", {"skills": "Fighter 7"}, "from 0 to 6"),
        ("skills", {"skills": "Fighter 2, fighter 3"}, "there twice"),
        ("skills", {"skills": "Will 2"}, "is an ability"),
        ("skills", {"traits": "Bold 4"}, "from 1 to 3"),
        ("skills", {"wises": "a, b, c, d, e"}, "holds 4 wises"),
        ("abilities", {"will": "lots"}, "Will as one number"),
        ("abilities", {"nature": "5/4"}, "Current Nature must be from 1 to 4"),
        ("points", {"fate": "-1"}, "from 0 to 999"),
        ("story", {"belief": "x" * 201}, "the limit is 200"),
    ],
)
def test_a_form_that_cannot_be_read_says_why(table, section, answers, words):
    with pytest.raises(Refusal, match=words):
        table.write(section, **answers)


def test_a_form_sent_back_unchanged_keeps_marks_and_tax(table):
    table.write("abilities", nature="3/4")
    attempt(table, "fighter", 1, [4] * 4)
    attempt(table, "cook", 1, [4] * 2)
    before = table.sheet()
    for section in ("abilities", "skills", "story", "origin"):
        table.write(section)
    assert table.sheet() == before


def test_a_class_is_any_name_and_is_dropped_once_unused(table):
    for name in ("Grave robber", "Rat: catcher", "Bard", "Thief"):
        table.write("origin", **{"class": name})
    assert table.who().kind(table.game()).traits == ["name-only"]
    assert "Grave robber" not in [kind.name for kind in Classes.of(table.game()).values()]
    table.character("Tam", "cleric")
    assert "HP" not in table.told


def test_a_called_test_is_taken_up_once_and_an_instinct_makes_it_free(table):
    table.write("story", by=BEN, instinct="Look behind")
    table.play(phases.change, "camp")
    table.play(calls.attempt, Call(ability="scout", obstacle=2), Approach(boosts=Boosts(gear=1)))
    assert table.told == "Who tests Scout against Ob 2?\nWren 3"
    (call,) = table.offered("I do")
    with pytest.raises(Refusal, match="takes 1 check"):
        table.play(calls.answer, call, by=ADA)
    table.play(calls.answer, call, by=BEN)
    assert "3 Scout + 1 gear" in table.told and "It costs a check" in table.told
    (contest,) = table.offered("Roll")
    with pytest.raises(Refusal, match="taken up"):
        table.play(calls.answer, call, by=BEN)
    with pytest.raises(Refusal, match="takes 1 check"):
        table.play(gathering.roll, contest, by=BEN)
    table.play(gathering.boost, contest, 0, "instinct", by=BEN)
    table.play(gathering.roll, contest, by=BEN, dice=[4, 4, 1, 1])
    assert "By instinct, so no check is spent" in table.told
    with pytest.raises(Refusal, match="has been rolled"):
        table.play(gathering.roll, contest, by=BEN)


def test_winter_raises_the_price_of_a_typed_pool_too(table):
    table.play(phases.change, "town", True)
    table.play(buying.buy, "Rope", 1, Approach(dice=2), by=ADA, dice=[4, 1])
    assert "1 against Ob 2" in table.told


def test_the_mask_mends_an_injury(table):
    table.afflict("sick", "injured")
    table.play(packs.add, "Ephebian mask", name="Brand")
    table.play(packs.use, "Smooth porcelain face", by=ADA)
    assert table.conditions() == ["sick"]


def test_a_turn_of_another_game_reads_nothing_of_this_one(monkeypatch):
    box, read, find = Sandbox("bx"), set(), Game.find
    box.character()
    box.play(lights.light, "torch")
    box.dice.always(4)
    monkeypatch.setattr(Game, "find", lambda game, kind, key="": read.add(kind.part_name) or find(game, kind, key))
    box.play(turns.advance, 7)
    assert "clock" in read and not [name for name in read if name.startswith(("torchbearer", "conflict"))]
