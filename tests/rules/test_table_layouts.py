"""Tables as pages, notes and spreadsheets really lay them out."""

from datetime import date

import pytest

from rules.core.refusal import Refusal
from tests.rules.test_table_reading import brief, foundry, read
from tests.support.workbooks import xlsx

ROWS = [[1, "Oar"], [2, "Wet hat"], [3, "Eel"], [4, "Jug"]]
FINDS = {
    "a page in two columns": "d4 Find d4 Find\n1 Oar 3 Eel\n2 Wet hat 4 Jug",
    "two entries on each line": "1 Oar 2 Wet hat\n3 Eel 4 Jug",
    "a line break lost": "d4 Find\n1 Oar\n2 Wet\nhat 3 Eel\n4 Jug",
    "all on one line": "Finds\n1. Oar, 2. Wet hat, 3. Eel, 4. Jug",
    "the numbers and then the entries": "d4 Find\n1\n2\n3\n4\nOar\nWet hat\nEel\nJug",
    "tabs, with a wrapped line": "1\tOar\n2\tWet\nhat\n3\tEel\n4\tJug",
    "hyphens": "1-Oar\n2-Wet hat\n3-Eel\n4-Jug",
    "no space": "1Oar\n2Wet hat\n3Eel\n4Jug",
    "number signs": "#1 Oar\n#2 Wet hat\n#3 Eel\n#4 Jug",
    "an underlined title": "Finds\n=====\nOar\nWet hat\nEel\nJug",
    "comments": "// mine\nOar\nWet hat\n// new\nEel\nJug",
    "a grid read across": "| | | | |\n|-|-|-|-|\n|**1**|Oar|**2**|Wet hat|\n|**3**|Eel|**4**|Jug|",
    "numbers in the cells": "|1. Oar|3. Eel|\n|-|-|\n|2. Wet hat|4. Jug|",
    "double spaced": "Roll.\n\n|d4|Find|\n\n|-|-|\n\n|1|Oar|\n\n|2|Wet hat|\n\n|3|Eel|\n\n|4|Jug|",
    "after a plugin's block": "```fight\n- 2: Orc\n```\n\n|d4|Find|\n|-|-|\n|1|Oar|\n|2|Wet hat|\n|3|Eel|\n|4|Jug|",
    "in two parts": "# One\n|d4|Find|\n|-|-|\n|1|Oar|\n|2|Wet hat|\n|3|Eel|\n\n# Two\n|d4|Find|\n|-|-|\n|4|Jug|",
    "a jotting to the side": xlsx(A=[*ROWS, ["", "", "", "", "", "buy dice"]]),
}


@pytest.mark.parametrize("form", FINDS)
def test_every_layout_of_one_list_reads_the_same(form):
    assert list(map(brief, read(FINDS[form]))) == ["d4: 1 Oar; 2 Wet hat; 3 Eel; 4 Jug"]


