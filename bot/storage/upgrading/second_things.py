"""Format 2 had a shape each for gear, enchanted objects, valuables and unclaimed magic. All become things."""

import json
from functools import lru_cache
from typing import Any

from rules.items import inventory
from rules.items.things import Thing

_Record = dict[str, Any]


def upgrade(parts: dict[str, Any]) -> None:
    """Rewrite the parts in place."""
    for address, part in parts.items():
        match address.partition("/")[0].partition("@")[0]:
            case "inventory":
                part["things"] = [_gear(item) for item in part.pop("items")]
            case "treasure":
                _hoards(*filter(None, (part.get("carried"), part.get("home"))))
            case "treasure-caches":
                _hoards(*(cache["hoard"] for cache in part["lying"]))
            case "treasure-finds":
                _hoards(*(find["hoard"] for find in part["waiting"]))
            case "object-kinds":
                # A referee could set none of these.
                for kind in part["kinds"].values():
                    for unused in ("worn", "shield", "saves", "holds"):
                        kind.pop(unused, None)
    characters = {one["id"] for one in parts.get("party", {}).get("characters", ())}
    for held in parts.pop("objects", {}).get("objects", ()):
        # The memory of a used object could outlast its holder.
        if held["holder"] in characters:
            parts.setdefault(f"inventory/{held['holder']}", {"things": []})["things"].append(_object(held))


def upgrade_map(layout: _Record) -> None:
    places = (*layout.get("key", {}).values(), *layout.get("filed", {}).values())
    _hoards(*(place["hoard"] for place in places if "hoard" in place))


def _gear(item: _Record) -> _Record:
    """Whether the worth of claimed treasure was known was not stored, so it is taken not to be."""
    worth = item.pop("own_worth", None)
    return _with_facts(json.dumps(item | {"copper": worth, "appraised": worth is None}))


# A pack is much the same in each state that undo can reach.
@lru_cache(maxsize=4_096)
def _with_facts(item: str) -> _Record:
    """Gear from format 1 became a weapon or armour only when it was first used as one."""
    thing = Thing.model_validate_json(item)
    inventory.learn_facts(thing)
    return thing.model_dump(mode="json")


def _object(held: _Record) -> _Record:
    own = ("id", "holder", "look", "worn_over", "donned")
    return {
        "id": held["id"],
        "name": held["look"],
        "worn": held.get("worn_over") is not None or held.get("donned", False),
        "enchantment": {name: value for name, value in held.items() if name not in own},
    }


def _hoards(*hoards: _Record) -> None:
    for hoard in hoards:
        hoard["things"] = [*map(_valuable, hoard.pop("valuables", ())), *map(_magic, hoard.pop("magic", ()))]


def _valuable(lot: _Record) -> _Record:
    if dropped := lot.pop("dropped"):
        return _gear(dropped) | {"id": lot["id"]}
    return {"own_weight": lot.pop("weight"), "supply": None, "ware": "", "is_find": True} | lot


def _magic(item: _Record) -> _Record:
    if item["dropped"]:
        thing = _object(item["dropped"])
    else:
        thing = {"is_find": True, "enchantment": {"charges_found": item["charges"], "spells": item["spells"]}}
    thing["enchantment"]["true_name"] = item["name"]
    return thing | {"id": item["id"], "name": item["look"], "own_weight": item["weight"]}
