"""The pool and the purses, which format 1 kept as sums in one part, open as coins."""

import json

from bot.storage.upgrading import upgrade
from rules.items.treasure.state import Pool


def test_an_old_pool_and_its_purses_open_as_they_were_in_every_state():
    old = {"pool": 382_153, "carried": True, "purses": {"1": 6_100}, "stamp": 7}
    parts = {"treasure": json.dumps(old)}
    steps = {2: {"treasure": json.dumps(old | {"carried": False, "purses": {}})}, 1: {"treasure": None}}
    upgrade(1, parts, steps)
    heap = {"coins": {"gold": 3_821, "silver": 5, "copper": 3}}
    assert Pool.model_validate_json(parts["treasure"]) == Pool(carried=heap, stamp=7)
    assert json.loads(parts["purses"])["held"] == {"1": {"gold": 61}}
    assert Pool.model_validate_json(steps[2]["treasure"]) == Pool(home=heap, stamp=7, unplaced=True)
    assert steps[1] == {"purses": None, "treasure": None}
