import pytest

from rules.characters.matrices import CATEGORIES, sources
from rules.saves import rolls
from rules.saves.rolls import Save
from tests.support.sandbox import ADA, Sandbox

ROWS = [
    ("labyrinth-lord", "fighter", 0, (14, 15, 16, 17, 18)),
    ("labyrinth-lord", "fighter", 3, (12, 13, 14, 15, 16)),
    ("labyrinth-lord", "fighter", 4, (10, 11, 12, 13, 14)),
    ("labyrinth-lord", "fighter", 36, (3, 3, 4, 4, 6)),
    ("labyrinth-lord", "cleric", 9, (7, 8, 10, 12, 9)),
    ("labyrinth-lord", "thief", 1, (14, 15, 13, 16, 14)),
    ("labyrinth-lord", "magic-user", 6, (11, 11, 11, 14, 12)),
    ("labyrinth-lord", "genie-binder", 1, (13, 13, 13, 16, 14)),
    ("labyrinth-lord", "skeleton", 4, (10, 11, 12, 13, 14)),
    ("osric", "fighter", 0, (16, 18, 17, 20, 19)),
    ("osric", "fighter", 1, (14, 16, 15, 17, 17)),
    ("osric", "cleric", 13, (5, 9, 8, 11, 10)),
    ("osric", "thief", 21, (8, 4, 7, 11, 5)),
    ("osric", "magic-user", 16, (10, 5, 7, 9, 6)),
    ("bx", "fighter", 7, (8, 9, 10, 10, 12)),
    ("bx", "cleric", 9, (6, 7, 9, 11, 9)),
    ("bx", "thief", 1, (13, 14, 13, 16, 15)),
    ("bx", "magic-user", 11, (8, 9, 8, 11, 8)),
    ("bx", "dwarf", 10, (2, 3, 4, 4, 6)),
    ("bx", "elf", 4, (10, 11, 11, 13, 12)),
    ("bx", "halfling", 8, (4, 5, 6, 7, 8)),
    ("odd-level", "fighter", 2, (12, 14, 15, 14, 16)),
    ("odd-level", "cleric", 25, (2, 5, 7, 7, 6)),
    ("every-level", "thief", 3, (13, 14, 13, 16, 15)),
    ("every-level", "magic-user", 2, (13, 13, 15, 17, 16)),
    ("single", "fighter", 0, (18, 18, 18, 18, 18)),
    ("single", "fighter", 1, (14, 14, 14, 14, 14)),
    ("single", "fighter", 20, (4, 4, 4, 4, 4)),
    ("single", "cleric", 1, (13, 15, 13, 15, 15)),
    ("single", "thief", 20, (5, 5, 5, 5, 5)),
    ("single", "magic-user", 3, (13, 13, 13, 13, 11)),
]


def needs(box, face, **options):
    save = Save(**options)
    passes = box.play(rolls.roll_save, save, by=ADA, dice=[face])
    return passes and not box.play(rolls.roll_save, save, by=ADA, dice=[face - 1])


@pytest.mark.parametrize(("matrix", "kind", "level", "targets"), ROWS)
def test_a_category_needs_its_target_whatever_the_scores(matrix, kind, level, targets):
    box = Sandbox(matrix=matrix)
    box.character(kind=kind, level=level, wisdom=18, dexterity=18, constitution=18)
    for category, target in zip(CATEGORIES, targets, strict=True):
        assert needs(box, target, category=category), category
    assert "B/X's rows" not in box.told


@pytest.mark.parametrize("matrix", [key for key in sources() if key != "bx"])
@pytest.mark.parametrize(("kind", "breath"), [("dwarf", 13), ("elf", 15), ("halfling", 13)])
def test_a_missing_class_borrows_from_bx_and_says_so(matrix, kind, breath):
    box = Sandbox(matrix=matrix)
    box.character(kind=kind)
    assert needs(box, breath, category="breath")
    assert f"has no {kind}, so B/X's rows serve" in box.told


@pytest.mark.parametrize(
    ("kind", "fortitude", "reflex", "will"),
    [("fighter", 5, 2, 2), ("cleric", 5, 2, 5), ("thief", 2, 5, 2), ("magic-user", 2, 2, 5)],
)
def test_three_saves_add_a_base_and_an_ability_against_hit_dice(kind, fortitude, reflex, will):
    box = Sandbox(matrix="three-saves", **{"save-level-bonus": "full"})
    box.character(kind=kind, level=7, constitution=13, dexterity=16, wisdom=8)
    adds = {
        "poison": fortitude + 1,
        "petrify": fortitude + 1,
        "breath": reflex + 2,
        "wand": will - 1,
        "spell": will - 1,
    }
    for category, added in adds.items():
        assert needs(box, 14 - added, category=category, hd="4"), category
        assert needs(box, 11 - added, category=category), category
    assert f"+ {will} Will - 1 wisdom, needs 11" in box.told


def test_no_shipped_target_worsens_with_level():
    for source in sources().values():
        for bands in source.classes.values():
            for column in zip(source.level_zero, *bands.values(), strict=True):
                assert list(column) == sorted(column, reverse=True), source.name
