from fractions import Fraction
from itertools import product

import pytest

from rules.characters import editing
from rules.clock.state import Clock
from rules.core.refusal import Refusal
from rules.delve import coverage, lights
from rules.games.torchbearer import attempts, chances, gathering, retries
from rules.games.torchbearer.attempts import Approach
from rules.games.torchbearer.contests import Boosts, Contest, Pool, Tally
from tests.support.sandbox import ADA, BEN, Sandbox
from tests.support.torchbearer import Table


@pytest.fixture
def table():
    return Table()


def roll(table, ability, obstacle, faces=(), *, by=ADA, gather=False, typed=None, instinct=False, **boosts):
    approach = Approach(None, typed, Boosts(**boosts), instinct, gather)
    table.play(attempts.test, ability, obstacle, approach, by=by, dice=faces)
    return table.told


def turn(table):
    return table.game().part(Clock).turn


def test_a_test_shows_its_dice_chance_and_margin_and_costs_a_turn(table):
    assert roll(table, "FIGHTER", 2, [4, 5, 6, 3]).splitlines()[:5] == [
        "Success · Brand's Fighter: 3 against Ob 2, margin 1",
        "4d6 (4, 5, 6, 3) · 68.75% chance",
        "4 Fighter",
        "Brand's Fighter: passes 1/4, failures 0/3",
        "Turn 1",
    ]
    assert "By instinct" in roll(table, "will", 1, [1, 1, 1], instinct=True)
    assert turn(table) == 1


def test_a_typed_pool_needs_no_sheet_and_a_bystander_spends_no_turn():
    box = Sandbox("torchbearer")
    assert roll(box, "juggling", 2, [4, 1], typed=2).startswith("Failure · Someone's Juggling: 1 against Ob 2")
    assert turn(box) == 0
    box.character()
    assert "A typed pool leaves out +1 Ob for darkness" in roll(box, "scout", 2, [4, 4], typed=2)
    assert box.told.startswith("Success") and turn(box) == 1
    with pytest.raises(Refusal, match="no abilities yet"):
        roll(box, "scout", 2)


def test_every_source_of_dice_is_named(table):
    table.write("points", persona="3")
    table.afflict("sick", "injured", "exhausted")
    roll(table, "fighter", 3, gather=True, gear=1, persona=2, tap_nature=True, trait="bold")
    (contest,) = table.offered("Roll")
    table.play(gathering.lend, contest, 0, by=BEN)
    table.play(gathering.roll, contest, by=ADA, dice=[4] * 11)
    assert (
        "4 Fighter + 1 Wren's help + 1 gear + 2 persona + 4 tapped Nature + 1 Bold - 1 sick - 1 injured"
        " · Ob 3 + 1 exhausted"
    ) in table.told
    sheet = table.sheet()
    assert (sheet.has("persona"), sheet.spent["persona"], sheet.ratings["Fighter"].passes) == (0, 3, 0)


def test_beginners_luck_halves_help_and_gear_but_not_traits(table):
    told = roll(table, "dungeoneer", 2, [4] * 5, gear=2, trait="Bold")
    assert "4 Beginner's Luck (half of 5 Health + 2 gear) + 1 Bold" in told
    assert "2 Beginner's Luck (half of 3 Will)" in roll(table, "Loremaster", 1, [4, 4])


def test_light_raises_the_obstacle(table):
    table.play(coverage.toggle_daylight)
    assert "Ob 1 + 1 darkness" in roll(table, "will", 1, [4, 1, 1], instinct=True)
    assert table.told.startswith("Failure")
    with pytest.raises(Refusal, match="Scholar cannot be tested in darkness"):
        roll(table, "scholar", 1, by=BEN)
    table.play(lights.light, "candle", by=ADA)
    assert "Ob 1 + 1 dim light" in roll(table, "scholar", 1, [4, 4], by=BEN)
    assert "against Ob 1," in roll(table, "will", 1, [4, 1, 1])


@pytest.mark.parametrize(
    ("held", "ability", "obstacle", "options", "words"),
    [
        ([], "fighter", 1, {"persona": 1}, "takes 1 persona, and Brand has none"),
        ([], "fighter", 1, {"persona": 4}, "from 0 to 3"),
        ([], "fighter", 1, {"tap_nature": True}, "takes 1 persona"),
        ([], "fighter", 1, {"typed": 101}, "from 1 to 100"),
        ([], "fighter", 1, {"typed": 100, "gear": 1}, "the limit is 100"),
        ([], "fighter", -1, {}, "from 0 to 100"),
        ([], "figther", 1, {}, "Did you mean Fighter"),
        ([], "fighter", 1, {"trait": "Meek"}, "no trait called"),
        ([], "fighter", 1, {"trait_use": "against"}, "Say which trait"),
        ([], "fighter", 1, {"trait": "Bold", "trait_use": "for-foe"}, "Only in a versus test"),
        (["angry"], "fighter", 1, {"trait": "Bold"}, "no help from traits"),
        (["afraid"], "cook", 1, {}, "cannot use Beginner's Luck"),
        (["dead"], "fighter", 1, {}, "is dead"),
    ],
)
def test_what_the_rules_forbid_is_refused(table, held, ability, obstacle, options, words):
    table.afflict(*held)
    with pytest.raises(Refusal, match=words):
        roll(table, ability, obstacle, **options)


