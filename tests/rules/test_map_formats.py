import json
import random
from contextlib import suppress

import pytest

from rules.core.refusal import Refusal
from rules.explore.maps.cells import hexes_between, name_of
from rules.explore.maps.layout import Door, Layout
from rules.importers.maps.reading import read_map, read_text
from tests.support.adventures import PRINTED, TEXT_MAPPER, donjon, watabou
from tests.support.maps import dangers_of, foes_of, treasure_of


def test_a_watabou_dungeon_keeps_its_doors_and_the_numbers_of_its_notes():
    draft = read_map(watabou())
    layout = draft.layout
    assert (draft.name, draft.warnings, layout.intro) == ("Hall of the Wax Abbot", (), "The abbot never came down.")
    assert layout.rows[1:] == [
        "######>",
        "#...#...#..",
        "#...+...S..",
        "#...#...",
        "##+###+",
        "#..##...",
        "#..##...",
        "#####...",
        "######@",
    ]
    assert layout.doors == {"E4": Door(kind="locked"), "C6": Door(kind="portcullis", side="north")}
    assert list(layout.key) == ["1", "2", "3", "4", "5"] and "keyhole" in layout.key["1"].notes
    assert (layout.rooms["G4"], layout.rooms[name_of(layout.first_cell)]) == ("1", "2")


def test_json_may_come_in_a_fence():
    assert read_map(b"```json\n" + watabou() + b"\n```\n") == read_map(watabou())


@pytest.mark.parametrize("bleed", [0, 4])
def test_a_donjon_dungeon_is_read_whole_whatever_its_margin(bleed):
    draft = read_map(donjon(bleed))
    layout, room = draft.layout, draft.layout.key["12"]
    assert (draft.name, draft.level, draft.warnings, layout.intro) == ("The Dry Cistern", 2, (), "Walls: Brick")
    assert layout.rows == ["", "#...+...S.", "#...#...#.", "#.#######.", "#<"] and name_of(layout.entrance) == "B5"
    assert layout.doors == {"E2": Door(kind="locked")}
    assert (layout.key["E2"].trap, layout.key["J4"].trap) == ("Fire Trap (2d6 damage)", "Spiked Pit Trap")
    assert (room.foes, room.hoard.coins) == ([("1", "Ogre"), ("4", "Goblin")], {"silver": 400})
    assert room.notes == "A dry well\nUlf: Male Elf, N\nSecret door, east: Behind a shelf"
    assert room.hoard.worth == 5_800
    assert [entry.cells[0] for entry in draft.wandering.entries] == [
        "2 Orc. Looking for a way out",
        "1 Ghoul. With 2 Rat. Asleep",
    ]


def test_text_mappers_words_become_terrain_and_places():
    draft = read_map(TEXT_MAPPER)
    layout = draft.layout
    assert "".join(layout.at(cell) for cell in layout.spots.values()) == "tgmwhsdrr"
    assert {label: place.name for label, place in layout.key.items()} == {"0101": "Thrum", "0202": "Tower"}
    assert "“glimmer”" in draft.warnings[0] and len(draft.warnings) == 1


@pytest.mark.parametrize("first", [-2, 0, 1])
def test_text_mappers_neighbours_stay_neighbours(first):
    hexes = [(x, y) for x in range(first, first + 5) for y in range(1, 6)]
    spots = read_text("\n".join(f"{x}.{y} forest" for x, y in hexes)).layout.spots
    cells = dict(zip(hexes, spots.values(), strict=True))
    for (x, y), cell in cells.items():
        low = 0 if x % 2 else 1
        beside = {(x, y - 1), (x, y + 1), *((x + dx, y + dy + low) for dx in (-1, 1) for dy in (-1, 0))}
        assert {at for at in cells if hexes_between(cell, cells[at]) == 1} == beside & cells.keys()


