"""Monsters in JSON and YAML, however deep they lie: a list, an object keyed by name, a Foundry actor."""

from collections.abc import Iterator
from typing import Any

from rules.importers.files.records import as_text, without_html
from rules.importers.monsters.blocks import Block, key_of

# Fields that only hold others.
_GROUPS = ("system", "data", "stats", "statblock", "details", "attributes", "combat")
_OBSIDIAN = ("layout", "statblock", "obsidianUIMode", "aliases", "columns")


def blocks_in(document: Any, place: str = "") -> list[Block]:
    blocks = []
    for number, (name, record) in enumerate(_records(document, ""), 1):
        block = Block(place or f"Entry {number}")
        for label, value in record.items():
            if label not in _OBSIDIAN:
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
    # Foundry keeps attacks among an actor's items, and an AC that is not in use at 0.
    if isinstance(items := flat.get("items"), list) and "thac0" in flat:
        weapons = [_flattened(item) for item in items if isinstance(item, dict) and item.get("type") == "weapon"]
        first = [weapon for weapon in weapons if weapon.get("pattern") == weapons[0].get("pattern")]
        flat["attacks"] = flat.get("attacks") or [weapon | {"count": _most(weapon.get("counter"))} for weapon in first]
        flat = {label: value for label, value in flat.items() if label != "type"}
        if as_text(flat.get("aac")) == "0":
            flat["AC (descending)"] = flat.pop("ac", "")
            del flat["aac"]
    return flat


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
        plus = inner.get("modifier", "0")
        return inner["number"] + ("" if plus == "0" else plus if plus.startswith("-") else f"+{plus}")
    if "name" in inner:
        return ": ".join(filter(None, (inner["name"], inner.get("notes"))))
    if key == "treasure" and "type" in value:
        return as_text(value["type"])
    if key in ("move", "number"):
        return next(iter(inner.values()), "")
    return as_text(value) or ", ".join(f"{label} {_worded(one, None)}" for label, one in value.items())
