"""Stat blocks made monsters, with what was doubtful and what was passed over."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from rules.core import limits, names
from rules.core.parts import Model
from rules.core.refusal import Refusal
from rules.core.text import quote, shorten
from rules.fight import bestiary
from rules.fight.bestiary import MOST_MONSTERS
from rules.fight.inheriting import with_nature_of
from rules.fight.monsters import HIGHEST_AC, GivenNumbers, Monster, add_powers
from rules.fight.powers import MOST_POWERS
from rules.importers.monsters import attacks, descriptions, layouts, values
from rules.importers.monsters.blocks import Block, Direction
from rules.importers.monsters.doubts import Doubt

_SAYS_NOTHING = re.compile(r"none|nil|no|special|varies|var\.?|standard|see (?:below|rules)", re.IGNORECASE)
_HARMLESS = re.compile(r"\b(?:none|nil|no damage|0)\b", re.IGNORECASE)
_UNARMOURED = 10
_CALLED = {"ac": "AC", "xp": "XP", "thac0": "THAC0", "hp": "hit points", "bonus": "attack bonus"}


class ReadMonster(Model):
    monster: Monster
    # An AC whose direction the file does not state.
    bare_ac: int | None = None


@dataclass
class Reading:
    entries: dict[str, ReadMonster] = field(default_factory=dict)
    # How the file itself marks its AC, if it does.
    stated: set[Direction] = field(default_factory=set)
    doubts: list[Doubt] = field(default_factory=list)
    # The columns and labels whose values went nowhere.
    passed: dict[str, None] = field(default_factory=dict)


def ascending(ac: int, direction: Direction) -> int:
    return min(max(ac if direction == "ascending" else 19 - ac, 0), HIGHEST_AC)


def read_bestiary(data: bytes, direction: Direction | None = None) -> Reading:
    """`direction` overrules the labels."""
    reading = Reading()
    for block in layouts.blocks_in(data):
        block.direction = direction or block.direction
        if entry := read_block(block, reading):
            _roll_if_average(entry.monster)
            name = entry.monster.name
            if names.fold(name) in reading.entries:
                said = f"{block.place} repeats {name}, and replaces the earlier one."
                reading.doubts.append(Doubt("a name that is repeated, so the last is kept", name, said))
            reading.entries[names.fold(name)] = entry
            limits.room_for(
                len(reading.entries), MOST_MONSTERS, "monsters in the bestiary", "Split the file.", adding=0
            )
    if not reading.entries:
        raise Refusal(" ".join(["That has no monster that I can read.", *(one.said for one in reading.doubts[:3])]))
    return reading


def _roll_if_average(monster: Monster) -> None:
    """A bestiary prints the average beside the dice, which are still to be rolled."""
    dice = monster.hit_dice
    if monster.hp and abs(monster.hp - (dice.dice * 4.5 or 2.5) - dice.plus) <= 1:
        monster.hp = None


def read_block(block: Block, reading: Reading) -> ReadMonster | None:
    """None if it has no name or no hit dice. What else there is to say of it goes into `reading`."""
    name = re.sub(r"^(?:\*\*|__|\[\[)|(?:[*†]+|__|\]\])$", "", block.fields.get("name", "")).strip()
    if not name:
        reading.doubts.append(Doubt("no name", block.place, f"{block.place} is left out. It has no name.", True))
        return None
    written = block.fields.get("hd") or block.fields.get("level", "")
    try:
        dice = values.hit_dice(written)
        monster = GivenNumbers(hd=dice.hd).onto(Monster(name=limits.name(name, "its name")))
    except Refusal as refusal:
        said = f"{block.place} ({quote(name)}) is left out. {refusal}"
        reading.doubts.append(
            Doubt("no hit dice that I can read", f"{quote(name)} ({block.place.lower()})", said, True)
        )
        return None
    draft = _Draft(block, reading, ReadMonster(monster=monster))
    if dice.doubt:
        draft.doubt(dice.doubt, f"HD {written}")
    draft.fill()
    if shipped := bestiary.among(bestiary.starters(), monster.name):
        draft.entry.monster = with_nature_of(shipped, draft.entry.monster)
    else:
        draft.read_descriptions()
    reading.passed |= dict.fromkeys(block.passed)
    return draft.entry


@dataclass
class _Draft:
    block: Block
    reading: Reading
    entry: ReadMonster
    notes: list[str] = field(default_factory=list)

    def give(self, given: GivenNumbers) -> None:
        self.entry.monster = given.onto(self.entry.monster)

    def doubt(self, kind: str, note: str, written: str = "") -> None:
        name = self.entry.monster.name
        self.notes.append(note)
        self.reading.doubts.append(
            Doubt(kind, name, f"{self.block.place} ({name}) has {kind}: {quote(written or note)}.")
        )

    def default(self, what: str, written: str, refusal: Refusal) -> None:
        name = self.entry.monster.name
        self.notes.append(f"{what[0].upper()}{what[1:]} {written}")
        said = f"{self.block.place} ({name}) has the default {what}. {refusal}"
        self.reading.doubts.append(Doubt(f"the default {what}, as I can't read what is given", name, said))

    def fill(self) -> None:
        fields = self.block.fields
        self._beside_the_dice()
        self._attacks()
        for key in ("ac", "hp", *_FIELDS):
            if (text := fields.get(key)) and not _SAYS_NOTHING.fullmatch(text):
                try:
                    self._field(key, text)
                except Refusal as refusal:
                    self.default(_CALLED.get(key, key), text, refusal)
        # Basic Fantasy's are the stat blocks with a class to save as, and an AC that only ascends.
        if "saves" in fields and (self.entry.bare_ac or 0) > _UNARMOURED:
            self.entry.monster.moves_by_round = values.could_be_by_round(self.entry.monster.move)
        if "hd" in fields and "level" in fields:
            self.block.passed.append("Level")
        specials = (part.strip() for part in fields.get("special", "").split(";"))
        if special := "; ".join(part for part in specials if not _SAYS_NOTHING.fullmatch(part)):
            try:
                self.give(GivenNumbers(powers=special))
            except Refusal:
                self.notes.append(special)
        notes = (note.rstrip(". ") for note in (self.entry.monster.notes, *self.notes, fields.get("notes", "")))
        if kept := ". ".join(filter(None, notes)):
            self.entry.monster.notes = shorten(f"{kept}.", limits.TEXT_LENGTH)

    def read_descriptions(self) -> None:
        fields, monster = self.block.fields, self.entry.monster
        written, had = f"{fields.get('attacks', '')}; {fields.get('damage', '')}", list(monster.powers)
        # A basilisk's "petrification" is in the terms of its gaze.
        named = {words for power in had for words in (power.name, power.terms)}
        found = [one for one in descriptions.in_attacks(written, monster.name) if one.power.name not in named]
        found += descriptions.under_headings(fields.get("notes", ""), monster.name)
        # One weapon may stand for several attacks, which can now differ.
        monster.routine = [weapon.model_copy(deep=True) for weapon in monster.routine]
        add_powers(monster, found[: MOST_POWERS - len(had)])
        if new := [str(power) for power in monster.powers if power not in had]:
            self.doubt("powers read from its description, so check them", "", ", ".join(new))

    def _field(self, key: str, text: str) -> None:
        values.refuse_date(text)
        if key == "ac":
            self._armor_class(text)
        elif key == "hp":
            self._hit_points(values.hit_points(text), text)
        elif key == "saves":
            # A single number is another game's save, which has no place here.
            try:
                self.give(_FIELDS[key](text))
            except Refusal:
                self.notes.append(f"Saves {text}")
        else:
            self.give(_FIELDS[key](text))
        if key in ("ac", "morale") and values.beyond_a_number(text):
            self.notes.append(f"{_CALLED.get(key, key.title())} {text}")

    def _armor_class(self, text: str) -> None:
        ac, direction = values.both_ways(text) or values.armor_worn(text), self.block.direction
        if ac is None:
            ac = values.armor_class(text)
        else:
            direction = "ascending"
        if direction:
            self.reading.stated.add(direction)
            self.entry.monster.ac = ascending(ac, direction)
        else:
            self.entry.bare_ac = ac

    def _hit_points(self, each: list[int], text: str) -> None:
        if len(set(each)) == 1:
            self.give(GivenNumbers(hp=each[0]))
        elif each:
            self.entry.monster.hp_each = [
                limits.within(hp, 1, limits.HIT_POINTS, "hit points") for hp in each[: limits.COMBATANTS]
            ]
        else:
            self.notes.append(f"Hit points {text}")

    def _beside_the_dice(self) -> None:
        """Hit points, as in "2 (9hp)", or an attack bonus, as in "12 (+10)"."""
        written = self.block.fields.get("hd", "")
        with suppress(Refusal):
            if each := values.hit_points_beside(written):
                self._hit_points(each, ", ".join(map(str, each)))
            if bonus := re.fullmatch(r"[0-9+* ]+\(\+([0-9]{1,2})\)", written):
                self.give(GivenNumbers(attack=int(bonus[1])))

    def _attacks(self) -> None:
        fields = self.block.fields
        how, damage = fields.get("attacks", ""), fields.get("damage", "")
        if actions := fields.get("actions"):
            if how or damage:
                self.block.passed.append("actions")
            else:
                how, rest = attacks.leading(actions)
                self.block.take("special", rest)
                if not how and re.search("[0-9]d[0-9]", rest):
                    self.doubt("dice that are no plain attack, so damage is 1d6", "", rest)
        written = "; ".join(filter(None, (how, damage)))
        if not written and re.search("[0-9]d[0-9]", beside := f"{fields.get('ac', '')} {fields.get('morale', '')}"):
            self.doubt("dice that are no plain attack, so damage is 1d6", "", beside.strip())
        try:
            values.refuse_date(damage)
            routine = attacks.routine(how, damage)
            self.give(GivenNumbers(damage=routine.damage))
        except Refusal as refusal:
            self.default("damage", written, refusal)
            return
        if routine.doubt:
            self.doubt(routine.doubt, f"Attacks {written}")
        elif not all(one.damage or one.riders for one in self.entry.monster.routine) and not _HARMLESS.search(written):
            self.doubt("an attack with no damage that I can read, so it does none", f"Attacks {written}")
        elif routine.partial:
            self.notes.append(f"Attacks {written}")


def _appearing(text: str) -> GivenNumbers:
    number, in_lair = values.appearing(text)
    return GivenNumbers(number=None if number == "0" else number, lair_number=in_lair)


_FIELDS: dict[str, Callable[[str], GivenNumbers]] = {
    "morale": lambda text: GivenNumbers(morale=values.morale(text)),
    "number": _appearing,
    "size": lambda text: GivenNumbers(size=values.size(text)),
    "tags": lambda text: GivenNumbers(tags=values.tags(text)),
    "move": lambda text: GivenNumbers(move=shorten(text, 80)),
    "treasure": lambda text: GivenNumbers(treasure=shorten(text, 80)),
    "alignment": lambda text: GivenNumbers(alignment=shorten(text, 40)),
    "thac0": lambda text: GivenNumbers(attack=values.attack_bonus(text)),
    "bonus": lambda text: GivenNumbers(attack=values.whole(text)),
    "saves": lambda text: GivenNumbers(saves=text),
    "xp": lambda text: GivenNumbers(xp=values.experience(text)),
}