def test_a_printed_key_gives_rooms_and_what_is_in_them():
    draft = read_map(PRINTED)
    porch, guards, vat = (key := draft.layout.key).values()
    assert (draft.name, draft.kind, list(key), draft.warnings) == ("The Tallow Stair", "key", ["1", "2", "12a"], ())
    assert (porch.title, porch.name, *porch.passages) == (
        "Porch of Liars",
        "",
        "Cold air comes up the steps, smelling of mutton.",
    )
    assert (guards.aloud, foes_of(guards)) == ("", [("4", "Goblin")]) and "2. The vat is trapped." in guards.notes
    assert treasure_of(guards) == ["300 sp", "2 gems (50 gp each)"]
    assert (vat.aloud, vat.passages, len(dangers_of(vat)[0])) == ("A vat bubbles.", ["The wax is alive."], 2)
    assert (draft.wandering.formula, draft.wandering.at(2)[0].cells) == ("d4", ("2 skeletons",))


@pytest.mark.parametrize(
    "heading",
    ["{}. {}\n", "{}) {}. ", "**{}. {}.** ", "**{}.** {}\n", "### {}: {}\n", "Room {} - {}\n", "{} {}\n", "{}\t{}\n"],
)
def test_rooms_may_be_headed_in_any_one_way(heading):
    body = "Damp.\n10 steps lead down.\n\nRoll d4:\n1. Rats\n2. Bats\n3. Mist\n4. Wind\n\n“Drip, drip.”\n\n"
    rooms = {"1": "Porch", "2": "Hall", "2a": "Niche", "3": "Well", "104": "Vault"}
    key = read_text(
        "Rumours\n1. It is wet.\n2. It is dark.\n\n" + "".join(heading.format(*room) + body for room in rooms.items())
    ).layout.key
    assert {label: place.title for label, place in key.items()} == rooms
    assert all(place.passages == ["Drip, drip."] and "4. Wind" in place.notes for place in key.values())


@pytest.mark.parametrize(
    "secret",
    [
        "> **GM:** a mimic",
        "> Mimic: AC 4, HD 7",
        "> A chest.\nIt is a mimic.",
        "> A chest.\n> DM: a mimic",
        "*A mimic.*",
    ],
)
def test_players_hear_only_what_is_marked_for_them(secret):
    place = read_text(f"## 1. The mimic\n{secret}").layout.key["1"]
    assert "mimic" not in f"{place.known_as}{place.aloud}".lower() and "mimic" in place.notes.lower()


@pytest.mark.parametrize("words", ["Statues of four goblins.", "A goblin skull.", "Two dead orcs.", "He offers 50 gp."])
def test_a_mention_is_no_monster_and_a_price_no_treasure(words):
    place = read_text(f"## 1. Hall\n{words}").layout.key["1"]
    assert not (foes_of(place) or treasure_of(place))


def test_a_number_that_comes_again_is_renamed_and_reported():
    draft = read_text("## Level 1\n1. Hall\n2. Well\n## Level 2\n1. Crypt\n2. Pit")
    assert list(draft.layout.key) == ["1", "2", "1/2", "2/2"] and "Numbered twice" in draft.warnings[0]


@pytest.mark.parametrize(
    ("grid", "label"),
    [
        ("#@+12#\n###..#", "12"),
        ("#@+2a#\n###..#", "2a"),
        ("#@+K.#\n###..#", "K"),
        ("#,@,+,12a,.\n#,#,#,.,.", "12a"),
        ("# @ + 12 . #\n# # # . . #", "12"),
    ],
)
def test_a_room_on_a_grid_takes_any_label(grid, label):
    entry = f"{label}: Name: Vault"
    for draft in (read_text(f"{grid}\n{entry}"), read_map(grid.encode(), key_file=entry.encode())):
        assert (draft.layout.labels, draft.layout.rooms["E2"], draft.warnings) == ({(3, 0): label}, label, ())


