import random
from itertools import combinations, combinations_with_replacement, product

import pytest

from rules.characters.classes import class_at
from rules.characters.matrices import CATEGORIES, LEVEL_ZERO, Matrix, sources
from rules.core.refusal import Refusal
from rules.saves.designer.budget import Budget, budget_of
from rules.saves.designer.checker import first_breach
from rules.saves.designer.designing import Request, design
from rules.saves.designer.fit import LEVELS, ODD_LEVELS, closest_design, closest_rows, distance, rows_of
from rules.saves.designer.given import Given, as_label
from rules.saves.designer.terms import METHODS, even_design, terms_for
from rules.saves.rolls import Save, roll_save
from tests.support.sandbox import ADA, Sandbox

FAVORED = {"fighter": "breath", "cleric": "poison", "thief": "petrify", "magic-user": "spell"}


def usual_terms(method, kind, bonus=0):
    return terms_for(method, FAVORED[kind], fighter=kind == "fighter", bonus=bonus)


def published(source, kind, levels=ODD_LEVELS):
    return rows_of(Matrix("", sources()[source].classes[kind]), levels)


def as_matrix(saves):
    return Matrix("", saves.bands())


def saves_of(sandbox, key):
    return class_at(sandbox.game(), key).saves


@pytest.mark.parametrize(("method", "kind"), list(product(METHODS, FAVORED)))
def test_a_published_matrix_passes_with_only_its_favoured_save_said(method, kind):
    assert first_breach(usual_terms(method, kind), published(method, kind, LEVELS)) is None
    sandbox = Sandbox()
    sandbox.play(design, Request("Copy", FAVORED[kind], given=[Given(rows=published(method, kind))]))
    saves = saves_of(sandbox, "copy")
    assert (saves.method, saves.fighter) == (method, kind == "fighter")
    assert rows_of(as_matrix(saves), ODD_LEVELS) == published(method, kind)
    assert first_breach(saves, rows_of(as_matrix(saves))) is None


@pytest.mark.parametrize(
    ("kind", "bonus", "least"),
    [("fighter", 0, 30), ("cleric", 0, 51), ("thief", 0, 25), ("magic-user", 0, 37), ("cleric", 1, 33)],
)
def test_the_fit_reaches_the_least_distance_from_labyrinth_lord(kind, bonus, least):
    sandbox = Sandbox()
    sandbox.play(design, Request("Copy", FAVORED[kind], like=kind, bonus=bonus))
    assert f"(Labyrinth Lord): distance {least}." in sandbox.told
    fitted = as_matrix(saves_of(sandbox, "copy"))
    assert distance(fitted, published("labyrinth-lord", kind)) == least
    assert first_breach(usual_terms("odd-level", kind, bonus), rows_of(fitted)) is None


def every_matrix(start, gains_by_level):
    """Every run of rows that these choices of columns give, with no target under 2."""
    for choices in product(*gains_by_level):
        row, rows = list(start), {}
        for level, columns in enumerate(choices, 1):
            for column in columns:
                row[column] -= 1
            rows[level] = tuple(row)
        if min(row) >= 2:
            yield rows


SMALL_CASES = {
    "odd-level": (
        budget_of(terms_for("odd-level", "wand"), 2),
        (14, 12, 16, 17, 18),
        [list(combinations_with_replacement(range(5), 5)), [()]],
    ),
    "every-level": (
        budget_of(terms_for("every-level", "poison"), 4),
        LEVEL_ZERO,
        [[(0, *two) for two in combinations(range(1, 5), 2)]] * 4,
    ),
    "near the floor": (
        Budget([(3, 4, 5, 2, 6)] * 5, [0, 2, 0, 3, 2], [0, 1, 2, 3, 4], 3),
        (3, 4, 5, 2, 6),
        [list(combinations_with_replacement(range(5), points)) for points in (2, 0, 3, 2)],
    ),
}


@pytest.mark.parametrize("case", SMALL_CASES)
def test_the_fit_agrees_with_brute_force(case):
    budget, start, gains = SMALL_CASES[case]
    legal, generator = list(every_matrix(start, gains)), random.Random(case)
    for _ in range(12):
        goal = {level: tuple(target - generator.randint(-1, 4) for target in start) for level in legal[0]}
        fitted = closest_rows(budget, goal, {})
        assert fitted in legal
        assert distance(Matrix("", fitted), goal) == min(distance(Matrix("", rows), goal) for rows in legal)


def test_the_checker_agrees_with_brute_force():
    _budget, start, gains = SMALL_CASES["every-level"]
    legal = {rows[2] for rows in every_matrix(start, gains[:2])}
    terms = terms_for("every-level", "poison")
    for spent in product(range(4), repeat=5):
        row = tuple(target - gain for target, gain in zip(start, spent, strict=True))
        assert (first_breach(terms, {2: row}) is None) == (row in legal)


@pytest.mark.parametrize(("method", "fighter", "bonus"), list(product(METHODS, (False, True), (0, 2, 5))))
def test_whatever_the_designer_makes_is_legal(method, fighter, bonus):
    generator = random.Random(f"{method}{fighter}{bonus}")
    terms = terms_for(method, generator.choice(CATEGORIES), fighter=fighter, bonus=bonus)
    wild = {level: tuple(generator.randint(-3, 22) for _ in CATEGORIES) for level in LEVELS}
    for saves in (even_design(terms), closest_design(terms, wild)):
        assert first_breach(terms, rows_of(as_matrix(saves), range(37))) is None


