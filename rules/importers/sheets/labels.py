"""The words that character sheets use for their fields."""

import re

from rules.characters.abilities import ABILITIES

SCORES = {ability: f"{ability}|{ability[:3]}" for ability in ABILITIES} | {"charisma": "charisma|cha|chr"}
NUMBERS = {
    **SCORES,
    "max_hp": r"max(?:imum)?\.? ?(?:hp|hit ?points)|(?:hp|hit ?points) ?\(?max(?:imum)?\)?",
    "hp": r"(?:current )?(?:hp|hit ?points|hits)(?: current)?",
    "level": r"level|lvl|lv",
    "xp": r"(?:current )?(?:xp|exp|experience(?: points)?)",
    "ac": r"[ad]?ac|armou?r ?class",
}
WORDS = {
    "name": r"(?:character |pc )?name|character|pc",
    "class": r"(?:character )?class(?: ?(?:/|&|and) ?level)?",
    "race": r"race|ancestry|kindred",
    "alignment": r"alignment|align|al",
}
LISTS = {
    "weapons": r"weapons?|arms",
    "gear": r"(?:starting |other |magic )?(?:equipment|gear|items?)|inventory|possessions|carried|kit|armou?r"
    r"|weapons (?:and|&) armou?r|treasure|belongings|stuff",
    "money": r"money|coins?|wealth|purse|cash|(?:gold|money|coins) (?:remaining|left|carried|on hand)",
    "spell_book": r"spell ?book(?: contains| contents)?|(?:known spells|spells known)",
    "spells": r"(?:prepared |memori[sz]ed )?spells?(?: prepared| memori[sz]ed)?",
    "languages": r"languages?",
    "notes": r"notes?|background|description|(?:class |special )?abilities|skills|saves|saving throws",
}
_COINS = {"coin": r"gold|silver|copper|electrum|platinum|[gscep]p"}
_ALL = {key: re.compile(pattern, re.IGNORECASE) for key, pattern in (NUMBERS | WORDS | LISTS | _COINS).items()}


def key_of(label: str) -> str | None:
    words = label[:40].replace("_", " ").strip(" :.")
    return next((key for key, pattern in _ALL.items() if pattern.fullmatch(words)), None)
