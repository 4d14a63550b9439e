import pytest

from rules.core import nouns

PAIRS = (
    "knife/knives, staff/staves, staff/staffs, ox/oxen, tooth/teeth, axe/axes, lens/lenses, valkyrie/valkyries,"
    " harpy/harpies, man-at-arms/men at arms, medusa/medusae, pegasus/pegasi, cyclops/cyclopes, arrow +1/arrows +1"
)


@pytest.mark.parametrize("pair", PAIRS.split(", "))
def test_a_singular_and_its_plural_find_each_other(pair):
    one, many = pair.split("/")
    assert nouns.lookup(one, {many: 1}) == nouns.lookup(many, {one: 1}) == 1


@pytest.mark.parametrize(("one", "other"), [("cap", "capes"), ("arrow +1", "arrows -1"), ("orc", "orc chief")])
def test_other_names_stay_apart(one, other):
    assert nouns.lookup(one, {other: 1}) is None


@pytest.mark.parametrize("phrase", ["an elf", "a dwarf", "a unicorn", "an undead knight", "an Heir"])
def test_the_article_goes_by_sound(phrase):
    assert nouns.with_article(phrase.partition(" ")[2]) == phrase
