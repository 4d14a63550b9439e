"""The monsters, treasure and traps that a key speaks of in passing."""

import re
from collections.abc import Iterator
from functools import cache

from rules.core import limits, nouns
from rules.core.text import capital, shorten
from rules.encounters.counting import as_number
from rules.fight import bestiary
from rules.maps.layout import Place
from rules.treasure import reading

_MOST_GOLD = 10_000_000
_GOLD = re.compile(r"([0-9][0-9,]{0,12}) ?(?:gp|gold)?", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bvs\.)(?<!\bv\.)(?<!\b[gsc]\.p\.)\s+(?=[A-Z0-9])|\n")
_NUMBERS = re.compile(r"\b(?:HD|AC|Hit Dice|Armou?r Class)\b\W{0,4}[0-9]")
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
        place.treasure = limits.within(int(gold[1].replace(",", "")), 0, _MOST_GOLD, f"the treasure in {what}")
        return
    text = limits.text(text, f"the treasure in {what}", 4 * limits.TEXT_LENGTH)
    read = reading.read(text, from_prose=True) if len(text) <= limits.TEXT_LENGTH else reading.Reading(doubts=[text])
    place.hoard.add(read.hoard)
    place.unsure |= bool(read.doubts)
    if read.doubts or read.notes:
        place.notes = f"{place.notes}\nTreasure: {text}".strip()


def read_dangers(place: Place) -> None:
    """Fill from the notes whatever no field has given."""
    sentences = [sentence for sentence in _SENTENCE_END.split(place.notes) if not has_numbers(sentence)]
    if not place.monsters:
        place.foes = list({name: (count, name) for count, name in _known_monsters(sentences)}.values())
        place.monsters = shorten(", ".join(" ".join(foe).strip() for foe in place.foes), limits.TEXT_LENGTH)
    if not place.trap:
        harmful = (one for one in sentences if _SAVE.search(one) or (_DAMAGE.search(one) and _TRAP.search(place.notes)))
        place.trap = shorten(" ".join(harmful), limits.TEXT_LENGTH)
    if not (place.treasure or place.hoard or place.unsure):
        for sentence in sentences:
            if _TREASURE.search(sentence) and not _A_PRICE.search(sentence):
                _take_treasure(place, sentence)


def _take_treasure(place: Place, sentence: str) -> None:
    """A sentence names other things too, so only what has a worth is kept."""
    read = reading.read(shorten(sentence.lstrip("-*• "), limits.TEXT_LENGTH))
    read.hoard.valuables = [lot for lot in read.hoard.valuables if lot.copper or lot.sort == "gem"]
    read.hoard.types = []
    place.hoard.add(read.hoard)
    place.unsure |= bool(read.doubts) or not read.hoard


@cache
def _by_singular() -> dict[tuple[str, ...], str]:
    return {tuple(map(nouns.singular, name.split())): one.name for name, one in bestiary.starters().items()}


def _known_monsters(sentences: list[str]) -> Iterator[tuple[str, str]]:
    """Those of the shipped bestiary that are counted, as in "four hungry goblins"."""
    for sentence in map(str.lower, sentences):
        for found in _COUNTED.finditer(sentence):
            words, count = found["words"].replace("-", " ").split(), found["count"]
            spans = ((start, end) for start in range(3) for end in range(len(words), start, -1))
            for start, end in spans:
                if name := _by_singular().get(tuple(map(nouns.singular, words[start:end]))):
                    before = f"{sentence[max(found.start() - 12, 0) : found.end()]}{' '.join(words[:start])}"
                    alive = nouns.is_plural(words[end - 1]) or _ALIVE.fullmatch("".join(words[end : end + 1]))
                    if alive and not _NOT_ALIVE.search(before) and not {"of", "by", "for"} & set(words[:start]):
                        yield _as_number(count), capital(name)
                    break


def _as_number(count: str) -> str:
    return str(_SPELT.index(count) + 1) if count in _SPELT else "1" if count in ("a", "an") else as_number(count)
