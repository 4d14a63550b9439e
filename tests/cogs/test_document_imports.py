"""Monsters, tables and sheets from formatted documents, and from text that is not UTF-8."""

import pytest

from rules.importers.monsters.reading import read_bestiary
from rules.importers.sheets.reading import read_sheets
from rules.importers.tables.formats import read_file, read_text
from tests.support.checks import refused
from tests.support.printed import FORMATS

MONSTERS = [
    "# Fen Cat",
    "It hunts at dusk, and is afraid of nothing that walks.",
    "AC 5 [14], HD 3, Att 2 × claw (1d4), ML high",
    "# Lesser beasts",
    [["Name", "HD", "AC", "Damage"], ["Newt", "1", "12", "1d3"], ["Leech", "2", "11", "1d6"]],
]
TABLES = [
    "# Weather",
    "Roll each morning that the party is out of doors.",
    [["d6", "Sky", "Wind"], ["1-3", "Rain", "Calm"], ["4-5", "Fog", "Gusts"], ["6", "Clear", "Gale"]],
]
SHEET = [
    "# Hild",
    "Level 2 fighter, of the old school and the long road",
    [["Str", "Int", "Wis", "Dex", "Con"], ["13", "9", "10", "12", "14"]],
    "HP 9/11",
    "Gear: sword, 12 gp",
]


@pytest.mark.parametrize("kind", FORMATS)
def test_monsters_are_read_from_every_format(kind):
    reading = read_bestiary(FORMATS[kind](MONSTERS))
    read = {one.monster.name: [blow.damage for blow in one.monster.routine] for one in reading.entries.values()}
    assert read == {"Fen Cat": ["1d4", "1d4"], "Newt": ["1d3"], "Leech": ["1d6"]}
    (warning,) = reading.warnings()
    assert warning.startswith("Page 1 (Fen Cat)" if kind == "pdf" else "Stat block 3 (Fen Cat)")


@pytest.mark.parametrize("kind", FORMATS)
def test_tables_are_read_from_every_format(kind):
    (read,) = read_file(FORMATS[kind](TABLES), f"book.{kind}")
    assert (read.name, read.table.formula, read.table.columns) == ("Weather", "d6", ("Sky", "Wind"))
    assert read.table.entries[1] == (4, 5, ("Fog", "Gusts")) and not read.flaws


@pytest.mark.parametrize("kind", FORMATS)
def test_a_sheet_is_read_from_every_format(kind):
    (sheet,) = read_sheets(FORMATS[kind](SHEET), ["fighter"])
    assert (sheet.name, sheet.level, sheet.max_hp, sheet.coins) == ("Hild", 2, 11, {"gold": 12})
    assert list(sheet.scores.values()) == [13, 9, 10, 12, 14]


def test_a_pasted_html_table_is_read():
    (read,) = read_text("<table><tr><td>1-3</td><td>Rain</td></tr><tr><td>4<td>Fog</table>")
    assert [entry.cells for entry in read.table.entries] == [("Rain",), ("Fog",)]


async def test_each_command_takes_a_document(stage, referee, ada):
    assert (
        "**3 monsters** imported"
        in (await referee("monster import", file=("a.docx", FORMATS["docx"](MONSTERS)))).private
    )
    assert "Weather" in (await referee("tables import", file=("a.pdf", FORMATS["pdf"](TABLES)))).private
    assert "**Hild**, level 2" in (await ada("character import", file=("a.odt", FORMATS["odt"](SHEET)))).public
    await refused(stage, referee("monster import", file=("a.docx", b"PK\x03\x04 torn")), "damaged")


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("monster import", "Name,HD\nГоблин,1"),
        ("monster import", "Гоблин,HD?\n"),
        ("tables import", "d2,Result\n1,Гоблин\n2,Орк"),
        ("character import", "Name,Class,Level,Str,HP\nГоблин,fighter,1,13,6"),
    ],
)
async def test_a_file_that_is_not_utf8_is_said_to_be_so(referee, command, text):
    reply = await referee(command, file=("list.csv", text.encode("cp1251")))
    assert all(words in reply.private for words in ("not UTF-8", "Windows-1252", "Ãîáëèí", "save it as UTF-8"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_raises_no_doubt(encoding):
    assert read_bestiary("Name,HD\nГоблин,½".encode(encoding)).warnings() == []


async def test_a_hex_describe_file_of_two_thousand_tables_loads(referee, dice):
    text = "".join(f";list {at}\n1,[list {at + 1}] or [this|that]\n2,end {at}\n\n" for at in range(2_000))
    assert "**2,000 tables** added" in (await referee("tables import", file=("big.txt", text.encode()))).private
    dice.script(3)
    assert "end 1999" in (await referee("tables roll", name="list 1999")).text


def test_a_list_too_long_for_one_table_is_rolled_in_parts():
    text = ";name\n" + "".join(f"1,Name {at}\n" for at in range(10_100))
    whole, first, second = read_file(text.encode(), "names.txt")
    assert [(low, high, *cells) for low, high, cells in whole.table.entries] == [
        (1, 10_000, "[[name, part 1]]"),
        (10_001, 10_100, "[[name, part 2]]"),
    ]
    assert (len(first.table.entries), len(second.table.entries)) == (10_000, 100)


def test_of_a_books_lists_only_those_with_a_die_are_taken():
    page = ["# Rooms", "1. A cellar", "2. A well", "# Omens (d2)", "1. A crow", "2. A comet"]
    (read,) = read_file(FORMATS["html"](page), "book.html")
    assert read.name == "Omens" and "Left out, naming no die: “Rooms”." in read.notes
