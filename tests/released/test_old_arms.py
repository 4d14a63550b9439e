"""Weapons and armour, as format 1 kept them, open as things in the pack."""

import json

import pytest

from bot.storage.upgrading import upgrade
from rules.belongings import arms
from rules.characters import party
from rules.core.parts import State
from rules.core.refusal import Refusal
from rules.items import hands, inventory, load
from tests.support.sandbox import ADA, Sandbox

BRAND = {"id": 4, "name": "Brand", "owner": ADA, "class_key": "fighter", "armor": "medium", "shield": True}
SWORD = {"id": 6, "name": "sword", "damage": "2d4", "kind": "slashing", "use": "melee", "elven": False, "bonus": 1}
BOW = {"id": 5, "name": "bow", "damage": "1d6", "kind": "piercing", "use": "missile", "elven": False, "bonus": 0}


def test_an_old_sheet_keeps_its_arms_and_its_slots():
    old = {
        "party": {"characters": [BRAND]},
        "weapons/4": {"weapons": [SWORD, BOW]},
        "inventory/4": {"items": [{"id": 7, "name": "Bow"}, {"id": 8, "name": "Rope"}]},
    }
    parts = {address: json.dumps(body) for address, body in old.items()}
    steps = {9: {"weapons/4": json.dumps({"weapons": [BOW]})}}
    upgrade(1, parts, steps)
    box = Sandbox()
    box.state = State(box.state.parts | parts, last_id=8)
    game = box.game()
    brand = party.named(game, "Brand")
    pack = [(item.name, item.worn) for item in inventory.carried(game, brand)]
    assert pack == [("Bow", False), ("Rope", False), ("sword", False), ("Chain mail", True), ("Shield", True)]
    assert str(hands.in_hand(game, brand)) == "2d4, slashing, +1 weapon"
    assert load.slots_filled(game, brand) == 2
    with pytest.raises(Refusal, match=r"out of date.*has a fresh menu"):
        box.play(arms.ready, 4, BOW["id"], by=ADA)
    box.play(arms.ready, 4, 7, by=ADA)
    assert box.told.startswith("Brand has Bow in hand.")
    assert set(steps[9]) == {"hands/4", "inventory/4"}
    assert "sword" not in steps[9]["inventory/4"]
