"""A hex map in ink and watercolour."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cogs.map.ink import terrain_marks as marks
from cogs.map.ink.page import Page, lettering
from cogs.map.ink.pen import INK, Point, noise, stamp
from cogs.ui.lettering import font
from rules.explore.maps.cells import Cell, column_name, has_name, hexes_around, name_of
from rules.explore.maps.terrain import EDGE
from rules.explore.maps.view import View

if TYPE_CHECKING:
    from PIL.Image import Image

_SIZES = (140, 112, 88, 68, 52, 36, 24, 16, 10)
_WIDTH = 1_200
_LEAST_COLUMNS = 5
# From this size up, each hex has room for its own name.
_NAMED_FROM = 68
_ROW = 1.5 * marks.RADIUS
_TOKEN = 0.6
_PAVED = ("road", "town")
_NAME_COLOUR = (74, 62, 52)


def draw_wilderness(view: View) -> Page:
    land = {cell: view.cells[cell] for cell in sorted(view.cells) if view.cells[cell] != EDGE}
    spots = [_position(cell) for cell in (*land, *(token.at for token in view.tokens))] or [(0, 0)]
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*spots, strict=True))
    height = bottom - top + 2 * marks.RADIUS
    width = max(right - left + 1, _LEAST_COLUMNS, height * 2 / 3)
    size = next((size for size in _SIZES if size * max(width, height) <= _WIDTH), _SIZES[-1])
    page = Page(round(width * size), round(height * size), view.title, ruled=size < _NAMED_FROM)

    def middle(cell: Cell) -> Point:
        x, y = _position(cell)
        return (x - (left + right - width) / 2) * size, (y - top + marks.RADIUS) * size

    beyond = {near for cell in land for near in hexes_around(cell)} - view.cells.keys()
    for cell in sorted(beyond):
        x, y = middle(cell)
        if has_name(cell) and size * 0.49 < x < page.width - size * 0.49 and size / 2 < y < page.height - size / 2:
            page.press(stamp(marks.unknown, size), (x, y))
    for cell, terrain in land.items():
        page.press(stamp(marks.ground, size, terrain, cell in view.labels, variant=noise(*cell) % 3), middle(cell))
    for cell, terrain in land.items():
        for mark in _details(view, cell, terrain, size):
            page.press(mark, middle(cell))
    if size >= _NAMED_FROM:
        for cell in filter(has_name, land):
            x, y = middle(cell)
            page.write((x, y - 0.35 * size), name_of(cell), 0.2 * size, _NAME_COLOUR, bold=True)
    else:
        columns, rows = (sorted({number for number in axis if number >= 0}) for axis in zip(*land, strict=True))
        across = [(middle((x, 0))[0], column_name(x)) for x in columns]
        page.rulers(across, [(middle((0, y))[1], str(y + 1)) for y in rows], round(size * _ROW))
    page.trail(view, middle, round(size * _TOKEN))
    page.tokens(view, middle, round(size * _TOKEN))
    for cell, name in sorted(view.labels.items()):
        _name_place(page, middle(cell), name, size)
    page.legend(view.tokens, "1 hex = 6 miles")
    return page


def _name_place(page: Page, middle: Point, name: str, size: int) -> None:
    name, pixels = lettering(name, 20), round(max(0.21 * size, 0.5 * page.em))
    half = font(pixels).getlength(name) / 2
    at = min(max(middle[0], half), page.width - half), middle[1] + 0.21 * size + pixels / 2
    page.write(at, name, pixels, INK, bold=True, halo=True)


def _position(cell: Cell) -> Point:
    return cell[0] + cell[1] % 2 / 2, cell[1] * _ROW


def _details(view: View, cell: Cell, terrain: str, size: int) -> Iterator["Image"]:
    around = [view.cells.get(near) for near in hexes_around(cell)]
    if terrain in _PAVED:
        joined = tuple(side for side, near in enumerate(around) if near in _PAVED)
        if joined or terrain == "road":
            yield stamp(marks.road, size, joined)
    if terrain == "town":
        yield stamp(marks.town, size)
    elif cell in view.labels:
        yield stamp(marks.entrance if cell in view.entrances else marks.landmark, size)
    if cell in view.unseen:
        yield stamp(marks.veil, size)
    for side, near in enumerate(around):
        if near == EDGE or (near and (near == "water") != (terrain == "water")):
            yield stamp(marks.border, size, side, near != EDGE)
