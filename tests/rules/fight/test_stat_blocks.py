import json
import random
from contextlib import suppress

import pytest

from rules.core.refusal import Refusal
from rules.delve.counting import number_and_name
from rules.delve.from_tables import Wanderer
from rules.fight import meeting, roster, routines
from rules.fight.monsters import GivenNumbers, Monster
from rules.importers.monsters.lines import stat_lines
from rules.importers.monsters.reading import read_bestiary
from tests.support.arena import Arena

FIELDS = {
    "Armor Class": "5 [14]",
    "Hit Dice": "3+1*",
    "No. of Attacks": "2 claws/1 bite",
    "Damage": "1d4/1d4/1d8",
    "Morale": "9",
}
SHORT = "AC 5 [14], HD 3+1* (14hp), Att 2 × claw (1d4), 1 × bite (1d8), THAC0 16 [+3], MV 90’ (30’), ML 9"
YAML = 'name: Fen Cat\nac: 5 [14]\nhit_dice: 3+1*\nattack: "2 claws (1d4), 1 bite (1d8)"\nmoral: "9"\n'
ITEMS = [
    {"name": "Claw", "type": "weapon", "system": {"damage": "1d4", "pattern": "red", "counter": {"max": 2}}},
    {"name": "Bite", "type": "weapon", "system": {"damage": "1d8", "pattern": "red", "counter": {"max": 1}}},
]
SYSTEM = {"hp": {"hd": "3d8+1"}, "ac": {"value": 5}, "aac": {"value": 14}, "thac0": {}, "details": {"morale": 9}}


def each(form):
    return "".join(form.format(*pair) for pair in FIELDS.items())


LAYOUTS = {
    "spreadsheet": f"Name,{','.join(FIELDS)}\nFen Cat,{','.join(FIELDS.values())}",
    "spreadsheet on its side": "Name,Fen Cat\n" + each("{},{}\n"),
    "json list": json.dumps([{"Name": "Fen Cat", **FIELDS}]),
    "json by name": json.dumps({"monsters": {"Fen Cat": FIELDS}}),
    "foundry": json.dumps({"name": "Fen Cat", "type": "monster", "system": SYSTEM, "items": ITEMS}),
    "yaml": "- name: Fen Cat\n" + each("  {}: {}\n"),
    "obsidian": f"---\ntags: [monster]\n---\n```statblock\n{YAML}```\nIt hunts at dusk.",
    "properties": f"---\n{YAML}---\nIt hunts at dusk.",
    "table on its side": "# Cats\n## Fen Cat\nIt hunts.\n\n" + each("| {} | {} |\n").replace("\n", "\n|-|-|\n", 1),
    "table under a name": f"## Fen Cat\n|{'|'.join(FIELDS)}|\n|-|-|-|-|-|\n|{'|'.join(FIELDS.values())}|",
    "a field a line": "Fen Cat\nFrequency: Rare\n" + each("{}: {}\n") + "\nIt hunts at dusk.",
    "bold fields": "### Fen Cat\n\n" + each("- **{}:** {}\n"),
    "tabbed fields": "Fen Cat\n" + each("{}:\t{}\n"),
    "essentials": f"Fen Cat\nIt hunts at dusk.\n{SHORT}",
    "under wrapped prose": f"<h3>Fen Cat</h3>\nA cat the size of a pony which hunts\nat dusk.\n<p>{SHORT}</p>",
    "wrapped": "**Fen Cat:** " + SHORT.replace("), 1", "),\n1").replace("ML ", "ML\n"),
    "basic fantasy": "Fen Cat: AC 14, HD 3+1*, #At 2 claws/1 bite, Dam 1d4/1d4/1d8, Mv 30', Sv F3, Ml 9",
    "wizardry": "Fen Cat\tswamp\tHD: 3+1; AC: 5 [14]; ATK: 2 claws (1d4), bite (1d8); SV: 14; ML: 9; CL/XP: 4/120",
    "first edition": 'Fen Cat (AC 5 [14]; MV 9"; HD 3+1; #AT 3; D 1-4/1-4/1-8; ML 9)',
}


