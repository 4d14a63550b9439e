"""An actor exported from Foundry's Old-School Essentials system."""

import re
from typing import Any

from rules.characters.abilities import ABILITIES
from rules.characters.coins import GOLD
from rules.core.refusal import Refusal
from rules.core.text import clean, quote
from rules.importers.files.records import as_text, without_html
from rules.importers.sheets.written import Listed, WrittenSheet
from rules.items.catalogue import Protection

# Its light armour is leather, and its heavy is chain or plate, which their AC tells apart.
_ARMOR: dict[str, Protection] = {"light": "light", "heavy": "heavy", "shield": "shield"}
_CHAIN_AAC = 14


def is_actor(document: Any) -> bool:
    return isinstance(document, dict) and "type" in document and isinstance(_system(document), dict)


def _system(document: dict[str, Any]) -> Any:
    """Before Foundry 10 it was called data."""
    return document.get("system", document.get("data"))


def _at(node: Any, path: str) -> Any:
    for step in path.split("."):
        node = node.get(step) if isinstance(node, dict) else None
    return node


def _text(node: Any, path: str) -> str:
    return clean(without_html(as_text(_at(node, path))[:5_000]))


def _number(node: Any, path: str) -> int | None:
    found = re.fullmatch(r"([+-]?[0-9]{1,9})(?:\.0+)?", _text(node, path))
    return int(found[1]) if found else None


def _list(node: Any) -> list[Any]:
    return node if isinstance(node, list) else []


def read_actor(actor: dict[str, Any]) -> WrittenSheet:
    system = _system(actor)
    if actor["type"] != "character":
        raise Refusal(
            f"That is Foundry's {quote(as_text(actor['type']))}, not a character. /monster import takes monsters."
        )
    if not isinstance(system.get("scores"), dict):
        raise Refusal("That actor is not from Foundry's Old-School Essentials system. Paste the sheet as text.")
    sheet = WrittenSheet(
        name=_text(actor, "name"),
        class_name=_text(system, "details.class"),
        level=_number(system, "details.level"),
        # A score of 0 was never filled in.
        scores={ability: score for ability in ABILITIES if (score := _number(system, f"scores.{ability[:3]}"))},
        hp=_number(system, "hp.value"),
        max_hp=_number(system, "hp.max"),
        xp=_number(system, "details.xp"),
        alignment=_text(system, "details.alignment"),
        languages=[clean(as_text(one)) for one in _list(_at(system, "languages.value"))],
    )
    for path in ("title", "notes", "biography"):
        sheet.note(_text(system, f"details.{path}"))
    for item in _list(actor.get("items")):
        if isinstance(item, dict) and (name := _text(item, "name")):
            _take_item(sheet, name, _text(item, "type"), _system(item))
    return sheet


def _take_item(sheet: WrittenSheet, name: str, kind: str, system: Any) -> None:
    count = _number(system, "quantity")
    if kind == "spell":
        sheet.spell_book.append(name)
        # Despite its name, `cast` counts the castings that are left.
        memorized, left = (_number(system, field) for field in ("memorized", "cast"))
        copies = min(max(memorized or 0, left or 0), 20)
        sheet.spells += [name] * copies
        sheet.spent += [name] * (0 if left is None else copies - min(max(left, 0), copies))
    elif kind == "ability":
        sheet.note(name)
    elif not sheet.take_money(f"{count or 0} {re.sub(r' ?[(].*', '', name)}"):
        thing = Listed(name, in_use=_at(system, "equipped") is True)
        # Foundry leaves at 0 the quantity of what it does not count.
        thing.count = count if count and (count > 1 or _number(system, "quantity.max")) else None
        if count == 0 and _number(system, "quantity.max"):
            sheet.note(f"{name}: none left")
            return
        cost = re.fullmatch(r"[0-9]{1,7}(?:\.[0-9]+)?", _text(system, "cost"))
        thing.copper = round(float(cost[0]) * GOLD) or None if cost else None
        if kind == "weapon":
            thing.is_weapon, thing.damage, thing.bonus = True, _text(system, "damage"), _number(system, "bonus") or 0
        elif kind == "armor":
            thing.armor = _ARMOR.get(_text(system, "type"))
            if thing.armor != "shield" and _number(system, "aac") == _CHAIN_AAC:
                thing.armor = "medium"
        sheet.things.append(thing)
