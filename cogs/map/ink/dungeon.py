"""A dungeon in black ink: hatched rock, a warm pool of light, and grey for what is only remembered."""

from collections.abc import Collection
from functools import lru_cache
from typing import TYPE_CHECKING

from cogs.map.ink import dungeon_marks as marks
from cogs.map.ink.page import Page
from cogs.map.ink.pen import Mark, Point, noise, stamp
from rules.explore.maps.board import DOORS, OPEN_DOOR, OPEN_SECRET_DOOR, TRAP
from rules.explore.maps.cells import Cell, beside, column_name
from rules.explore.maps.layout import DOOR, DOWN, ENTRANCE, FLOOR, ROCK, SECRET_DOOR, UP
from rules.explore.maps.sight import REACH
from rules.explore.maps.view import View

if TYPE_CHECKING:
    from PIL.Image import Image

# Pixels to a square. The largest that keeps the map within `_WIDTH` is used, and few sizes mean few stamps.
_SIZES = (64, 52, 44, 36, 28, 20, 14, 10)
_WIDTH = 1_100
_LEAST_COLUMNS, _LEAST_ROWS = 11, 7
_HATCHED_FROM = 20

_REMEMBERED, _LIT, _GLOW = (222, 223, 220), (255, 246, 214), (255, 196, 92)
_SEEN, _UNSEEN, _SOLID = (253, 249, 236), (208, 208, 206), (168, 152, 126)
_NIGHT = (40, 42, 66)
_OUTWARDS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_DOOR_MARKS: dict[str, Mark] = {
    DOOR: marks.door,
    OPEN_DOOR: marks.open_door,
    SECRET_DOOR: marks.secret_door,
    OPEN_SECRET_DOOR: marks.open_door,
}
_HOLD_MARKS: dict[str, Mark] = {
    "stuck": marks.cross,
    "locked": marks.padlock,
    "barred": marks.bar,
    "spiked": marks.spike,
    "held": marks.seal,
}


def draw_dungeon(view: View) -> Page:
    sheet = _Sheet(view)
    sheet.page.graph_paper(sheet.size)
    sheet.rock()
    sheet.floors()
    sheet.walls()
    page = sheet.page
    page.trail(view, sheet.middle, sheet.size)
    sheet.features()
    if not (view.lights or view.title):
        sheet.darken()
    page.tokens(view, sheet.middle, sheet.size)
    page.rulers(
        [(sheet.middle((x, 0))[0], column_name(x)) for x in sheet.columns if x >= 0],
        [(sheet.middle((0, y))[1], str(y + 1)) for y in sheet.rows if y >= 0],
        sheet.size,
        sheet.middle(view.tokens[0].at) if view.tokens else None,
    )
    page.legend(view.tokens, "1 square = 10 ft")
    return page