@pytest.mark.parametrize(
    ("method", "favored", "fighter", "first", "last"),
    [
        ("odd-level", "spell", False, (13, 14, 15, 16, 14), (4, 5, 6, 7, 5)),
        ("odd-level", "breath", True, (12, 14, 15, 13, 17), (2, 3, 4, 2, 6)),
        ("every-level", "spell", False, (13, 14, 16, 17, 17), (4, 5, 7, 8, 2)),
        ("every-level", "breath", True, (13, 14, 15, 16, 18), (2, 2, 3, 2, 6)),
    ],
)
def test_with_nothing_to_resemble_the_points_are_spread_evenly(method, favored, fighter, first, last):
    matrix = as_matrix(even_design(terms_for(method, favored, fighter=fighter)))
    assert [matrix.row(level) for level in (0, 1, 19, 36)] == [(14, 15, 16, 17, 18), first, last, last]


@pytest.mark.parametrize(
    ("method", "kind", "level", "row", "words"),
    [
        ("odd-level", "thief", 1, (13, 15, 14, 16, 14), "petrify gains 2, not 3. A favoured save (petrify) gains 3"),
        ("odd-level", "thief", 5, (11, 13, 11, 14, 12), "spends 6 free points since level 3, not 5"),
        ("odd-level", "fighter", 5, (11, 11, 11, 13, 14), "spends 5 free points since level 3, not 6"),
        ("odd-level", "thief", 2, (13, 15, 13, 16, 14), "spends 1 free point, not 0"),
        ("odd-level", "thief", 5, (14, 11, 11, 14, 12), "poison goes from 13 to 14. A save never gets worse"),
        ("odd-level", "cleric", 19, (1, 6, 7, 7, 6), "poison is 1. No target goes under 2"),
        ("odd-level", "thief", 21, (4, 5, 3, 6, 4), "Progress ends at level 19"),
        ("odd-level", "thief", 0, (16, 18, 17, 20, 19), "Every class starts from 14/15/16/17/18"),
        ("every-level", "thief", 1, (12, 15, 15, 17, 18), "poison gains 2. No save gains 2 in one level"),
        ("every-level", "thief", 3, (13, 14, 14, 15, 15), "petrify gains 1 since level 1, not 2"),
        ("every-level", "thief", 1, (13, 15, 15, 16, 17), "spends 3 free points, not 2"),
        ("every-level", "fighter", 1, (14, 14, 15, 16, 17), "A favoured save (breath and poison) gains 1"),
        ("every-level", "cleric", 15, (2, 6, 10, 10, 8), "wand gains 3 since level 13"),
    ],
)
def test_a_breach_names_its_level_and_rule(method, kind, level, row, words):
    breach = str(first_breach(usual_terms(method, kind), published(method, kind) | {level: row}))
    assert breach.startswith(f"Level {level} breaks") and words in breach


def test_a_start_that_cannot_be_finished_is_a_breach():
    breach = first_breach(usual_terms("every-level", "fighter"), {13: (2, 2, 3, 4, 18)})
    assert breach.level == 13 and "too few saves above 2" in breach.fault


def test_a_design_is_played_whatever_the_campaigns_table():
    sandbox = Sandbox(matrix="three-saves")
    sandbox.play(design, Request("Hedge Witch", "wand"))
    sandbox.character("Nan", "hedge witch", level=3)
    assert sandbox.play(roll_save, Save(category="wand"), by=ADA, dice=[10])
    assert not sandbox.play(roll_save, Save(category="wand"), by=ADA, dice=[9])


def test_favouring_breath_does_not_make_a_fighter_but_being_like_one_does():
    sandbox = Sandbox("ezzin")
    sandbox.play(design, Request("Dancer", "breath"))
    sandbox.play(design, Request("Knight", "breath", like="fighter"))
    sandbox.play(design, Request("Saint", "poison", "odd-level", like="OSRIC"))
    assert "closest to Cleric (OSRIC)" in sandbox.told
    assert (saves_of(sandbox, "dancer").favored, saves_of(sandbox, "knight").favored) == (
        ["breath"],
        ["breath", "poison"],
    )


def test_illegal_rows_are_refused_or_fitted():
    sandbox = Sandbox()
    given = [Given(rows=published("labyrinth-lord", "thief"))]
    with pytest.raises(Refusal, match=r"(?s)Level 3 breaks a rule.*distance 25"):
        sandbox.play(design, Request("Rogue", "petrify", given=given))
    sandbox.play(design, Request("Rogue", "petrify", given=given, fit=True))
    assert "closest to the rows given: distance 25" in sandbox.told


def test_one_of_a_files_several_matrices_is_picked_by_its_labels():
    given = [Given(tuple(map(as_label, pair)), published(*pair)) for pair in product(METHODS, FAVORED)]
    sandbox = Sandbox()
    with pytest.raises(Refusal, match="several matrices: odd level thief and every level thief"):
        sandbox.play(design, Request("Rogue", "petrify", like="Thief", given=given))
    sandbox.play(design, Request("Rogue", "petrify", "every-level", like="Thief", given=given))
    assert as_matrix(saves_of(sandbox, "rogue")).row(19) == (6, 6, 2, 8, 6)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"bonus": 6}, "from 0 to 5"),
        ({"method": "odd-level", "second": "wand"}, "Only a fighter favours a second"),
        ({"second": "spell"}, "must differ"),
        ({"like": "theif"}, "Did you mean thief"),
        ({"source": "three-saves"}, "no targets"),
    ],
)
def test_terms_that_make_no_sense_are_refused(options, words):
    with pytest.raises(Refusal, match=words):
        Sandbox().play(design, Request("Rogue", "spell", **options))
