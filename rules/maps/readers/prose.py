"""The monsters, treasure and traps that a key speaks of in passing."""

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from rules.core import limits, nouns
from rules.core.text import shorten
from rules.encounters.counting import as_number, several_kinds
from rules.fight import bestiary
from rules.fight.monsters import Monster
from rules.fight.statblocks.lines import StatLine, stat_lines
from rules.maps.layout import Place
from rules.treasure import reading

# A name in the singular, word by word.
_Name = tuple[str, ...]

_MOST_STAT_LINES = 1_500
_MOST_GOLD = 10_000_000
_GOLD = re.compile(r"([0-9][0-9,]{0,12}) ?(?:gp|gold)?", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bvs\.)(?<!\bv\.)(?<!\b[gsc]\.p\.)\s+(?=[A-Z0-9])|\n")
_NUMBERS = re.compile(r"\b(?:HD|AC|Hit Dice|Armou?r Class)(?![a-z])\W{0,4}[0-9½]|[0-9] ?HD\b", re.IGNORECASE)
_TRAP = re.compile(r"\b(?:trap(?:s|ped)?(?! ?door)|pit|pendulum|tripwire|pressure plate|DC [0-9]+ to disable)\b", re.I)
_SAVE = re.compile(r"\bsav(?:e|ing throw)s? (?:vs|v|versus|against|or|with)\b|\bmust save\b", re.IGNORECASE)
_DAMAGE = re.compile(r"[0-9]?d[0-9]+(?:[+-][0-9]+)?(?: \w+){0,2} (?:damage|dmg|hp)\b|damage:? [0-9]?d[0-9]", re.I)
_SPELT = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTED = re.compile(
    rf"(?<![\w,-])(?P<count>[0-9]?d[0-9]{{1,2}}(?:\+[0-9])?|[0-9]-[0-9]{{1,2}}|[0-9]{{1,2}}|an?|{'|'.join(_SPELT)})"
    r"(?: ?[x×])? (?=(?P<words>[a-z'-]{1,20}(?: [a-z'-]{1,20}){0,4}))"
)
# After "a goblin", these show that it is one, and not "a goblin skull".
_ALIVE = re.compile(r"\w+(?:[^s]s|ing)|is|in|on|with|and|who|that|named|asleep|")
_NOT_ALIVE = re.compile(
    r"\b(?:dead|slain|stuffed|carved|painted|(?:statue|corpse|remain|bone|bodie|skull|head)s? of)\b"
)
_WORTH = re.compile(r"[0-9] ?(?:[pgesc]\.?p\b|(?:platinum|gold|electrum|silver|copper) (?:piece|coin))", re.IGNORECASE)
_OWN_TREASURE = re.compile(rf"\bTreasure:(?=.{{0,80}}{_WORTH.pattern})", re.IGNORECASE)
_OWNED = re.compile(
    r"(?:^[^0-9,;]{0,60}?| and) (?:has|have|wears?|wields?|hides?|keeps?|conceals?|guards?) (?=an? |[0-9])"
)
_TREASURE = re.compile(rf"{_WORTH.pattern}|\b(?:potion|scroll|wand) of\b|[a-z] \+[1-3]\b(?! (?:to|on|bonus))", re.I)
_A_PRICE = re.compile(
    r"\b(?:pays?|offers?|costs?|sells?|buys?|charges? [0-9]|demands?|reward|toll|bribe|owes?|XP)\b", re.I
)


def has_numbers(text: str) -> bool:
    return bool(_NUMBERS.search(text))


def names_a_trap(text: str) -> bool:
    return bool(_TRAP.search(text) or _SAVE.search(text) or _DAMAGE.search(text))


def add_treasure(place: Place, text: str, what: str) -> None:
    """From words that are known to be treasure. Whatever is not understood is kept for the referee to read."""
    if gold := _GOLD.fullmatch(text):
        place.treasure = limits.within(
            place.treasure + int(gold[1].replace(",", "")), 0, _MOST_GOLD, f"the treasure in {what}"
        )
        return
    text = limits.text(text, f"the treasure in {what}", 4 * limits.TEXT_LENGTH)
    read = reading.read(text, from_prose=True) if len(text) <= limits.TEXT_LENGTH else reading.Reading(doubts=[text])
    place.hoard.add(read.hoard)
    place.unsure |= bool(read.doubts)
    if read.doubts or read.notes:
        place.notes = f"{place.notes}\nTreasure: {text}".strip()


def monsters_in(text: str) -> list[Monster]:
    return [line.monster for line in stat_lines(text, unnamed="") if line.monster] if has_numbers(text) else []


