import pytest

from rules.core.refusal import Refusal
from rules.importers.matrices import read_file, read_typed

ROWS = {1: (14, 15, 13, 16, 14), 3: (13, 14, 12, 15, 13)}
CSV = "level,poison,wand,petrify,breath,spell\n1,14,15,13,16,14\n3,13,14,12,15,13\n"


@pytest.mark.parametrize(
    "typed",
    [
        "1: 14 15 13 16 14; 3: 13 14 12 15 13",
        "Level 1: 14/15/13/16/14\nLevel 3: 13/14/12/15/13",
        "1 14 15 13 16 14 3 13 14 12 15 13",
        "1;14;15;13;16;14\n3;13;14;12;15;13",
        "1st, +6, +5, +7, +4, +6\n\n3rd, +7, +6, +8, +5, +7",
        "```\nLevel Pois Wand Petr Brea Spel\n    1   14   15   13   16   14\n    3   13   14   12   15   13\n```",
        CSV,
    ],
)
def test_typed_rows(typed):
    assert [given.rows for given in read_typed(typed)] == [ROWS]


@pytest.mark.parametrize(
    "data",
    [
        CSV.encode(),
        CSV.upper().replace(",", ";").replace("\n", "\r\n\r\n").encode("utf-16"),
        ("Thief saves, 2011\n\n" + CSV + "Lower is better\n").encode(),
        ("Saves against poison, wands and spells\n" + CSV + "Total,27,29,25,31,27").encode(),
        b"class,level,poison,wand,petrify,breath,spell\nThief,1,14,15,13,16,14\n,3,13,14,12,15,13",
        b"class,level,poison,wand,petrify,breath,spell\nThief.,1,14,15,13,16,14\nTHIEF,3,13,14,12,15,13",
        CSV.partition("\n")[2].encode(),
        CSV.replace(",", " ").encode(),
        b",1,14,15,13,16,14\n,3,13,14,12,15,13",
        b"XP,Lvl,Dragon Breath,Death Ray,Paralysis,Magic Wands,Spells\n0,1,16,14,13,15,14\n2400,3,15,13,12,14,13",
        b"Level,D,W,P,B,S\n1.0,14.0,15,13,16,14\n3,13,14,12,15,13+",
        b"Level,1,3\nPoison,14,13\nWand,15,14\nPetrify,13,12\nBreath,16,15\nSpell,14,13",
        b"Save\t1\t3\nPoison\t14\t13\nWand\t15\t14\nPetrify\t13\t12\nBreath\t16\t15\nSpell\t14\t13",
        b"level,poison,wand,petrify,breath,spell\n1,6,5,7,4,6\n3,7,6,8,5,7",
        b"# T\n\n|Level|Poison|Wand|Petrify|Breath|Spell|\n|-|-|-|-|-|-|\n|**1**|14|15|13|16|14|\n|3|13|14|12|15|13|",
    ],
)
def test_files_as_people_save_them(data):
    assert [given.rows for given in read_file(data)] == [ROWS]


def test_a_band_gives_every_level_in_it():
    (given,) = read_typed("1 – 2: 14 15 13 16 14\n17+ 6 7 5 8 6")
    assert list(given.rows) == [1, 2, 17, 18, 19]


def test_a_class_column_divides_a_file():
    found = read_file(b"class,level,poison,wand,petrify,breath,spell\nMonk,1,14,15,13,16,14\nBard,1,13,14,12,15,13")
    assert [(given.labels, given.rows[1]) for given in found] == [(("monk",), ROWS[1]), (("bard",), ROWS[3])]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CSV.replace("3,13,14,", "3,13,"), "too few numbers in row 3"),
        (CSV.replace("15,13\n", "15,13,9\n"), "too many numbers in row 3"),
        (CSV.replace("13,14,12", "13,l4,12"), "wand is “l4”"),
        (CSV.replace("13,14,12", "13,,12"), "wand is “”"),
        (CSV.replace("\n3,", "\n1,"), "Level 1 comes again in row 3"),
        (CSV.replace("\n3,", "\n2024-03-04,"), "is a date"),
        (CSV.replace("\n3,", "\n4-Mar,"), "is a date"),
        (CSV.replace("\n3,", "\n5-3,"), "can't read the level in row 3"),
        (CSV.replace("\n3,", "\n99,"), "from 0 to 36"),
        (CSV.replace("wand", "luck"), "no column for wand"),
        ("poison,wand,petrify,breath,spell\n14,15,13,16,14", "no column for the level"),
        ("a shopping list", "no saves"),
        (CSV * 700, "limit is 2,000 rows"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_file_that_is_unclear_is_refused_with_the_cause(text, words):
    with pytest.raises(Refusal, match=words):
        read_file(text.encode())
