import itertools
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.refusal import Refusal
from rules.dice import odds
from rules.dice.fairness import Tally
from rules.dice.notation import parse
from rules.dice.roller import roll
from tests.support.dice import ScriptedDice


def rolled(typed, *faces):
    dice = ScriptedDice(*faces)
    results = roll(parse(typed), dice)
    assert not dice.faces
    return [result.total for result in results]


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("d20", [17], 17),
        ("3D6", [1, 2, 3], 6),
        ("2d6 + 1", [3, 4], 8),
        ("1d20 − 1", [10], 9),
        ("1d20–1", [10], 9),
        ("d%", [100], 100),
        ("d100", [57], 57),
        ("(1d4+1)*2", [3], 8),
        ("-3+1d6", [1], -2),
        ("1d6+-2", [5], 3),
        ("3d6x10", [1, 2, 3], 60),
        ("3d6 × 10", [1, 2, 3], 60),
        ("3d6*10", [1, 2, 3], 60),
        ("2d6 x 1,000", [3, 4], 7000),
        ("1d6/2", [5], 2),
        ("(1d6-6)/2", [1], -3),
        ("4d6k3", [1, 4, 5, 6], 15),
        ("4d6kh3", [4, 1, 5, 6], 15),
        ("2d20kl1", [18, 4], 4),
        ("4d6dl1", [6, 5, 4, 1], 15),
        ("1d6!", [6, 6, 2], 14),
        ("2d6r1", [1, 1, 3, 4], 7),
        ("1d6ro1", [1, 1], 1),
        ("d66", [4, 2], 42),
        ("d666", [4, 2, 6], 426),
        ("5d6>=4", [1, 4, 6, 3, 5], 3),
        ("1d20+2>=15", [13], 15),
        ("2d6>=7", [3, 4], 7),
        ("  1d8\u00a0+\u00a01 ", [5], 6),
    ],
)
def test_notation_as_people_type_it(typed, faces, total):
    assert rolled(typed, *faces) == [total]


def test_repeats_are_rolled_apart():
    assert rolled("3#2d6", 1, 2, 3, 4, 5, 6) == [3, 7, 11]


