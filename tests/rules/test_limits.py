"""The limits that would take too many uploads to reach through a real process."""

import pytest

from rules.core import limits
from rules.core.refusal import Refusal
from rules.tables.table import Table
from tests.support.maps import load, on_map
from tests.support.sandbox import Sandbox


def test_five_years_of_a_map_a_week_fit_and_one_past_the_limit_is_refused(monkeypatch):
    box = on_map("@.")
    for number in range(260):
        load(box, "@.", f"Map {number}")
    monkeypatch.setattr(limits, "MAPS", 261)
    with pytest.raises(Refusal, match="limit is 261 maps"):
        load(box, "@.", "One more")


def test_tables_and_maps_may_fill_thirty_megabytes_and_not_a_byte_more():
    def store(game, size):
        game.put(Table(formula="x" * (size - len(Table(formula="").model_dump_json()))), 1)

    box = Sandbox()
    box.play(store, limits.BULK_BYTES)
    assert sum(box.state.bulk_sizes.values()) == 30 * 2**20
    with pytest.raises(Refusal, match="limit is 30 MB"):
        box.play(store, limits.BULK_BYTES + 1)
