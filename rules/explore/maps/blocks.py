"""The lettered grid that lies over a module's own map, and the blocks of it that a referee types."""

import re
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from rules.core import limits, names
from rules.core.pictures import Picture
from rules.core.refusal import Refusal
from rules.core.text import quote
from rules.explore.maps.cells import Cell, name_of, read_cell

COLUMNS, ROWS = 26, 40

_BLOCK = re.compile(r"(not |but |and )*([a-z][0-9]{1,2})(?: ?(?::|to|\.\.| ) ?([a-z][0-9]{1,2}))?")


@dataclass(frozen=True)
class Grid:
    """Its cells are squares of `side` pixels, and A1 is at the top left."""

    side: int
    columns: int
    rows: int

    @classmethod
    def over(cls, picture: Picture) -> "Grid":
        side = ceil(max(picture.width / COLUMNS, picture.height / ROWS, 1))
        return cls(side, ceil(picture.width / side), ceil(picture.height / side))

    @property
    def last(self) -> Cell:
        return self.columns - 1, self.rows - 1

    def read(self, typed: str) -> int:
        """Return the cells of "B2:D4, E3, not C3", as the bits of a number. What follows a "not" is left out."""
        wanted = limits.text(typed, "that block", 200)
        if names.fold(wanted) in ("all", "everything"):
            return _block((0, 0), self.last)
        bits, is_left_out = 0, False
        for piece in filter(str.strip, re.split("[,;+]", wanted)):
            found = _BLOCK.fullmatch(names.fold(piece))
            one, other = (read_cell(found[2]), read_cell(found[3] or found[2])) if found else (None, None)
            if not (found and one and other):
                raise Refusal(f"I can't read {quote(piece.strip())} as a block. Name two corners, such as B2:D4.")
            if max(one[0], other[0]) >= self.columns or max(one[1], other[1]) >= self.rows:
                raise Refusal(f"{quote(piece.strip())} is off the picture, whose grid is A1:{name_of(self.last)}.")
            is_left_out = is_left_out or found[0].startswith(("not", "but", "and not"))
            bits = bits & ~_block(one, other) if is_left_out else bits | _block(one, other)
        if not bits:
            raise Refusal("That leaves nothing to show. Name two corners, such as B2:D4.")
        return bits


def _block(one: Cell, other: Cell) -> int:
    (left, right), (top, bottom) = (sorted(axis) for axis in zip(one, other, strict=True))
    row = (1 << right + 1) - (1 << left)
    return sum(row << y * COLUMNS for y in range(top, bottom + 1))


@lru_cache(maxsize=64)
def cells_of(bits: int) -> tuple[Cell, ...]:
    return tuple((at % COLUMNS, at // COLUMNS) for at, bit in enumerate(f"{bits:b}"[::-1]) if bit == "1")
