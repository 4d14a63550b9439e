import pytest

from cogs.map.ink.page import lettering
from cogs.ui.lettering import font


@pytest.mark.parametrize("name", ["Château d’Ÿs", "Łódź Ærø Đặng", "Σπήλαιο Ἅιδου", "Підземелля Ёж Ђ"])
def test_accented_latin_greek_and_cyrillic_are_lettered(name):
    assert lettering(name, 40) == name
    missing = bytes(font(20).getmask("忍"))
    assert all(bytes(font(20).getmask(letter)) != missing for letter in name)


def test_what_the_font_lacks_is_left_out():
    assert lettering("忍者 Cafe\u0301 🐉", 40) == "Café"
