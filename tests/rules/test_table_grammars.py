"""Tables from generators: Perchance, Hex Describe, Tracery and plain objects of lists."""

import json
import random
from contextlib import suppress

import pytest

from rules.core.refusal import Refusal
from rules.importers.tables.formats import read_file

PERCHANCE = """// A tavern
title = Tavern names
fontSize = 200
description
  {import:footer}

sign
  The [colour.titleCase] [b = beast.selectOne]^3
  {Old|New} [b] and {2-7} kegs // rare

colour
\tred
\tgreen^0.5
beast
  bird
    owl
  hog
$output = [sign]
"""
HEX_DESCRIBE = """# Marsh
;marsh
5,The *[name for marsh]* holds [2d6x10] [eels|frogs].<p>[here reed as plant]
1,More [same plant], and [ghosts].

;name for marsh
1,Sump
;reed
1,[tall [colour]|short] reeds
;colour
1,grey
"""
TRACERY = {
    "name": ["Ulf", "Ida"],
    "origin": "#[hero:#name#]deed#",
    "deed": ["#hero.capitalize# slew #foe.a#"],
    "foe": ["wolf"],
}


def read(text, filename="lists.txt"):
    tables = read_file(text.encode(), filename)
    entries = {one.name: [(entry.high - entry.low + 1, *entry.cells) for entry in one.table.entries] for one in tables}
    return entries, " ".join(note for one in tables for note in one.notes)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_perchance_gives_its_lists_and_not_its_settings(ending):
    assert read(PERCHANCE.replace("\n", ending))[0] == {
        "sign": [(3, "The [[colour]] [[beast]]"), (1, "[[one of: Old | New]] [[beast]] and [[1d6+1]] kegs")],
        "colour": [(2, "red"), (1, "green")],
        "beast": [(1, "[[beast.bird]]"), (1, "hog")],
        "beast.bird": [(1, "owl")],
    }


def test_hex_describe_keeps_weights_and_says_what_it_cannot_do():
    tables, notes = read(HEX_DESCRIBE)
    assert tables["marsh"] == [
        (5, "The [[name for marsh]] holds [[2d6x10]] [[one of: eels | frogs]]. [[reed]]"),
        (1, "More [[reed]], and [[ghosts]]."),
    ]
    assert tables["reed"] == [(1, "[[marsh, choice 4]] reeds")]
    assert tables["marsh, choice 4"] == [(1, "tall [[colour]]"), (1, "short")]
    assert "rolled afresh" in notes and "not in the file: “ghosts”" in notes


def test_tracery_starts_from_its_origin():
    tables, _notes = read(json.dumps(TRACERY), "grammar.json")
    assert list(tables) == ["origin", "name", "deed", "foe"]
    assert (tables["origin"], tables["deed"]) == ([(1, "[[deed]]")], [(1, "[[name]] slew a [[foe]]")])


def test_an_object_of_lists_is_a_table_for_each_and_other_json_is_refused():
    tables, notes = read(json.dumps({"version": "2", "hair": ["bald", "#1 cut"], "face": {"nose": ["long"]}}), "a.json")
    assert tables == {"hair": [(1, "bald"), (1, "#1 cut")], "face nose": [(1, "long")]} and "“version”" in notes
    with pytest.raises(Refusal, match="no roll table"):
        read(json.dumps({"rects": [{"x": 1}], "doors": [{"x": 2}], "tags": ["cave"], "size": 3}), "map.json")


@pytest.mark.parametrize("line", ["|{}|", "{}"])
def test_a_header_that_comes_again_gives_more_columns(line):
    rows = [
        "d2|Hills|City|Desert",
        "1|Ogre|Thief|Camel",
        "2|Wolf|Guard|Djinni",
        "d2|Jungle|Lake",
        "1|Ape|Eel",
        "2|Boa|Nixie",
    ]
    rows[1:1] = ["-|-|-|-"] if "|" in line else []
    text = "\n".join(map(line.format, rows))
    (imported,) = read_file(
        (text if "|" in line else text.replace("|", ",")).encode(), "a.md" if "|" in line else "a.csv"
    )
    assert imported.table.columns == ("Hills", "City", "Desert", "Jungle", "Lake")
    assert imported.table.entries[0].cells == ("Ogre", "Thief", "Camel", "Ape", "Eel")


@pytest.mark.parametrize("sample", [PERCHANCE, HEX_DESCRIBE, json.dumps(TRACERY)])
def test_a_mangled_file_is_read_or_refused(sample):
    seeded, read_at_all = random.Random(1), 0
    for _ in range(150):
        text = list(sample)
        for _ in range(4):
            text[seeded.randrange(len(text))] = seeded.choice([*"[]{}|^#;,\n\t=.$\\", "", "[" * 500, "0"])
        with suppress(Refusal):
            read_at_all += bool(read_file("".join(text).encode(), "lists.txt"))
    assert read_at_all