def test_traits_by_level_and_against_oneself(table):
    roll(table, "will", 1, [4] * 4, trait="Bold", instinct=True)
    with pytest.raises(Refusal, match="helps 1 time a night"):
        roll(table, "will", 1, trait="Bold")
    assert "3 against Ob 2, margin 1" in roll(table, "will", 2, [4, 4, 1], trait="Grim", instinct=True)
    assert "1 against Ob 2" in roll(table, "will", 2, [4, 1, 1], trait="Grim", instinct=True)
    assert "earns 1 check" in roll(table, "will", 1, [4, 4], trait="Bold", trait_use="against")
    table.play(
        attempts.versus,
        "will",
        "1",
        Approach(boosts=Boosts(trait="Bold", trait_use="for-foe")),
        by=ADA,
        dice=[1, 1, 1, 4, 4, 4],
    )
    assert "1 dice + 2 from Bold" in table.told
    assert table.sheet().has("checks") == 3


def test_who_may_help(table):
    roll(table, "fighter", 1, gather=True)
    (contest,) = table.offered("Roll")
    with pytest.raises(Refusal, match="the one who rolls"):
        table.play(gathering.lend, contest, 0, by=ADA)
    with pytest.raises(Refusal, match="That roll is for Brand"):
        table.play(gathering.roll, contest, by=BEN)
    table.play(gathering.lend, contest, 0, None, "Rat-wise", by=BEN)
    with pytest.raises(Refusal, match="lent a die already"):
        table.play(gathering.lend, contest, 0, by=BEN)
    table.play(gathering.roll, contest, by=ADA, dice=[4] * 5)
    assert table.sheet("Wren").wises["Rat-wise"] == ["pass"]
    table.afflict("afraid", name="Wren")
    roll(table, "fighter", 1, gather=True)
    with pytest.raises(Refusal, match="the afraid cannot help"):
        table.play(gathering.lend, *table.offered("Roll"), 0, by=BEN)


def test_fate_opens_sixes_and_new_sixes_and_the_test_is_marked_once(table):
    table.write("points", fate="2")
    assert roll(table, "fighter", 4, [6, 6, 1, 1]).startswith("Failure")
    sixes = table.offered("Open sixes (1 fate)")
    table.play(retries.retry, *sixes, by=ADA, dice=[6, 2, 4])
    assert table.told.startswith(
        "Success · Brand's Fighter: 4 against Ob 4, margin 0\n4d6 (6, 6, 1, 1), then (6, 2, 4)"
    )
    fighter = table.sheet().ratings["Fighter"]
    assert (fighter.passes, fighter.fails, table.sheet().has("fate"), turn(table)) == (1, 0, 1, 1)
    with pytest.raises(Refusal, match="once a test"):
        table.play(retries.retry, *sixes, by=ADA)


def test_endless_sixes_stop(table):
    table.write("points", fate="1")
    roll(table, "will", 9, [6] * 3)
    table.play(retries.retry, *table.offered("Open sixes (1 fate)"), by=ADA, dice=[6] * 297)
    assert "300 against Ob 9" in table.told


def test_a_wise_rerolls_one_die_or_all_but_none_twice(table):
    table.write("points", fate="1", persona="1")
    roll(table, "fighter", 3, [5, 1, 2, 3])
    stale = table.offered("Accept")
    table.play(retries.retry, *table.offered("Wise: reroll one (1 fate)"), by=ADA, dice=[2])
    rest = table.offered("Wise: reroll all (1 persona)")
    with pytest.raises(Refusal, match="dice have changed"):
        table.play(retries.accept, *stale, by=ADA)
    table.play(retries.retry, *rest, by=ADA, dice=[4, 4])
    assert table.told.startswith("Success · Brand's Fighter: 3")
    assert table.sheet().wises == {"Orc-wise": ["fate", "persona"]}


def test_an_open_failure_stands_when_its_character_tests_again(table):
    table.write("points", fate="1")
    roll(table, "fighter", 3, [6, 1, 1, 1])
    sixes = table.offered("Open sixes (1 fate)")
    assert roll(table, "will", 1, [4, 4, 4]).startswith("Success · Brand's Will")
    assert table.sheet().ratings["Fighter"].fails == 1
    with pytest.raises(Refusal, match="that test is over"):
        table.play(retries.retry, *sixes, by=ADA)