def test_a_second_file_adds_to_a_generated_key():
    draft = read_map(watabou(), key_file=b"1. Nave\n> Pews.\n\nTwo orcs pray.\n\n40. Attic")
    nave = draft.layout.key["1"]
    assert (nave.passages, foes_of(nave)) == (["Pews."], [("2", "Orc")]) and "keyhole" in nave.notes
    assert draft.warnings == ("In the key but not on the map: 40 (row 6).",)


def test_a_table_of_rooms_needs_no_grid():
    assert foes_of(read_text("Room,Name,Monsters\n12a,Vault,2 orcs").layout.key["12a"]) == [("2", "Orc")]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (watabou()[:-9], "damaged"),
        (b"[" * 5000, "damaged"),
        (b'{"tables": []}', "no map that I read"),
        (watabou(rects=[{"x": 0, "y": 0, "w": "wide", "h": 1}]), "as Watabou writes a dungeon, at “rects.0.w”"),
        (watabou(rects=[{"x": 0, "y": 0, "w": 10**9, "h": 1}]), "limit is 200 x 200"),
        (watabou(rects=[{"x": 0, "y": 0, "w": 150, "h": 150}] * 9), "on top of one another"),
        (donjon(cells=[[0]]), "no floor"),
        (b"1.1 forest\n999.1 forest", "limit is 200 x 200"),
        ("".join(f"## {n}. Cell\n" for n in range(1001)).encode(), "limit is 1,000 places"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, words):
    with pytest.raises(Refusal, match=words):
        read_map(data)


def _spoil_json(value, chance):
    if chance.random() < 0.02:
        return chance.choice([None, -1, 0, 7, 2**70, 1e308, "", "x\0", "9" * 30, [], {}, [None], True])
    if isinstance(value, dict):
        return {name: _spoil_json(part, chance) for name, part in value.items() if chance.random() > 0.02}
    if isinstance(value, list) and not all(isinstance(part, int) for part in value):
        return [_spoil_json(part, chance) for part in value]
    return value


def _spoil_text(text, chance):
    for _ in range(chance.randint(1, 6)):
        at, taken = chance.randrange(len(text)), chance.randrange(len(text))
        piece = chance.choice([*'#>*|:.-\n\t"@0(', "\n\n", "²", "\x1f", "99999", text[taken : taken + 30]])
        text = text[:at] + piece + text[at + chance.choice([0, 0, 1, 9]) :]
    return text


def spoilt(sample, chance):
    if sample.startswith(b"{"):
        return json.dumps(_spoil_json(json.loads(sample), chance)).encode()
    return _spoil_text(sample.decode(), chance).encode()


@pytest.mark.parametrize(
    "sample", [watabou(), donjon(), TEXT_MAPPER, PRINTED], ids=["watabou", "donjon", "hexes", "key"]
)
def test_a_spoilt_file_is_refused_or_gives_a_map_that_can_be_stored(sample):
    chance = random.Random(16)
    for _ in range(100):
        with suppress(Refusal):
            layout = read_map(spoilt(sample, chance)).layout
            assert Layout.model_validate_json(layout.model_dump_json()).key == layout.key


@pytest.mark.parametrize(
    "words",
    [
        "Three wax men (AC 7 [12], HD 2, Att 1 x fist (1d6), ML 9) stir the vat.",
        "Three wax men stir the vat.\n\n**Wax man:** AC 7 [12], HD 2, Att 1 x fist (1d6), SV D12 W13 P14 B15 S16",
        "> 3 wax men: AC 7 [12], HD 2, Att 1 x fist (1d6 damage, save vs poison)",
        "Monsters: 3 wax men: AC 7 [12], HD 2, Att 1 x fist (1d6)",
        "Three wax men stir the vat.\n\n## New monsters\n\nWax man: AC 7 [12], HD 2, Att 1 x fist (1d6)",
    ],
)
def test_a_stat_line_in_the_prose_or_an_appendix_gives_the_rooms_monsters(words):
    place = read_text(f"## 1. Vat\n{words}").layout.key["1"]
    (monster,) = place.stats
    assert (foes_of(place), monster.hd, monster.ac) == ([("3", monster.name)], "2", 12)
    assert monster.name.lower() in ("wax man", "wax men") and not (place.aloud or place.trap)