REPLACEMENTS = {"Ghoul": "2 × claw (1d6)", "Wyvern": "sting (1d4), bite (2d6)"}


def read(text):
    return read_bestiary(text.encode())


def only(text):
    (entry,) = read(text).entries.values()
    return entry.monster


def damages(monster):
    return [weapon.damage for weapon in monster.routine]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_monster(layout):
    reading = read(LAYOUTS[layout])
    (entry,) = reading.entries.values()
    cat = entry.monster
    assert (cat.name, cat.hd.strip("*"), cat.ac or entry.bare_ac, cat.morale, cat.hp) == ("Fen Cat", "3+1", 14, 9, None)
    assert damages(cat) == ["1d4", "1d4", "1d8"] and not reading.doubts


def test_a_table_on_its_side_holds_a_monster_in_each_column():
    reading = read(
        "## Newt\n| | Small | Giant Newt |\n|-|-|-|\n| HD | 1 | 4 |\n| Morale | 6 | |\n| Damage | 1d4 | 2d4 |"
    )
    read_as = [(one.monster.name, one.monster.hd, *damages(one.monster)) for one in reading.entries.values()]
    assert read_as == [("Newt, Small", "1", "1d4"), ("Giant Newt", "4", "2d4")]


@pytest.mark.parametrize(
    ("attacks", "damage", "expected"),
    [
        ("10", "1d6", ["1d6"] * 10),
        ("2 claws, 1 bite", "1d6 claw, 2d8 bite", ["1d6", "1d6", "2d8"]),
        ("2 claws, 1 bite", "2d8 bite, 1d6 claw", ["1d6", "1d6", "2d8"]),
        ("2 claws, 1 bite", "1d4 all + paralysis", ["1d4"] * 3),
        ("3 tentacles/1 bite", "1d4 per tentacle/1d6", ["1d4", "1d4", "1d4", "1d6"]),
        ("2 claws/1 bite or breath/1 tail", "1d4/1d4/2d8 or breath/1d6", ["1d4", "1d4", "2d8", "1d6"]),
        ("1 bite/1 sting or 2 talons", "2d8/1d6 or 1d10/1d10", ["2d8", "1d6"]),
        ("2 claws/1 bite + hug", "1d4/1d4/1d6 + 2d6 hug", ["1d4", "1d4", "1d6"]),
        ("1 bite", "1d4 + 1d4/round blood drain", ["1d4"]),
        ("1 touch", "1d4 + 1 point Strength loss", ["1d4"]),
        ("1 weapon", "1d6+1 or by weapon +1", ["1d6+1"]),
        ("0", "2d6", [""]),
    ],
)
def test_attacks_and_damage_given_apart_are_paired(attacks, damage, expected):
    assert damages(only(f"Name\tHD\tAttacks\tDamage\nThing\t2\t{attacks}\t{damage}")) == expected


@pytest.mark.parametrize(
    ("written", "hd", "doubted"),
    [
        ("12* (+10)", "12*", False),
        ("1/2 (1d4 HP) *", "½*", False),
        ("1 Hit Point", "½", False),
        ("3d8+1", "3+1", False),
        ("9d10+36", "9", True),
        ("9 to 11", "9", True),
        ("8 / 12 / 16", "8", True),
        ("10+1d6 hit points", "10", True),
    ],
)
def test_hit_dice_are_never_misread_in_silence(written, hd, doubted):
    assert only(f"Name\tHD\nThing\t{written}").hd == hd
    assert bool(read(f"Name\tHD\nThing\t{written}").doubts) == doubted


