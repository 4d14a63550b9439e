"""Monsters in JSON and YAML, however deep they lie: a list, an object keyed by name, a Foundry actor."""

import re
from collections.abc import Iterator
from typing import Any

from rules.importers.files.records import as_text, without_html
from rules.importers.monsters.blocks import Block, key_of

# Fields that only hold others.
_GROUPS = ("system", "data", "stats", "statblock", "details", "attributes", "combat")
# Obsidian's and Foundry's own affairs.
_NOT_THE_MONSTERS = re.compile(
    r"_.*|layout|statblock|obsidianUIMode|aliases|columns|img|folder|sort|ownership|prototypeToken"
)
_PARAGRAPH = re.compile(r"<p>([^<>:]{1,30}):([^<>]{1,200})</p>")


def blocks_in(document: Any, place: str = "") -> list[Block]:
    blocks = []
    for number, (name, record) in enumerate(_records(document, ""), 1):
        block = Block(place or f"Entry {number}")
        for label, value in record.items():
            if not _NOT_THE_MONSTERS.fullmatch(label):
                block.take(label, _worded(value, key_of(label)))
        block.call(name)
        blocks.append(block)
    return blocks


def _records(node: Any, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    if isinstance(node, list):
        for child in node:
            yield from _records(child, name)
    elif isinstance(node, dict):
        record = _flattened(node)
        keys = {key_of(label) for label in record}
        if keys & {"hd", "ac"} or {"name", "level"} <= keys:
            yield name, record
        else:
            for label, child in node.items():
                yield from _records(child, as_text(node.get("name")) or label)


def _flattened(node: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for label, value in node.items():
        if isinstance(value, dict) and label.lower() in _GROUPS:
            flat |= _flattened(value)
        elif isinstance(value, dict) and key_of(label) == "hp" and "hd" in value:
            flat["hd"] = value["hd"]
        elif isinstance(value, dict) and key_of(label) == "ac" and "value" not in value:
            flat |= {f"AC ({way})": number for way, number in value.items()}
        else:
            flat[label] = value
    return _as_an_actor(flat) if isinstance(flat.get("items"), list) and flat.keys() & {"thac0", "hitDice"} else flat


def _as_an_actor(flat: dict[str, Any]) -> dict[str, Any]:
    """Foundry keeps attacks and spells among an actor's items, and any number that is not in use at 0."""
    items = [_flattened(item) for item in flat.pop("items") if isinstance(item, dict)]
    weapons = [item for item in items if item.get("type") == "weapon"]
    first = [weapon for weapon in weapons if weapon.get("pattern") == weapons[0].get("pattern")]
    # Basic Fantasy's items do not say how often each strikes, but its biographies open with the book's lines.
    for line in _PARAGRAPH.finditer(as_text(flat.get("biography"))):
        if (key := key_of(line[1])) in ("attacks", "damage") and key not in flat:
            flat[key], flat["biography"] = line[2], as_text(flat["biography"]).replace(line[0], "")
    flat["attacks"] = flat.get("attacks") or [weapon | {"count": _most(weapon.get("counter"))} for weapon in first]
    flat["spells"] = [item.get("name") for item in items if item.get("type") == "spell"]
    if (stars := as_text(flat.pop("specialAbility", ""))) in ("1", "2", "3"):
        flat["hitDice"] = _worded(flat.get("hitDice"), "hd") + "*" * int(stars)
    if as_text(flat.get("aac")) == "0":
        flat["AC (descending)"] = flat.pop("ac", "")
    unused = ("type", *(label for label in ("aac", "xp", "initBonus") if as_text(flat.get(label)) == "0"))
    return {label: value for label, value in flat.items() if label not in unused}


def _most(counter: Any) -> Any:
    return counter.get("max") if isinstance(counter, dict) else None


def _worded(value: Any, key: str | None) -> str:
    if isinstance(value, list):
        between = {"damage": "/", "special": "; ", "notes": " "}.get(key or "", ", ")
        return between.join(filter(None, (_worded(one, key) for one in value)))
    if not isinstance(value, dict):
        return without_html(as_text(value))
    inner = {key_of(label) or label: as_text(one) for label, one in value.items()}
    if key in ("attacks", "actions") and inner.get("damage"):
        count = inner.get("number") or inner.get("attacks") or "1"
        return f"{'1' if count == '0' else count} × {inner.get('name') or inner.get('tags', '')} ({inner['damage']})"
    if key == "hd" and inner.get("number"):
        plus = inner.get("modifier") or inner.get("mod") or "0"
        return inner["number"] + ("" if plus == "0" else plus if plus.startswith("-") else f"+{plus}")
    if "name" in inner:
        return ": ".join(filter(None, (inner["name"], inner.get("notes"))))
    if key == "treasure" and "type" in value:
        return as_text(value["type"])
    if key in ("move", "number"):
        return next(iter(inner.values()), "")
    return as_text(value) or ", ".join(f"{label} {_worded(one, None)}" for label, one in value.items())
