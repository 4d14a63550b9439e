"""Telling from its name that an item is a supply, which is counted as it is used: a torch, a ration, an arrow."""

import re
from typing import Literal

from rules.core import names

Supply = Literal["torch", "oil", "candle", "ration", "trap", "spike", "arrow", "silver-arrow", "bolt", "stone"]
AMMUNITION: tuple[Supply, ...] = ("arrow", "silver-arrow", "bolt", "stone")

_VESSEL = "(?:flask|pint|bottle|jar|pot|vial)s?"
_FORMS: dict[Supply, str] = {
    "torch": "(?:(?:wooden|pitch|spare) )?torch(?:es|s)?",
    "oil": f"(?:{_VESSEL} (?:of )?)?(?:(?:lamp|lantern) )?oils?(?: {_VESSEL})?",
    "candle": "(?:(?:wax|tallow|beeswax) )?candles?",
    "ration": "(?:(?:iron|standard|trail|fresh|preserved|dried) )?(?:rations?|food|provisions)"
    "(?: (?:iron|standard|trail|fresh|preserved|dried))?",
    "trap": "traps?(?: (?:making )?(?:suppl(?:y|ies)|kits?|parts?|materials?))?",
    "spike": "(?:(?:iron|metal|door) )?(?:spikes?|pitons?)(?: iron)?",
    "arrow": "arrows?",
    "silver-arrow": "silver(?:ed| tipped)? arrows?",
    "bolt": "(?:crossbow )?(?:bolt|quarrel)s?",
    "stone": "sling ?(?:stone|bullet)s?",
}
NOUNS: dict[Supply, tuple[str, str]] = {
    "torch": ("torch", "torches"),
    "oil": ("flask of oil", "flasks of oil"),
    "candle": ("candle", "candles"),
    "ration": ("ration", "rations"),
    "trap": ("trap kit", "trap kits"),
    "spike": ("spike", "spikes"),
    "arrow": ("arrow", "arrows"),
    "silver-arrow": ("silver arrow", "silver arrows"),
    "bolt": ("bolt", "bolts"),
    "stone": ("sling stone", "sling stones"),
}
_LEAD = "(?:(?:an?|the|some) )?(?:(?:bundle|pack|box|day|week)s? (?:of )?)?"


def supply_of(name: str) -> Supply | None:
    """The whole name must fit, so that oil of slipperiness is never poured into a lantern."""
    if re.search(r"\+[0-9]", name):
        return None
    words = " ".join(re.findall(r"[^\W\d]+", re.sub(r"\(.*?\)|'s\b|\bx ?[0-9]+|[0-9]+ ?x\b", " ", names.fold(name))))
    return next((supply for supply, form in _FORMS.items() if re.fullmatch(_LEAD + form, words)), None)


def are_thieves_tools(name: str) -> bool:
    return bool(re.search(r"\bthie[fv]\S* (?:tool|kit|pick)|\btools\W+thie[fv]|\block.?pick", names.fold(name)))