@pytest.mark.parametrize(
    ("attacks", "expected", "doubted"),
    [
        ("1 × talons or beak (1d2)", ["1d2"], False),
        ("1 × tusk/bite (2d6)", ["2d6"], False),
        ("goat: 2 × gore (2d4), lion: 1 × bite (1d8)", ["2d4", "2d4", "1d8"], False),
        ("Bite (1) and 3 tentacles (paralysis)", ["1", "", "", ""], False),
        ("Whip (0)", [""], False),
        ("2 or 4 × sword (1d8)", ["1d8", "1d8"], True),
        ("1 × gore (1d6), 1 × bite", ["1d6", ""], True),
    ],
)
def test_a_count_of_attacks_is_never_their_damage(attacks, expected, doubted):
    text = f"Name\tHD\tAttacks\nThing\t2\t{attacks}"
    assert damages(only(text)) == expected and bool(read(text).doubts) == doubted


def test_a_replacement_keeps_the_powers_that_the_file_does_not_speak_of():
    ghoul, wyvern = (only(f"{name}: AC 6, HD 3, Att {attacks}") for name, attacks in REPLACEMENTS.items())
    assert [weapon.riders for weapon in ghoul.routine] == [["paralysis"]] * 2
    assert [weapon.riders for weapon in wyvern.routine] == [["poison"], []]


def test_the_rest_of_a_stat_line_is_kept():
    cat = only(
        f"Fen Cat: {SHORT} (11 in its den), SV D12 W13 P14 B15 S16 (3), AL Neutral, XP 1,075, NA 1d4 (2d4), TT U"
    )
    assert (cat.attack, cat.move, cat.alignment, cat.xp, cat.treasure) == (3, "90’ (30’)", "Neutral", 1075, "U")
    assert (cat.number, cat.lair_number, cat.notes) == ("1d4", "2d4", "Morale 9 (11 in its den).")


def test_attacks_are_found_at_the_head_of_a_column_of_prose():
    imp = only("|Creature|HD|Actions and Specials|\n|-|-|-|\n|Imp|1|2 Claws (1d2) + Bite (1d4), hums all night|")
    assert damages(imp) == ["1d2", "1d2", "1d4"] and "Hums all night" in imp.notes


def test_like_warnings_are_summed_up_and_unused_columns_are_named():
    reading = read("Name,HD,Morale,Habitat\n" + "".join(f"Beast {letter},1,high,fen\n" for letter in "ABCDE"))
    (line,) = reading.warnings()
    assert line.startswith("5 have the default morale") and "(Beast D) and Row 6 (Beast E)" in line
    assert list(reading.passed) == ["Habitat"]


@pytest.mark.parametrize("text", ["Name,HD\nSkeleton,2", "Name,HD,Type\nBone Thing,2,U", "Skeletons: AC 7, HD 2"])
def test_the_undead_stay_undead(text):
    assert "undead" in only(text).tags


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[{"name": "Orc", "hd": 1,]', "breaks at line 1"),
        ('{"a":' * 5_000 + "1" + "}" * 5_000, "nests more than"),
        ("The ogre has 4 HD, and is cross.", "can't find"),
        ("Orc: AC 6, Att 1 × axe (1d6)", "no hit dice"),
    ],
    ids=["broken", "deep", "prose", "no hit dice"],
)
def test_what_is_no_bestiary_is_refused(text, words):
    with pytest.raises(Refusal, match=words):
        read(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mud men (HD 2+1, AC 7)", [("", "Mud men", "2+1", 12)]),
        ("2d4 bandits (1 HD, AC 13)", [("2d4", "Bandits", "1", 13)]),
        ("**Newts (6):** HD 1; AC 8[11]; Move 12.", [("6", "Newts", "1", 11)]),
        ("Four imps lurk behind the door (AC 6, HD 1-1). They want 20 sp.", [("4", "Imps", "1-1", 13)]),
        (
            "It holds 3 rats (AC 7, HD ½) and an ogre (AC 5, HD 4+1).",
            [("3", "Rats", "½", 12), ("1", "Ogre", "4+1", 14)],
        ),
        ("Orc: AC 6, HD 1\nOgre: hp 19, AC 5, HD 4", [("", "Orc", "1", 13), ("", "Ogre", "4", 14)]),
        ("(3) Mud men: HD 2, AC 7", [("3", "Mud men", "2", 12)]),
        ("A dart trap attacks as a 3 HD monster for 1d4 damage.", []),
    ],
)
def test_stat_lines_are_found_in_prose(text, expected):
    assert [(one.number, one.monster.name, one.monster.hd, one.monster.ac) for one in stat_lines(text)] == expected