def test_a_lesser_heading_may_count_a_rooms_monsters():
    key = read_text("### 1 Tomb\n#### 2 Wax men\nAC 6 [13], HD 2, ML 9\n\n### 2 Well\nDeep.").layout.key
    assert (list(key), foes_of(key["1"])) == (["1", "2"], [("2", "Wax man")])


@pytest.mark.parametrize(
    ("words", "treasure"),
    [
        ("He wears a gold chain worth 300 gp and has a sword +1.", ["Gold chain (300 gp)", "Sword +1"]),
        ("Orcs (3): AC 6, HD 1. Treasure: 40 gp, 2 gems (50 gp each).", ["40 gp", "2 gems (50 gp each)"]),
        ("### Treasure\n- 30 gp\n- 10 gp\n- Ruby (100 gp)\n\nA draught blows.", ["30 gp", "10 gp", "Ruby (100 gp)"]),
        ("Orc: AC 6, HD 1, Treasure: 40 gp", ["40 gp"]),
    ],
)
def test_treasure_is_taken_from_a_sentence(words, treasure):
    assert treasure_of(read_text(f"## 1. Hall\n{words}").layout.key["1"]) == treasure


@pytest.mark.parametrize(
    ("entry", "count"),
    [
        ("2 goblins: AC 7 [12], HD 1, ML 8", "2"),
        ("Four goblins play dice.", "4"),
        ("Hall. Goblins (5) wait.", "5"),
        ("Hall. A dozen goblins.", "12"),
    ],
)
def test_monsters_are_counted_in_a_heading_or_after_their_name(entry, count):
    assert foes_of(read_text(f"1. Porch\n2. {entry}").layout.key["2"]) == [(count, "Goblin")]


def test_a_table_for_two_dice_is_not_taken_for_the_rooms():
    draft = read_text("Hole\nWandering monsters, 2d2\n2 - 1 orc\n3 - Mist\n4 - 1d4 rats\nRoom key\n1. Porch\n2. Hall")
    assert (list(draft.layout.key), draft.wandering.formula) == (["1", "2"], "2d2")


def test_front_matter_gives_only_the_title():
    draft = read_text('---\nlayout: page\ntitle: "Hole"\n---\n## 1 | Porch\n## Areas 2-3: Cells')
    assert (draft.name, draft.layout.intro) == ("Hole", "")
    assert {label: place.title for label, place in draft.layout.key.items()} == {"1": "Porch", "2-3": "Cells"}


def test_a_description_with_the_referees_figures_is_kept_from_the_players():
    place = read_text("Room,Description\n1,4 goblins hide 30 gp").layout.key["1"]
    assert (place.aloud, foes_of(place)) == ("", [("4", "Goblin")])


def test_donjons_page_numbers_are_no_prices_and_its_stat_blocks_are_read():
    monster = ["2 x Wax Man", "--", "Wax Man: HD 2, AC 8", "--", "Treasure: Ruby Eye (av 178, 1800 gp)"]
    room = read_map(donjon(rooms=[{"id": 1, "contents": {"detail": {"monster": monster}}}])).layout.key["1"]
    assert (room.hoard.worth, room.foes, room.stats[0].hd) == (180_000, [("2", "Wax Man")], "2")


def test_text_mappers_words_may_be_joined_by_underscores():
    layout = read_text("0101 clear large_town\n0102 deep_sea\n0103 sandy_deserts").layout
    assert "".join(layout.at(cell) for cell in layout.spots.values()) == "twd"