@pytest.mark.parametrize(
    ("ability", "options", "faces", "nature"),
    [
        ("will", {"tap_nature": True}, [4] * 7, (4, 4)),
        ("will", {"tap_nature": True, "outside_nature": True}, [4] * 7, (3, 4)),
        ("will", {"tap_nature": True}, [4, 4] + [1] * 5, (2, 4)),
        ("will", {"tap_nature": True}, [1] * 7, (3, 3)),
        ("nature", {}, [4, 1, 1, 1], (4, 4)),
        ("nature", {"outside_nature": True}, [4, 1, 1, 1], (1, 4)),
    ],
)
def test_the_tax_on_nature(table, ability, options, faces, nature):
    table.write("points", persona=str(int("tap_nature" in options)))
    roll(table, ability, 4, faces, **options)
    assert (table.sheet().rating("Nature"), table.sheet().ratings["Nature"].value) == nature


@pytest.mark.parametrize(
    ("ability", "size", "breaker", "outcome"),
    [
        (
            "fighter",
            4,
            [4, 4, 4, 1, 1, 4, 1],
            "Success · Brand's tiebreaker: 3 against 1, margin 2\nBrand's Health: 5d6",
        ),
        ("will", 3, [4, 1, 1, 1, 4, 1], "Failure · Brand's tiebreaker: 1 against 1, margin 1\nBrand's Nature: 4d6"),
    ],
)
def test_a_tie_is_broken_by_another_roll(table, ability, size, breaker, outcome):
    table.play(attempts.versus, ability, "2d6", by=ADA, dice=[4] + [1] * size + [4])
    assert table.told.startswith("Tie")
    table.play(retries.break_tie, *table.offered("Roll a tiebreaker"), by=ADA, dice=breaker)
    assert table.told.startswith(outcome)
    assert turn(table) == 1


def test_a_tie_is_conceded_for_checks_or_won_by_a_third_level_trait(table):
    table.play(attempts.versus, "will", "1", by=ADA, dice=[4, 1, 1, 4])
    table.play(retries.concede, *table.offered("Concede by a trait, for 2 checks"), "Bold", by=ADA)
    assert (table.sheet().has("checks"), table.sheet().ratings["Will"].fails) == (2, 1)
    table.play(attempts.versus, "will", "1", Approach(boosts=Boosts(trait="Grim")), by=ADA, dice=[4, 1, 1, 4])
    assert table.told.startswith("Success · Brand's Will: 2 against 1, margin 1")


def test_between_characters_the_dice_wait_for_both(table):
    table.play(attempts.versus, "fighter", "wren", None, "scout", by=ADA)
    (contest,) = table.offered("Roll")
    table.play(gathering.roll, contest, by=ADA)
    assert "when Wren taps Roll" in table.told
    table.play(gathering.roll, contest, by=BEN, dice=[4, 1, 1, 1, 4, 4, 4])
    assert table.told.startswith("Failure · Brand's Fighter: 1 against 3, margin 2")
    assert (table.sheet().ratings["Fighter"].fails, table.sheet("Wren").ratings["Scout"].passes) == (1, 1)


def test_a_helper_who_retires_takes_the_die_away(table):
    roll(table, "will", 1, gather=True)
    (contest,) = table.offered("Roll")
    gone = table.who("Wren").id
    table.play(gathering.lend, contest, 0, by=BEN)
    table.play(editing.retire, None, by=BEN)
    table.play(gathering.roll, contest, by=ADA, dice=[4] * 3)
    assert f"torchbearer-sheet/{gone}" not in table.state.parts


@pytest.mark.parametrize(("factors", "edge", "their_edge"), [*product((0, 1, 2), (0, 1), (0, 1))])
def test_the_chances_match_a_count_of_every_roll(factors, edge, their_edge):
    own = Pool(name="A", ability="", tally=Tally(size=4, factors=["dark"] * factors, edges=[(edge, "")]))
    other = Pool(name="B", ability="", tally=Tally(size=3, edges=[(their_edge, "")]))
    versus, alone = Contest(id=1, pools=[own, other], versus=True), Contest(id=2, pools=[own])
    wins = ties = passes = 0
    for faces in product((3, 4), repeat=7):
        own.faces, other.faces = list(faces[:4]), list(faces[4:])
        wins, ties, passes = wins + versus.passed(own), ties + versus.tied, passes + alone.passed(own)
    assert chances.to_win_and_tie(own, other) == (Fraction(wins, 128), Fraction(ties, 128))
    assert chances.to_pass(own) == Fraction(passes, 128)