def check_stat_lines(text: str) -> None:
    """Each takes a while to read, and has a figure for its armour and one for its hit dice."""
    count = len(_NUMBERS.findall(text)) // 2
    limits.room_for(0, _MOST_STAT_LINES, "stat lines in a key", "Split it into levels.", count)


def read_dangers(place: Place, appendix: dict[_Name, Monster]) -> list[str]:
    """Fill from the notes whatever no field has given. Returns the doubts about its stat lines."""
    # Numbers in brackets after each kind are read when it is fought.
    if has_numbers(re.sub(r"\([^()]*\)", "", place.monsters)):
        place.notes, place.monsters = f"{place.notes}\n{place.monsters}".strip(), ""
    lines = stat_lines(place.notes) if has_numbers(place.notes) else []
    ends = zip(
        [0, *(_end_of(line, place.notes) for line in lines)], [*(line.start for line in lines), None], strict=True
    )
    sentences = _SENTENCE_END.split("\n".join(place.notes[start:end] for start, end in ends))
    own = by_name(line.monster for line in lines if line.monster)
    known = ChainMap(own, appendix, shipped())
    if place.monsters:
        foes = [(count, known.get(name_of(name)), name) for count, name in several_kinds(place.monsters)]
        place.foes = [(count, monster.name if monster else name) for count, monster, name in foes]
    else:
        counts = {monster.name: count for count, monster in _counted(sentences, known)}
        counts |= {one.name: line.number or counts.get(one.name, "1") for line in lines if (one := line.monster)}
        place.foes = [(count, name) for name, count in counts.items()]
        place.monsters = shorten(", ".join(map(" × ".join, place.foes)), limits.TEXT_LENGTH)
    named = (name_of(name) for _count, name in place.foes)
    place.stats = [monster for name in named if (monster := own.get(name) or appendix.get(name))]
    if not place.trap:
        harmful = (one for one in sentences if _SAVE.search(one) or (_DAMAGE.search(one) and _TRAP.search(place.notes)))
        place.trap = shorten(" ".join(harmful), limits.TEXT_LENGTH)
    if not (place.treasure or place.hoard or place.unsure):
        for sentence in sentences:
            if _TREASURE.search(sentence) and not _A_PRICE.search(sentence):
                _take_treasure(place, sentence)
    return [doubt for line in lines for doubt in line.doubts]


def _end_of(line: StatLine, text: str) -> int:
    """A stat line may end with a treasure's type. One that has a worth belongs to the room."""
    found = _OWN_TREASURE.search(text, line.start, line.end)
    return found.start() if found else line.end


def _take_treasure(place: Place, sentence: str) -> None:
    """A sentence names other things too, so only what has a worth is kept."""
    read = reading.read(shorten(_OWNED.sub(", ", sentence.lstrip("-*• ")), limits.TEXT_LENGTH))
    read.hoard.valuables = [lot for lot in read.hoard.valuables if lot.copper or lot.sort == "gem"]
    read.hoard.types = []
    place.hoard.add(read.hoard)
    place.unsure |= bool(read.doubts) or not read.hoard or bool(re.match(r"(?i)each\b", sentence))


def name_of(text: str) -> _Name:
    return tuple(map(nouns.singular, text.lower().replace("-", " ").split()))


def by_name(monsters: Iterable[Monster]) -> dict[_Name, Monster]:
    return {name_of(monster.name): monster for monster in monsters}


@cache
def shipped() -> dict[_Name, Monster]:
    return by_name(bestiary.starters().values())


def _counted(sentences: list[str], known: Mapping[_Name, Monster]) -> Iterator[tuple[str, Monster]]:
    """Those that are given a number, as in "four hungry goblins"."""
    for sentence in map(str.lower, sentences):
        for found in _COUNTED.finditer(sentence):
            words, count = found["words"].replace("-", " ").split(), found["count"]
            spans = ((start, end) for start in range(3) for end in range(len(words), start, -1))
            for start, end in spans:
                if monster := known.get(tuple(map(nouns.singular, words[start:end]))):
                    before = f"{sentence[max(found.start() - 12, 0) : found.end()]}{' '.join(words[:start])}"
                    alive = nouns.is_plural(words[end - 1]) or _ALIVE.fullmatch("".join(words[end : end + 1]))
                    if alive and not _NOT_ALIVE.search(before) and not {"of", "by", "for"} & set(words[:start]):
                        yield _as_number(count), monster
                    break


def _as_number(count: str) -> str:
    return str(_SPELT.index(count) + 1) if count in _SPELT else "1" if count in ("a", "an") else as_number(count)