CASES = {
    "numbers that only look like a column": ("1 Pay 3 gp\n2 Pay 4 gp", "d2: 1 Pay 3 gp; 2 Pay 4 gp"),
    "hyphens in words": ("10-Foot pole\n2-Handed axe\nOar", "d3: 1 10-Foot pole; 2 2-Handed axe; 3 Oar"),
    "rules between entries": ("Oar\n---\nEel\n---\nJug", "d3: 1 Oar; 2 Eel; 3 Jug"),
    "a few sentences": ("It sank. Ask Jo.\n\nRun.\n\nHide.", "d3: 1 It sank. Ask Jo.; 2 Run.; 3 Hide."),
    "one cell on each row": ("Oar\n;Eel;\n;Jug", "d3: 1 Oar/; 2 /Eel; 3 /Jug"),
    "a full die": ("d2 Harm\n1 Lose 3 HP\n2 Lose 4 HP", "d2: 1 Lose 3 HP; 2 Lose 4 HP"),
    "ranges in two columns": ("01-10 A   51-90 C\n11-50 B   91-00 D", "d100: 1–10 A; 11–50 B; 51–90 C; 91–100 D"),
    "columns of spaces": ("d2  Foe       No.\n1   Mud men   2d4\n2   Eels      1d6", "d2: 1 Mud men/2d4; 2 Eels/1d6"),
    "a column called range": ("ref;name;range\n1;Bite;0\n2;Spit;2\n3;Claw;0", "d3: 1 Bite/0; 2 Spit/2; 3 Claw/0"),
    "what gear weighs": ("Name,Cost,Weight\nOar,1,10\nJug,5,2", "d2: 1 Oar/1/10; 2 Jug/5/2"),
    "chances after": ("Eels (75%)\nPike (25%)", "d100: 1–75 Eels; 76–100 Pike"),
    "chances before": ("75% Eels\n25% Pike", "d100: 1–75 Eels; 76–100 Pike"),
    "chances that are not shares": ("20% off\n50% off", "d2: 1 20% off; 2 50% off"),
    "ranges in per cent": ("d%,R\n01%-50%,A\n51%-100%,B", "d100: 1–50 A; 51–100 B"),
    "00 to 99": ("d100,R\n00-49,A\n50-99,B", "d100-1: 0–49 A; 50–99 B"),
    "00 first": ("00 A\n01 B\n02-98 C\n99 D", "d100: 1 B; 2–98 C; 99 D; 100 A"),
    "a bar left unescaped": ("|d2|R|\n|-|-|\n|1|{red|blue} ink|\n|2|B||", "d2: 1 {red|blue} ink; 2 B"),
    "a list in a list": ("- Arms\n  - Axe\n  - Bow\n- Food", "d2: 1 Arms: Axe; Bow; 2 Food"),
    "rumours with no numbers": ("Run. Now.\n\nB.\n\nC.\n\nD.", "d4: 1 Run. Now.; 2 B.; 3 C.; 4 D."),
    "roll20 typed by hand": ("!import-table-item --T --Run!--2 --", "d2: 1–2 Run!"),
    "roll20 twice over": ("!import-table --T --show\n!import-table-item --T --A --1 --\n" * 2, "d1: 1 A"),
    "foundry drawing them all": (
        foundry({"range": [1, 6], "text": "A"}, {"range": [1, 6], "text": '<a title="1>0">B</a>'}, formula="1d6"),
        "d6: 1–6 A; 1–6 B",
    ),
    "a merged entry": (xlsx("B1:B2", A=[[1, "Oar"], [2, ""], [3, "Eel"]]), "d3: 1 Oar; 2 Oar; 3 Eel"),
    "a merged row": (xlsx("B1:B2", A=[[1, "Oar", "old"], ["", "", "wet"], [2, "Eel"]]), "d2: 1 Oar/old wet; 2 Eel/"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_die_and_the_entries(case):
    text, expected = CASES[case]
    (table,) = read(text)
    assert brief(table) == expected


@pytest.mark.parametrize("between", ["-", ",", ".", ", "])
def test_a_d66_written_a_die_at_a_time(between):
    faces = [(tens, units) for tens in range(1, 7) for units in range(1, 7)]
    (table,) = read("\n".join(f"{tens}{between}{units} e{tens}{units}" for tens, units in faces))
    assert brief(table) == "d66: " + "; ".join(f"{tens}{units} e{tens}{units}" for tens, units in faces)


def test_a_row_of_ranges_for_each_case():
    tables = read("**Sky**\n\n|Season|Rain|Fog|Sun|\n|-|-|-|-|\n|Wet|1-4|5|6|\n|Dry|—|1|2-6|")
    assert [(table.name, brief(table)) for table in tables] == [
        ("Sky: Wet", "d6: 1–4 Rain; 5 Fog; 6 Sun"),
        ("Sky: Dry", "d6: 1 Fog; 2–6 Sun"),
    ]


def test_tables_that_stay_apart_and_their_names():
    def names(text):
        return [table.name for table in read(text)]

    grid = "|Roll|R|\n|-|-|\n|1|A|\n|2|B|\n\n"
    assert names("Sea\nStep|Is\n1|A\n2|B\nSky\nStep|Is\n1|C\n2|D") == ["Sea", "Sky"]
    assert names("# Ten\n|Roll|R|\n|-|-|\n|1-10|A|\n\n# Long\n|Roll|R|\n|-|-|\n|11-66|B|") == ["Ten", "Long"]
    assert names(f"## Elf\n\n**Roots**\n\n{grid}## Orc\n\n**Roots**\n\n{grid}") == ["Elf: Roots", "Orc: Roots"]
    assert names(f"# Troll\n\n**Troll lairs**\n\n{grid}") == ["Troll lairs"]


def test_a_date_among_the_entries_is_pointed_out():
    (table,) = read(xlsx(A=[["d1", "Foe", "No."], [1, "Eels", date(2024, 1, 6)]]))
    assert table.notes == ["Row 2 has the date “2024-01-06”. A spreadsheet makes one of a range such as 1-6."]


REFUSED = {
    "paragraphs": (
        "Week two\n\nWe rowed out. It rained.\n\nJo fell. So did I.\n\nWe left. It was late.\n\nBye.",
        "prose",
    ),
    "headed paragraphs": ("# Setting\n\nIt is a marsh. Few come back.\n\n## Tone\n\nGrim.\n\nWet.", "prose"),
    "wrapped lines": (
        "Terms\n\nAnyone who finds this book in the marsh may keep it for as long\nas they like.",
        "prose",
    ),
    "a formula with no value": (xlsx(A=[[1, "A"], [b'<c r="A2"><f>A1+1</f><v/></c>', "B"]]), "formula in cell A2"),
    "a far cell": (xlsx(A=[[1, "A"], [b'<c r="GR30000"><v>1</v></c>']]), "row 30,000 and column 200"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    text, cause = REFUSED[case]
    with pytest.raises(Refusal, match=cause):
        read(text)