def test_a_tables_entry_fights_with_its_whole_stat_line():
    entry = "Fen Cat: AC 5 [14], HD 3 (14hp), Att 2 × claw (1d4), 1 × bite (1d8)"
    assert number_and_name(entry) == ("", entry)
    cat = meeting.monster_of(Arena().game(), Wanderer(name=f"{entry[:59]}…", notes=entry))
    assert (cat.name, cat.ac, cat.hp, damages(cat)) == ("Fen Cat", 14, 14, ["1d4", "1d4", "1d8"])


def test_a_mangled_file_is_read_or_refused():
    chance = random.Random(14)
    pieces = [*"()[]{}|,;:/*+-\n\t\"'0½×", " or ", "HD ", "d", "999"]
    others = [
        "Imp: 4 HP, 1 Armor, 9 STR, claw (d6+d6, blast)",
        "Imp: AC 14, ATK 2 claw +2 (1d6), LV 2, Spells: web (2)",
    ]
    for text in [*LAYOUTS.values(), *others] * 20:
        for _ in range(4):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(pieces) + text[at + chance.randrange(4) :]
        stat_lines(text)
        with suppress(Refusal):
            read(text)


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        ("Cat: MV 90’, AC 4, HD 3, hp 18, 1d4/1d4/1d6, D4, AL C", "2 × 1d4, 1d6"),
        ("Cat HD 2 AC 7 1d8 F2 MV 12 ML 7", "1d8"),
        ("Cat HD 1 AC 7 2 claws (1d4) MV 15", "2 × 1d4 claws"),
        ("Cat: Armor 14, Move 120', 2 Hit Dice, 9hp, sword 1d8, Morale 8.", "1d8 sword"),
        ("Cat: AC 7, HD 1, hp 4, 2d6 gp each, ML 7", "1d6"),
        ("Cat: AC 14, HD 2, #At 2 claws, Dam 1d4/1d4, all plus paralysis", "2 × 1d4 claw + paralysis"),
        (
            "Cat\nHit Dice: 4\nAttacks: 3 (2 claws, bite)\nDamage: 1d4/1d4/1d8, poison",
            "2 × 1d4 claw, 1d8 bite + poison",
        ),
        ("Cat\nSmall Fairy—Sentient—Chaotic\nLevel 3 AC 15 HP 3d8 (13)\nAttacks Bite (+2, 1d8) Speed 40", "1d8 bite"),
        ('// mine\n[{"name": "Cat", "notes": "a//b", "hd": 2, "damage": "1d8"}]', "1d8"),
        ('[{"name": "Cat", "hd": 2, "damage": "1d8", "notes": "a,]",},]', "1d8"),
        (
            "Ghoul: AC 14, HD 2, #At 2 claws/1 bite, Dam 1d4/1d4/1d4 + paralysis",
            "2 × 1d4 claw + paralysis, 1d4 bite + paralysis",
        ),
    ],
)
def test_attacks_are_found_however_a_game_prints_them(text, attacks):
    reading = read_bestiary(text.encode())
    (entry,) = reading.entries.values()
    assert entry.monster.name in ("Cat", "Ghoul") and not reading.doubts
    assert routines.worded(entry.monster.routine) == attacks


def test_a_modifier_is_not_taken_for_morale():
    (line,) = stat_lines("Cat: AC 4, HD 3, ML +2")
    assert line.monster.morale is None and "is a modifier" in line.doubts[0]


def test_a_ticked_column_marks_the_undead():
    reading = read_bestiary(b"Name,HD,Undead\nCat,1,false\nHaunt,2,true")
    assert [entry.monster.tags for entry in reading.entries.values()] == [[], ["undead"]]


