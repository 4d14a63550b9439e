"""Reading a spreadsheet of monsters, with headers and cells as people write them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from rules.core import limits, names
from rules.core.parts import Model
from rules.core.refusal import Refusal
from rules.core.text import clean, quote
from rules.fight.bestiary import MOST_MONSTERS
from rules.fight.monsters import HIGHEST_AC, SIZES, GivenNumbers, Monster
from rules.files.cells import Row
from rules.files.sheets import read_sheets

Direction = Literal["ascending", "descending"]

_HEADERS = {
    "name": "(monster |creature )?names?|monsters?|creatures?|beasts?|npcs?|foes?|enemy",
    "hd": "h ?d|hit ?(dice|die)( hp)?|hd hp|hd level",
    "level": "level|lvl|lv",
    "ac": "((asc|desc)(ending)? )?([ad]?a ?c|armou?r( ?class)?)( (asc|desc)(ending)?)?|ac aac",
    "damage": "(damage|dmg|dam|dm?g|d)( ?(per )?(attacks?|att?k?))?",
    "attacks": "((no|num|number) (of )?)?(attacks?|att?k?s?)( damage| dmg)?",
    "morale": "morale( score)?|ml|mor|mrl",
    "number": "((no|num|number) ?(of )?)?(appearing|app|enc|encountered)|number|no|num|n ?a|count|qty|quantity",
    "size": "size|sz",
    "tags": "tags?|(monster |creature )?type|traits?|keywords?|category|kind",
}
_BLANK = re.compile(r"[-–—?\s]*|n/?a|varies|var\.?|null|nan", re.IGNORECASE)
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]+/[0-9]+/[0-9]+|[0-9]+-[a-z]{3}|[a-z]{3}-[0-9]+")
_PAIR = re.compile(r"(-?[0-9]{1,3}) ?[\[(/] ?(-?[0-9]{1,3})")
_WHOLE = re.compile(r"[+-]?[0-9]{1,6}(?![0-9]|[.,][0-9]*[1-9]|-$|[eE][-+0-9])")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


class ReadMonster(Model):
    monster: Monster
    # An AC whose direction the file does not state.
    bare_ac: int | None = None


@dataclass
class Reading:
    entries: dict[str, ReadMonster] = field(default_factory=dict)
    # How the file itself marks its AC, if it does.
    stated: set[Direction] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)


def ascending(ac: int, direction: Direction) -> int:
    return min(max(ac if direction == "ascending" else 19 - ac, 0), HIGHEST_AC)


def read_bestiary(data: bytes, direction: Direction | None = None) -> Reading:
    """`direction` overrules the headers."""
    reading, headed = Reading(), False
    sheets = read_sheets(data)
    for sheet in sheets:
        columns: dict[str, int] = {}
        marked: Direction | None = None
        for row in sheet.rows:
            if found := _columns(row):
                columns, headed = found, True
                marked = direction or (_marked(row.cells[found["ac"]]) if "ac" in found else None)
            elif columns:
                place = f"{f'{clean(sheet.name)[:30]}, row' if len(sheets) > 1 and sheet.name else 'Row'} {row.number}"
                _read_row(reading, place, {key: _cell(row, at) for key, at in columns.items()}, marked)
    if not headed:
        raise Refusal("I can't find the headers. The file needs a row of them, with at least Name and HD.")
    if not reading.entries:
        raise Refusal(" ".join(["That file has no monster that I can read.", *reading.warnings[:3]]))
    return reading


def _cell(row: Row, index: int) -> str:
    text = clean(row.cells[index][:1_000]).translate(_FULL_WIDTH) if index < len(row.cells) else ""
    return "" if _BLANK.fullmatch(text) else text


def _marked(header: str) -> Direction | None:
    up, down = (re.search(pattern, header.lower()) for pattern in (r"asc|\baac", r"desc|\bdac"))
    return "ascending" if up and not down else "descending" if down and not up else None


def _columns(row: Row) -> dict[str, int]:
    """Where each number is, if this row is one of headers."""
    columns: dict[str, int] = {}
    for index, cell in enumerate(row.cells[:100]):
        words = " ".join(re.findall(r"[a-z]+", re.sub(r"(?<=.)[(\[].*", "", names.fold(cell[:60]))))
        key = next((key for key, pattern in _HEADERS.items() if re.fullmatch(pattern, words)), None)
        # A leading "No." counts the rows, not the monsters.
        if key is None or (key == "number" and index == 0 and "app" not in words):
            continue
        if key not in columns or (key == "ac" and _marked(cell) == "ascending"):
            columns[key] = index
    if "level" in columns:
        columns.setdefault("hd", columns.pop("level"))
    if "name" not in columns and len(columns) > 1 and (columns.get("tags") == 0 or 0 not in columns.values()):
        columns = {key: index for key, index in columns.items() if index} | {"name": 0}
    return columns if {"name", "hd"} <= columns.keys() else {}


def _read_row(reading: Reading, place: str, cells: dict[str, str], marked: Direction | None) -> None:
    cells["name"] = re.sub(r"^(\*\*|__)(.+)\1$", r"\2", cells["name"])
    if not re.search(r"\w", "".join(cells.values())) or names.fold(cells["name"]).rstrip(":") in (
        "total",
        "totals",
        "grand total",
        "sum",
    ):
        return
    if not cells["name"]:
        reading.warnings.append(f"{place} is left out. It has no name.")
        return
    try:
        monster = GivenNumbers(hd=_hit_dice(cells["hd"])).onto(Monster(name=limits.name(cells["name"], "its name")))
    except Refusal as refusal:
        reading.warnings.append(f"{place} ({quote(cells['name'])}) is left out. {refusal}")
        return
    entry = ReadMonster(monster=monster)
    cells["damage"] = _damage(cells.get("damage", ""), cells.get("attacks", ""))
    for key in ("ac", *_CELLS):
        try:
            if text := cells.get(key):
                _refuse_date(text)
                if key == "ac":
                    _read_ac(reading, entry, text, marked)
                else:
                    entry.monster = _CELLS[key](text).onto(entry.monster)
        except Refusal as refusal:
            reading.warnings.append(f"{place} ({monster.name}) has the default {key.replace('ac', 'AC')}. {refusal}")
    if names.fold(monster.name) in reading.entries:
        reading.warnings.append(f"{place} repeats {monster.name}, and replaces the earlier row.")
    reading.entries[names.fold(monster.name)] = entry
    limits.room_for(len(reading.entries), MOST_MONSTERS, "monsters in the bestiary", "Split the file.", adding=0)


def _refuse_date(text: str) -> None:
    if _DATE.fullmatch(text.lower()) and (text.count("/") != 2 or re.search("[0-9]{4}", text)):
        raise Refusal(f"The spreadsheet has turned it into the date {quote(text)}. Format that column as text.")


def _hit_dice(text: str) -> str:
    if not text:
        raise Refusal("It has no hit dice.")
    _refuse_date(text)
    text = re.sub(r"(?<=[0-9])[.,]0+$|^\+", "", re.sub(r"(?<=.)[(\[].*", "", text.lower()).strip())
    if re.fullmatch(r"(?:1?d[2-4]|[1-4](?:-[2-4])? ?hp|1?d[2-6] ?hp)\**", text):
        return "½" + "*" * text.count("*")
    if re.search(r"[0-9]\** ?(?:to|or) ?[0-9]|[0-9] ?[-–] ?(?:[3-9]|[0-9]{2})", text):
        raise Refusal(f"{quote(text)} is a range of hit dice. Give each its own row.")
    return re.sub(r"(?<=[0-9])d[0-9]+", "", text)


def _whole(text: str) -> int:
    number = _WHOLE.match(re.sub("[−–]", "-", text))
    if number is None:
        raise Refusal(f"{quote(text)} is not a whole number.")
    return int(number[0])


def _read_ac(reading: Reading, entry: ReadMonster, text: str, marked: Direction | None) -> None:
    pair = _PAIR.match(re.sub("[−–]", "-", text))
    # "6 [13]" gives it both ways; "6 (4)" is with and without a shield.
    if pair and int(pair[1]) + int(pair[2]) in (19, 20, 21):
        ac, marked = max(int(pair[1]), int(pair[2])), "ascending"
    else:
        ac = limits.within(_whole(text), -20, HIGHEST_AC, "AC")
    if marked:
        reading.stated.add(marked)
        entry.monster.ac = ascending(ac, marked)
    else:
        entry.bare_ac = ac


def _damage(damage: str, attacks: str) -> str:
    if not damage:
        return attacks if re.search(r"d[0-9]|[0-9][-–][0-9]|weapon", attacks.lower()) else ""
    single = not re.search("[/,;x×]", damage.lower())
    return f"{attacks} × {damage}" if single and re.fullmatch("[2-9]", attacks) else damage


def _size(text: str) -> GivenNumbers:
    word = re.split(r"\W", text.lower())[0]
    size = next((size for size in SIZES if word and size.startswith(word)), None)
    if size is None:
        raise Refusal(f"{quote(text)} is not a size. Use {', '.join(SIZES)}.")
    return GivenNumbers(size=size)


_CELLS: dict[str, Callable[[str], GivenNumbers]] = {
    "damage": lambda text: GivenNumbers(damage=text),
    "morale": lambda text: GivenNumbers(morale=_whole(text)),
    "number": lambda text: GivenNumbers(number=re.sub(r"^([0-9]+)[.,]0+$", r"\1", text)),
    "size": _size,
    "tags": lambda text: GivenNumbers(tags=text),
}