def _span(numbers: Collection[int], least: int) -> range:
    low, high = min(numbers) - 1, max(numbers) + 2
    spare = max(least - (high - low), 0)
    return range(low - spare // 2, high + spare - spare // 2)


class _Sheet:
    def __init__(self, view: View) -> None:
        self.view = view
        self.floor = sorted(cell for cell, symbol in view.cells.items() if symbol != ROCK)
        shown = [*self.floor, *(token.at for token in view.tokens)]
        self.rows = _span({y for _x, y in shown}, _LEAST_ROWS)
        self.columns = _span({x for x, _y in shown}, max(_LEAST_COLUMNS, len(self.rows) * 2 // 3))
        longest = max(len(self.columns), len(self.rows))
        self.size = next((size for size in _SIZES if size * longest <= _WIDTH), _SIZES[-1])
        self.page = Page(len(self.columns) * self.size, len(self.rows) * self.size, view.title)
        # Each side of a square, numbered clockwise from the top, that faces rock or the unknown.
        self.sides = [
            (cell, side, symbol == ROCK or self._is_jamb(cell, side))
            for cell in self.floor
            for side, near in enumerate(beside(cell))
            if (symbol := view.cells.get(near)) in (ROCK, None)
        ]

    def _runs_lengthways(self, door: Cell) -> bool:
        """Whether the way through a door is from top to bottom, judging by what is known around it."""
        votes = [{None: 0, ROCK: -1}.get(self.view.cells.get(near), 1) for near in beside(door)]
        return sum(votes[0::2]) >= sum(votes[1::2])

    def _is_jamb(self, cell: Cell, side: int) -> bool:
        """A door is taken to hang between two walls, even if the light has not reached them."""
        return self.view.cells[cell] in DOORS and bool(side % 2) == self._runs_lengthways(cell)

    def middle(self, cell: Point) -> Point:
        return (cell[0] - self.columns.start + 0.5) * self.size, (cell[1] - self.rows.start + 0.5) * self.size

    def _mask(self, cells: Collection[Cell], *, soft: bool = False) -> "Image":
        from PIL import Image

        width = len(self.columns)
        squares = bytearray(width * len(self.rows))
        for x, y in cells:
            if x in self.columns and y in self.rows:
                squares[(y - self.rows.start) * width + x - self.columns.start] = 255
        blend = Image.Resampling.BILINEAR if soft else Image.Resampling.NEAREST
        return Image.frombytes("L", (width, len(self.rows)), squares).resize((self.page.width, self.page.height), blend)

    def rock(self) -> None:
        if self.size < _HATCHED_FROM:
            rock = [cell for cell, symbol in self.view.cells.items() if symbol == ROCK]
            self.page.wash(_SOLID, (0, 0), self._mask(rock, soft=True))
            return
        # Clusters lie on a lattice of thirds of a square, so that two walls never both hatch one spot.
        spots: set[Cell] = set()
        for (x, y), side, is_wall in self.sides:
            out_x, out_y = _OUTWARDS[side]
            for along in range(-2, 3) if is_wall else ():
                near = 3 * x + 2 * out_x + along * out_y, 3 * y + 2 * out_y + along * out_x
                far = near[0] + out_x, near[1] + out_y
                spots.update([near, far] if abs(along) < 2 and noise(*far, 1) % 5 < 3 else [near])
        for luck, x, y in sorted((noise(*spot), *spot) for spot in spots):
            at = self.middle((x / 3 + (luck % 9 - 4) / 90, y / 3 + (luck // 9 % 9 - 4) / 90))
            mark = marks.hatching if luck % 23 else marks.pebbles
            self.page.press(stamp(mark, self.size, variant=luck // 81 % 24, reach=0.34), at)

    def floors(self) -> None:
        from PIL import ImageChops

        view, page = self.view, self.page
        floor = self._mask(self.floor)
        page.wash(_SEEN if view.title else _REMEMBERED, (0, 0), floor)
        if view.unseen:
            page.wash(_UNSEEN, (0, 0), self._mask(view.unseen))
        if view.lit:
            lit = ImageChops.darker(floor, self._mask(view.lit, soft=True))
            page.wash(_LIT, (0, 0), lit)
            glow = _glow(self.size)
            for x, y in map(self.middle, dict.fromkeys(view.lights)):
                left, top = round(x - glow.width / 2), round(y - glow.height / 2)
                page.wash(
                    _GLOW,
                    (left, top),
                    ImageChops.multiply(glow, lit.crop((left, top, left + glow.width, top + glow.height))),
                )
        grid = [stamp(marks.floor, self.size, variant=variant) for variant in range(16)]
        for cell in self.floor:
            page.press(grid[noise(*cell) % 16], self.middle(cell))

    def walls(self) -> None:
        for cell, side, is_wall in self.sides:
            if not is_wall:
                self.page.press(stamp(marks.fade, self.size, turns=side), self.middle(cell))
        walls = [[stamp(marks.wall, self.size, variant=n, turns=side) for n in range(5)] for side in range(4)]
        for cell, side, is_wall in self.sides:
            if is_wall:
                self.page.press(walls[side][noise(*cell, side) % 5], self.middle(cell))

    def darken(self) -> None:
        from PIL import Image

        self.page.wash(_NIGHT, (0, 0), Image.new("L", (self.page.width, self.page.height), 90))

    def features(self) -> None:
        for cell in self.floor:
            symbol = self.view.cells[cell]
            if symbol != FLOOR:
                for mark in self._marks(cell, symbol):
                    self.page.press(mark, self.middle(cell))
        for cell, label in sorted(self.view.labels.items()):
            self.page.press(stamp(marks.letter, self.size, label, False), self.middle(cell))

    def _door(self, cell: Cell, symbol: str) -> list["Image"]:
        size, turns = self.size, 0 if self._runs_lengthways(cell) else 1
        hold = self.view.holds.get(cell, "") if symbol in (DOOR, SECRET_DOOR) else ""
        drawn = [stamp(marks.portcullis if hold == "portcullis" else _DOOR_MARKS[symbol], size, turns=turns)]
        if hold in _HOLD_MARKS:
            # A padlock stays upright.
            drawn.append(stamp(_HOLD_MARKS[hold], size, turns=0 if hold == "locked" else turns))
        return drawn if symbol in (DOOR, OPEN_DOOR) else [*drawn, stamp(marks.letter, size, "S", True)]

    def _marks(self, cell: Cell, symbol: str) -> list["Image"]:
        size, is_open = self.size, [self.view.cells.get(near, ROCK) != ROCK for near in beside(cell)]
        if symbol in _DOOR_MARKS:
            return self._door(cell, symbol)
        way_in = is_open.index(True) if any(is_open) else 0
        if symbol in (UP, DOWN):
            return [stamp(marks.stairs, size, symbol == DOWN, turns=(way_in + 2) % 4)]
        if symbol == ENTRANCE:
            return [stamp(marks.entrance, size, turns=way_in)]
        return [stamp(marks.trap, size)] if symbol == TRAP else []


@lru_cache(maxsize=len(_SIZES))
def _glow(size: int) -> "Image":
    from PIL import Image

    falling = Image.radial_gradient("L").point(lambda distance: round(215 * max(1 - distance / 180, 0) ** 1.3))
    return falling.resize(((2 * REACH + 1) * size,) * 2, Image.Resampling.BILINEAR)
