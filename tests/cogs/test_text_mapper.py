"""A Text Mapper map is drawn, numbered and crossed as its file has it."""

import pytest

from cogs.map.ink import wilderness
from cogs.map.ink.page import Page
from cogs.map.ink.terrain_marks import IN_COLUMNS
from cogs.ui.lettering import font
from rules.explore.maps.cells import name_of
from rules.explore.maps.columns import HEADINGS, Scenery, sides
from rules.explore.maps.view import View
from rules.importers.maps.reading import read_map
from tests.support.pictures import sent

HEXES = "\n".join(f"0{x}0{y} forest" for x in range(1, 7) for y in range(1, 6))
MAP = f"""{HEXES}
0202 village
0501 dune
0502 ruined-tower
0503 ruined-castle
0301-0304 river
0101-0301 trail
""".replace("0501 forest\n", "").encode()


def test_its_words_rivers_and_trails_are_all_kept():
    draft = read_map(MAP)
    layout = draft.layout
    assert not draft.warnings and layout.at(layout.spots["0501"]) == "d"
    assert [place.name for place in layout.key.values()] == ["Village", "Ruined tower", "Ruined castle"]
    assert all(layout.name_of(cell) == number for number, cell in layout.spots.items())

    def leaving(number, way):
        return [HEADINGS[side] for side in sides(layout.scenery[name_of(layout.spots[number])].ways[way])]

    assert leaving("0302", "river") == ["south", "north"] and leaving("0201", "trail") == ["north-east", "north-west"]
    assert layout.scenery[name_of(layout.spots["0202"])].beneath == "forest"


def test_north_is_up_and_even_columns_hang_low():
    at = {number: wilderness._position(cell, IN_COLUMNS) for number, cell in read_map(MAP).layout.spots.items()}
    moved = {number: (at[number][0] - at["0101"][0], at[number][1] - at["0101"][1]) for number in at}
    assert moved["0105"] == pytest.approx((0, 4)) and moved["0501"] == pytest.approx((2 * 3**0.5, 0))
    assert moved["0201"] == pytest.approx((3**0.5 / 2, 0.5))


def test_no_name_is_printed_over_another(monkeypatch):
    layout, boxes = read_map(MAP).layout, []

    def write(_page, at, text, pixels, *_style, **_more):
        if "Long" in text or "harbour" in text:
            half = font(pixels).getlength(text) / 2
            boxes.append((at[0] - half, at[0] + half, at[1] - pixels / 2 + 0.1, at[1] + pixels / 2))

    monkeypatch.setattr(Page, "write", write)
    cells = dict.fromkeys(layout.spots.values(), "forest")
    labels = dict.fromkeys(cells, "Longstone harbourage")
    wilderness.draw_wilderness(View("wilderness", cells, [], labels, columns=layout.columns))
    pairs = ((one, other) for at, one in enumerate(boxes) for other in boxes[:at])
    assert len(boxes) == 60 and not any(a[0] < b[1] and b[0] < a[1] and a[2] < b[3] and b[2] < a[3] for a, b in pairs)


async def test_it_is_crossed_by_its_own_headings_and_numbers(referee, ada, dice):
    dice.always(6)
    started = await referee.choose(await referee("map load", file=("hexes.txt", MAP)), "The top left (0101)")
    assert "at 0101" in started.public and {"South", "South-east"} <= set(started.buttons)
    assert "**0102**" in (await referee.tap(started, "South")).public
    assert "**0302**" in (await referee("map travel", to="east 2")).public
    assert "**0301**" in (await referee("map travel", to="north")).public
    assert "at 0301" in (await ada("turn status")).text and "at 0301" in (await ada("map show")).public
    assert "0104 to 0305 is **revealed**" in (await referee("map reveal", area="0104:0305")).public
    assert await sent(await referee("map show", full=True), public=False)


def test_a_lost_party_draws_a_river_as_it_seems_to_run():
    assert Scenery(ways={"river": 0b100100}).veered(1).ways == {"river": 0b010010}