def test_each_of_a_group_has_the_hit_points_that_its_line_lists():
    (line,) = stat_lines("Cultists: AC 7, HD 1, hp 4, 5, 3")
    group = Arena().start().play(roster.add_monsters, line.monster, 4, dice=[8])
    assert (line.number, [body.hp for body in group.bodies]) == ("3", [4, 5, 3, 8])


def read_one(text):
    reading = read_bestiary(text.encode())
    (entry,) = reading.entries.values()
    return entry.monster, " ".join(reading.warnings())


def test_a_single_save_is_no_fighters_level():
    monster, _doubts = read_one("Mook: HD 1; AC 7[12]; Atk club (1d6); Move 12; Save 17; CL/XP 1/15")
    assert monster.saves is None and "Saves 17" in monster.notes


@pytest.mark.parametrize(
    ("attack", "below", "powers"),
    [
        ("bite (1d4 + poison)", "Poison: Causes paralysis for 1d4 turns.", {"poison": "paralysis, 1d4 turns"}),
        (
            "touch (1d6)",
            "Undead: Make no noise.\nMundane damage immunity: Can only be harmed by silver weapons or magic.",
            {"undead": "", "invulnerable": "but for silver or magic"},
        ),
        (
            "bite (1d8) or breath",
            "Breath weapon: A cone of fire, 3d6. Twice per day.",
            {"breath": "3d6, fire, 2 a day"},
        ),
        ("bite (1d4 + sleep poison)", "", {"poison": "a save, and then the referee's"}),
        ("bite (1d2 + non-lethal poison)", "", {"poison": "a save, and then the referee's"}),
    ],
)
def test_powers_are_read_from_the_words_under_a_stat_block(attack, below, powers):
    monster, doubts = read_one(f"Fen Thing: AC 7 [12], HD 2*, Att 1 × {attack}, ML 7\n{below}")
    assert {power.name: power.terms for power in monster.powers} == powers
    assert "powers read from its description" in doubts


def test_a_poison_that_is_called_harmless_does_not_kill():
    (poison,) = GivenNumbers(powers="poison (non-lethal, -2 to hit for 1 day)").onto(Monster(name="Gnat")).powers
    assert poison.terms == "a save, and then the referee's"


def test_a_range_of_bites_is_a_range_of_attacks():
    monster, doubts = read_one("Name,HD,Attacks\nFen Thing,5,5-12 bites (1d6)")
    assert len(monster.routine) == 5 and "a range of attacks" in doubts


@pytest.mark.parametrize(
    ("attacks", "meant"),
    [
        ("1 dart +4 (1 + poison)", "1 dart + poison"),
        ("2 claw (near) +2 (1d8)", "2 × 1d8 claw"),
        ("2 rend +6 (2d8) or 1 spear (close/near) +3 (1d6)", "2 × 2d8 rend or 1d6 spear"),
        ("1d8 sword+3", "1d8 sword +3"),
        ("1d6 spear +1", "1d6 spear +1"),
    ],
)
def test_a_bonus_beside_an_attack_is_not_its_damage(attacks, meant):
    imp = only(f"Imp: AC 14, HD 2, ATK {attacks}, ML 8")
    assert " or ".join(map(routines.worded, (imp.routine, *imp.other_routines))) == meant


@pytest.mark.parametrize(
    "form",
    [
        "Imp: AC 14, HD 2, Att 1 × bite (1d6), ML 8, {}",
        "Imp: AC 14, HD 2, ML 8, Att 1 × bite (1d6), {}",
        "Imp: AC 14, {}, HD 2, Att 1 × bite (1d6)",
        "Imp (AC 14, HD 2, Dam 1d6, ML 8; {}) waits.",
        'Name,HD,Damage\nImp,2,"1d6, {}"',
    ],
)
def test_a_power_is_read_wherever_it_stands_in_the_line(form):
    imp = only(form.format("only harmed by magic or magic weapons"))
    assert (imp.natures, damages(imp), imp.other_routines) == (["only-magic"], ["1d6"], [])
    imp = only(form.format("hums all night long"))
    assert not imp.powers and "Left to the referee: Hums all night long" in imp.briefing()