@pytest.mark.parametrize(
    ("typed", "total", "label"),
    [
        ("1d8 sword", 5, "sword"),
        ("1d8 khopesh", 5, "khopesh"),
        ("1d20+2 dodge the dart", 7, "dodge the dart"),
        ("1d8 rapier", 5, "rapier"),
        ("1d8 xorn bite", 5, "xorn bite"),
    ],
)
def test_words_after_the_dice_are_a_label(typed, total, label):
    assert (rolled(typed, 5), parse(typed).label) == ([total], label)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2d1!", "never stop"),
        ("1d2r1!", "never stop"),
        ("1d1r1", "never stop"),
        ("3d0", "sides"),
        ("5000000d6", "1,000"),
        ("0d6", "number of dice"),
        ("4d6k5", "keep from 1 to 4"),
        ("7-in-6", "from 0 to 6"),
        ("", "can't read"),
        ("sword", "can't read"),
        ("1d6+", "can't read"),
        ("2d6 3d6", "can't read"),
        ("(1d6", "can't read"),
        ("1d6/0", "zero"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        roll(parse(typed), lambda _sides: 1)


def test_explosions_count_towards_the_limit_of_dice():
    assert rolled("1d6!", *[6] * 999, 1) == [5995]
    with pytest.raises(Refusal, match="1,000 dice"):
        roll(parse("1d6!"), lambda _sides: 6)


def every_total(typed, *sides):
    throws = itertools.product(*(range(1, size + 1) for size in sides))
    return Counter(rolled(typed, *faces)[0] for faces in throws)


def test_a_d66_has_only_36_values():
    assert sorted(every_total("d66", 6, 6)) == [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


@pytest.mark.parametrize(
    ("typed", "sides", "target"),
    [
        ("3d6", (6, 6, 6), 11),
        ("4d6kh3", (6, 6, 6, 6), 15),
        ("2d20kl1+2", (20, 20), 12),
        ("4d6>=4", (6, 6, 6, 6), 2),
        ("3d6kh2>=5", (6, 6, 6), 1),
        ("1d6*1d4-1d3/2", (6, 4, 3), 7),
        ("d66", (6, 6), 45),
    ],
)
def test_odds_agree_with_every_possible_throw(typed, sides, target):
    totals = every_total(typed, *sides)
    found = odds.odds(parse(typed), target)
    assert found.chance == Fraction(sum(ways for total, ways in totals.items() if total >= target), totals.total())
    assert found.mean == Fraction(sum(total * ways for total, ways in totals.items()), totals.total())
    assert (found.low, found.high, sum(chance for *_, chance in found.bars)) == (min(totals), max(totals), 1)


@pytest.mark.parametrize(("typed", "mean"), [("1000d1", 1000), ("999d2", Fraction(2997, 2)), ("1000d2>=2", 500)])
def test_odds_take_the_most_dice_that_can_be_rolled(typed, mean):
    assert odds.odds(parse(typed)).mean == mean


def test_odds_follow_explosions_and_rerolls():
    assert odds.odds(parse("1d6!"), 13).chance == Fraction(1, 36)
    assert odds.odds(parse("1d6r1")).mean == 4
    assert odds.odds(parse("1d6ro1")).mean == Fraction(47, 12)


@pytest.mark.parametrize("typed", ["1000d1000000", "100d100kh50", "1d1000000*1d1000000"])
def test_odds_that_would_take_too_long_are_refused_before_any_work(typed):
    with pytest.raises(Refusal, match="too long"):
        odds.effort(parse(typed))


def test_fairness_matches_the_chi_squared_table():
    # A chi-squared of 11.2 on 5 degrees of freedom has a tail of 4.76%.
    uneven = Tally(6, dict(enumerate([18, 4, 8, 12, 8, 10], 1)))
    assert uneven.chance_if_fair() == pytest.approx(0.0476, abs=0.002)
    assert Tally(6, {1: 29}).chance_if_fair() is None


_POOLS = st.builds(lambda count, sides: (f"{count}d{sides}", count * sides), st.integers(1, 9), st.integers(1, 20))
_TERMS = st.recursive(
    _POOLS | st.integers(0, 99).map(lambda number: (str(number), number)),
    lambda inner: st.builds(
        lambda left, sign, right, gap: (
            f"({left[0]}{gap}{sign}{gap}{right[0]})",
            left[1] + right[1] if sign == "+" else left[1] - right[1] if sign in "-−" else left[1] * right[1],
        ),
        inner,
        st.sampled_from("+-−*x×"),
        inner,
        st.sampled_from(["", " "]),
    ),
    max_leaves=6,
)


@given(_TERMS, st.booleans())
def test_any_expression_on_its_highest_faces_is_plain_arithmetic(term, capitals):
    typed, highest = term
    assert roll(parse(typed.upper() if capitals else typed), lambda sides: sides)[0].total == highest


@given(st.from_regex(r"[3-9]?d(6|20|66)(k[hl]?1)?([-+x][0-9]{1,4})?", fullmatch=True))
def test_the_usual_rolls_mean_what_the_grammar_makes_of_them(typed):
    # With a label, it goes through the grammar.
    assert parse(typed).body == parse(f"{typed} label").body


@given(st.text("0123456789dD%khlro!<>=#+-*/x(), in", max_size=14) | st.text(max_size=14))
def test_any_text_is_rolled_or_refused(typed):
    with suppress(Refusal):
        assert all(isinstance(result.total, int) for result in roll(parse(typed), lambda sides: (sides + 1) // 2))


@pytest.mark.parametrize(
    "typed",
    [
        *("1d8+2 fire + 1d6", "1d8 sword+1", "1d8 and 1d6", "1d8 and d6", "1d8 sword − 1", "1d8 (+1 sword)"),
        *("3d6 gold x10", "1d6 plus 2", "1d20 attack >= 15", "3d6 drop lowest", "4d6 keep the best 3", "4d6 kh 3"),
        *("2d6 reroll 1s", "1d6 exploding", "1d20 with advantage"),
    ],
)
def test_a_label_never_swallows_part_of_the_roll(typed):
    with pytest.raises(Refusal, match="would not count"):
        parse(typed)


@pytest.mark.parametrize("label", ["at goblin 2", "vs AC 15", "two-handed sword", "keep watch", "hex 12", "advance"])
def test_a_label_may_hold_numbers_and_hyphens(label):
    assert parse(f"1d20 {label}").label == label


@pytest.mark.parametrize(
    ("typed", "mean"),
    [("d6ro<7", Fraction(7, 2)), ("d1ro1", 1), ("2d6ro>0", 7), ("d6ro9", Fraction(7, 2)), ("d6r6!", 3)],
)
def test_odds_take_a_reroll_of_any_faces(typed, mean):
    assert odds.odds(parse(typed)).mean == mean
