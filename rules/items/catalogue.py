"""The gear that ships, with its prices and weights, and which of it a name means."""

import re
from functools import cache, lru_cache
from typing import Literal

from pydantic import Field

from rules.core import data, names, nouns
from rules.core.parts import Model
from rules.items.supplies import Supply, supply_of

WareKind = Literal["weapons", "ammunition", "armor", "gear"]
Protection = Literal["light", "medium", "heavy", "shield"]

_SUPPLIES: dict[Supply | None, str] = {"torch": "torches", "oil": "flask-of-oil", "ration": "rations"}
_LENGTH = re.compile(r"\b[0-9]+ ?(?:'|(?:foot|feet|ft)\b\.?)(?: long)?(?: of\b)?")
_MAKE = re.compile(r"(?<!\w)[+-][1-9]\b|\b(?:silver(?:ed)?|elven|elvish|elfin|magic(?:al)?)\b", re.IGNORECASE)


class Ware(Model):
    name: str
    kind: WareKind
    # The price of a lot.
    gold: int = Field(ge=0)
    lot: int = Field(1, ge=1)
    # Of one, in coins.
    weight: int = Field(0, ge=0)
    # The coins that fit in a sack.
    holds: int = Field(0, ge=0)
    armor: Protection | None = None
    also_called: list[str] = Field(default_factory=list)


@cache
def wares() -> dict[str, Ware]:
    return data.load("wares.toml", Ware)


def _spellings(name: str) -> list[str]:
    """As written and with its words sorted, so that "chainmail" and "Sack (large)" are both found."""
    plain = _LENGTH.sub(" ", names.fold(name)).replace("armor", "armour").replace("&", " and ").replace("'", "")
    words = [nouns.singular(word) for word in re.findall(r"\w+", plain) if word not in ("a", "an", "the")]
    return ["".join(words), " ".join(sorted(words))]


@cache
def _by_spelling() -> dict[str, str]:
    return {
        spelling: key
        for key, ware in wares().items()
        for name in (ware.name, *ware.also_called)
        for spelling in _spellings(name)
    }


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    """The ware that this whole name means, or nothing."""
    if re.search(r"[+-][0-9]", name):
        return ""
    spelt = (_by_spelling().get(spelling) for spelling in _spellings(name))
    return next(filter(None, spelt), "") or _SUPPLIES.get(supply_of(name), "")


def key_beneath(name: str) -> str:
    """Like `key_of`, but "elven sword +1" is a sword too."""
    if key := key_of(name):
        return key
    key = key_of(_MAKE.sub(" ", name))
    return key if key and wares()[key].kind != "gear" else ""


def usual(armor: Protection) -> Ware:
    return next(ware for ware in wares().values() if ware.armor == armor)