@pytest.mark.parametrize(
    "text",
    [
        "Imp: AC 14, HD 2, ML 8, Spells: sleep, web",
        "Imp: AC 14, HD 2, Spells: sleep, web, ML 8",
        "Imp\nAC: 14\nHD: 2\nSpells: 1st: sleep; 2nd: web.",
        'Name,HD,Special\nImp,2,"flies; spells: sleep, web"',
        '[{"name": "Imp", "hd": 2, "spells": ["sleep", "web"]}]',
    ],
)
def test_a_monsters_spells_are_read(text):
    assert only(text).spells == ["Sleep", "Web"] and not read(text).doubts


def test_what_is_no_spell_is_left_to_the_referee():
    imp, doubts = read_one("Imp: AC 14, HD 2, Spells: as a 5th level cleric")
    assert not imp.spells and "5th level cleric" in imp.notes and "left to the referee" in doubts
    imp, doubts = read_one("Imp: AC 14, HD 2, Spells: sleep (2), soup")
    assert imp.spells == ["Sleep", "Sleep", "Soup"] and "left to the referee" in doubts and "“Soup”" in doubts
    assert not only("Imp: AC 14, HD 2, Saves Wands: 13, Spells: 16").spells


@pytest.mark.parametrize(
    "level", ["LV 2", "LVL 2", "Level 2", "MV near, S +1, D +2, C +0, I -1, W +0, Ch -2, AL C, LV 2"]
)
def test_a_level_stands_for_hit_dice(level):
    imp, doubts = read_one(f"Imp: AC 14, HP 9, ATK 2 claw +3 (1d6), {level}")
    assert (imp.hd, imp.attack, damages(imp), doubts) == ("2", 3, ["1d6", "1d6"], "")


def test_a_cairn_line_is_converted_by_a_stated_rule():
    imp, doubts = read_one("Imp: 4 HP, 1 Armor, 9 STR, 8 DEX, 5 WIL, claw (d6)")
    assert (imp.hd, imp.hp, imp.ac, damages(imp)) == ("1", 4, 12, ["1d6"]) and "Cairn" in doubts and "3 HP" in doubts
    hag = only("## Fen Hag\n\n9 HP, 14 WIL, talons (d8+d8) or wail (d4, _blast_)\n\n- Hates bells.")
    assert (hag.name, hag.hd, hag.ac, damages(hag), len(hag.other_routines)) == ("Fen Hag", "3", 10, ["1d8"] * 2, 1)
    assert "blast" in hag.notes and "Hates bells" in hag.notes


@pytest.mark.parametrize(
    ("biography", "expected"),
    [
        ("<p>No. of Attacks: 2 claws/1 bite</p><p>Damage: 1d4/1d4/1d4</p><p>Vile.</p>", ["1d4"] * 3),
        ("Vile.", ["1d4", "1d8"]),
    ],
)
def test_a_monster_of_foundrys_basic_fantasy_has_its_attacks(biography, expected):
    items = [
        {"name": one["name"], "type": "weapon", "system": {"damage": {"value": one["system"]["damage"]}}}
        for one in ITEMS
    ]
    system = {"armorClass": {"value": 14}, "hitDice": {"size": "d8", "number": 2, "mod": 1}, "biography": biography}
    system |= {"specialAbility": {"value": 1}, "xp": {"value": 0}}
    cat = only(json.dumps({"_id": "a", "name": "Fen Cat", "type": "monster", "items": items, "system": system}))
    assert (cat.hd, damages(cat), cat.xp, cat.notes) == ("2+1*", expected, None, "Vile.")


def test_stat_lines_need_no_spaces():
    reading = read("**Newt**: AC9[10],HD½,2×claw(1d3),ML6,D; hums all night\n**Toad**: AC5[14],HD4,bite(1d10),ML9")
    newt, toad = (entry.monster for entry in reading.entries.values())
    assert (newt.hd, damages(newt), damages(toad)) == ("½", ["1d3", "1d3"], ["1d10"]) and "Hums" in newt.notes
