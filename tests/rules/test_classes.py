import pytest

from rules import campaign
from rules.characters import creation, party
from rules.characters.abilities import ABILITIES
from rules.characters.classes import all_classes, class_at, shipped
from rules.characters.matrices import matrix_of, published_matrix
from rules.core.refusal import Refusal
from rules.saves.designer import own_classes
from rules.saves.designer.checker import first_breach
from rules.saves.designer.fit import rows_of
from rules.saves.designer.own_classes import Definition, define
from rules.spells.prepared import slots
from tests.support.sandbox import ADA, BEN, Sandbox

HUMANS = ["Human fighter", "Human magic-user", "Human mixed"]
OPENED = {
    "strength": ["Halflingon monk", "Halflingon assassin", "Pixie illusionist"],
    "intelligence": ["Naga healer", "Naga berserker", "Bugaroo cowboy"],
    "wisdom": ["Andworvian defender", "Andworvian artificer", "Troll juggernaut"],
    "dexterity": ["Cyclops trader", "Cyclops seer", "Treefolk plant druid"],
    "constitution": ["Elfulan bard", "Elfulan shifter", "Fungaloid spore thrower"],
    "charisma": ["Haniver puppet master", "Haniver psion", "Robot exorcist or paladin"],
}


def roll(sandbox, by=ADA, name="Zib", **scores):
    """Scores left out are 12. Gives the labels on offer."""
    totals = [scores.get(ability, 12) for ability in ABILITIES]
    faces = [(total + die) // 3 for total in totals for die in range(3)]
    sandbox.play(creation.roll_scores, None, name, by=by, dice=faces)
    offers = sandbox.events[-1].offers
    return [label for offer in offers for label in [label for _key, label in offer.choices] or [offer.label]]


@pytest.mark.parametrize("ability", ABILITIES)
def test_a_score_opens_each_class_whose_threshold_it_is_at_or_under(ability):
    sandbox = Sandbox("ezzin")
    for score, count in ((9, 0), (8, 1), (6, 1), (5, 2), (4, 2), (3, 3)):
        assert roll(sandbox, **{ability: score}) == HUMANS + OPENED[ability][:count]
        assert all(name in sandbox.public for name in OPENED[ability][:count])


@pytest.mark.parametrize(
    ("second", "best"), [(9, None), (8, "any biped"), (6, "any biped"), (5, "a talking beast"), (3, "a magical beast")]
)
def test_the_second_lowest_score_decides_how_strange_a_creature_may_be(second, best):
    sandbox = Sandbox("ezzin")
    assert ("A creature of my own" in roll(sandbox, strength=3, wisdom=second)) == bool(best)
    assert best is None or f"It may be {best}" in sandbox.public


def test_six_threes_open_all_21_classes_and_classic_peoples_have_none_of_them():
    threes = dict.fromkeys(ABILITIES, 3)
    everything = HUMANS + [name for row in OPENED.values() for name in row]
    assert len(everything) == 21
    assert roll(Sandbox("ezzin"), **threes) == [*everything, "A creature of my own"]
    classic = roll(Sandbox(), **threes)
    assert "Thief" in classic and not {*everything, "A creature of my own"} & set(classic)


def test_each_class_of_ezzin_is_described_and_has_a_legal_matrix_like_no_other():
    classes = all_classes(Sandbox("ezzin").game())
    rows = {key: rows_of(matrix_of(kind, "bx")) for key, kind in classes.items()}
    assert all(kind.about and first_breach(kind.saves, rows[key]) is None for key, kind in classes.items())
    assert len({str(each) for each in rows.values()}) == 21
    for key in ("fighter", "magic-user"):
        assert rows[f"human-{key}"] == rows_of(published_matrix(shipped()[key], "every-level"))


def test_entering_a_character_in_ezzin():
    sandbox = Sandbox("ezzin")
    assert sandbox.character("Al", "Fighter").class_key == "human-fighter"
    assert sandbox.character("Zib", "PIXIE").scores == {"strength": 3}
    with pytest.raises(Refusal, match="needs strength 3 or less"):
        sandbox.character("Big", "pixie", strength=4)
    with pytest.raises(Refusal, match="thief is not played while peoples is ezzin"):
        sandbox.character("Wren", "thief")
    sandbox.play(define, "thief", Definition())
    assert sandbox.character("Wren", "thief").class_key == "thief"


def test_a_change_of_peoples_keeps_old_characters_and_dates_old_buttons():
    sandbox = Sandbox()
    sandbox.character("Wren", "thief")
    roll(sandbox)
    args = sandbox.offered("Thief")
    sandbox.play(campaign.change_setting, "peoples", "ezzin")
    assert party.everyone(sandbox.game())[0].kind(sandbox.game()).name == "thief"
    with pytest.raises(Refusal, match="out of date"):
        sandbox.play(creation.pick_class, *args, by=ADA)


def test_a_class_takes_what_is_unsaid_from_its_base():
    sandbox = Sandbox()
    key = sandbox.play(define, "War Priest", Definition(base="Cleric", hit_die=8))
    kind = class_at(sandbox.game(), key)
    assert (key, kind.hit_die, kind.xp[0], kind.attacks_as) == ("war-priest", 8, 1500, "cleric")
    assert matrix_of(kind, "osric").row(1) == (10, 14, 13, 16, 15)
    priest = sandbox.character("Ulf", "war priest", level=2)
    assert slots(sandbox.game(), priest) == [1]
    sandbox.play(define, "WAR-PRIEST", Definition(favored="spell", casts_as="none"))
    kind = class_at(sandbox.game(), key)
    assert (kind.name, kind.hit_die, matrix_of(kind, "osric").row(1)) == ("War Priest", 8, (13, 14, 15, 16, 14))
    assert slots(sandbox.game(), priest) == []


def test_a_class_that_ships_can_be_changed_and_put_back():
    sandbox = Sandbox("ezzin")
    sandbox.play(define, "troll", Definition(hit_die=12, at_most=5))
    assert "Troll juggernaut" in roll(sandbox, wisdom=5)
    assert shipped()["troll-juggernaut"].hit_die == 10
    sandbox.play(own_classes.remove, "troll")
    assert "Troll juggernaut" not in roll(sandbox, wisdom=5)


def test_outside_ezzin_a_troll_is_the_referees_own():
    sandbox = Sandbox()
    assert sandbox.play(define, "Troll", Definition(hit_die=12)) == "troll"
    assert sandbox.character("Grunk", "troll", wisdom=12).class_key == "troll"


def test_a_class_in_play_cannot_be_removed_and_there_is_a_limit():
    sandbox = Sandbox()
    keys = [sandbox.play(define, f"{'Long ' * 10}{number}", Definition()) for number in range(50)]
    assert len(set(keys)) == 50
    with pytest.raises(Refusal, match="limit is 50"):
        sandbox.play(define, "One more", Definition())
    assert len(roll(sandbox)) == len(all_classes(sandbox.game()))
    sandbox.character("Al", keys[7])
    with pytest.raises(Refusal, match="is the class of Al"):
        sandbox.play(own_classes.remove, keys[7])


@pytest.mark.parametrize(
    ("definition", "words"),
    [
        (Definition(hit_die=0), "from 1 to 100"),
        (Definition(max_level=37), "from 1 to 36"),
        (Definition(at_most=5), "Give needs as well"),
        (Definition(needs="wisdom", at_most=2), "from 3 to 18"),
        (Definition(base="nonesuch"), "no class called"),
    ],
)
def test_a_definition_that_makes_no_sense_is_refused(definition, words):
    with pytest.raises(Refusal, match=words):
        Sandbox().play(define, "Ranger", definition)


@pytest.mark.parametrize(("shown", "second"), [("Ada", "Ada 2"), ("\u202e", "Nameless 2"), ("a" * 80, "a" * 74 + "… ")])
def test_a_rolled_character_always_gets_a_name_that_is_free(shown, second):
    sandbox = Sandbox()
    for user in (ADA, BEN):
        roll(sandbox, by=user, name=shown)
        made = sandbox.play(creation.pick_class, *sandbox.offered("Fighter"), by=user, dice=[4])
    assert made.name == second.strip()
