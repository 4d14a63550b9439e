"""Cairn's stat lines, which have no hit dice: "4 HP, 1 Armor, 9 STR, 8 DEX, 5 WIL, claw (d6)"."""

import re

from rules.dice.notation import DICE
from rules.importers.monsters.blocks import Block

RULE = "Cairn's numbers, converted as 1 HD for each 3 HP, and AC 10 with 2 more for each point of Armor"
_ATTACK = re.compile(rf"([a-z][a-z -]{{1,30}}?) \(({DICE})(\+{DICE})?(?:, *([^()\n]{{1,40}}))?\)", re.IGNORECASE)
LINE = re.compile(
    r"\b(?P<hp>[0-9]{1,3}) HP(?P<scores>(?:, +[0-9]{1,2} (?:Armou?r|STR|DEX|WIL)\b){1,4})"
    rf"(?P<attacks>(?:(?:,| or|, or) +{_ATTACK.pattern}){{0,6}})",
    re.IGNORECASE,
)


def convert(line: re.Match[str], block: Block) -> None:
    """A creature there makes one of its attacks in a round, and "d6+d6" is a pair of blows."""
    scores = [score.strip() for score in line["scores"].split(",") if score]
    armor = sum(int(score.split()[0]) for score in scores if "arm" in score.lower())
    attacks = [(name.removeprefix("or "), *rest) for name, *rest in _ATTACK.findall(line["attacks"])]
    routines = (f"{1 + bool(pair)} × {name} ({'1' * die[0].isalpha()}{die})" for name, die, pair, _how in attacks)
    block.converted = RULE
    block.take("hd", str(max(round(int(line["hp"]) / 3), 1)))
    block.take("hp", line["hp"])
    block.take("aac", str(10 + 2 * armor))
    block.take("attacks", " or ".join(routines) or "none")
    block.take("notes", "; ".join([", ".join(scores), *(f"{name}: {how.strip()}" for name, *_, how in attacks if how)]))
