"""A hex map that its file draws in columns, as Text Mapper does.

Play knows only hexes in rows. Turned a twelfth of a circle, those are the same hexes, so such a map is stored in rows
and turned back wherever it is drawn, or a hex or a heading is named.
"""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.parts import Model
from rules.explore.maps.cells import Cell

# What `hexes_around` lies in, once it is turned.
HEADINGS = ("north-east", "south-east", "south", "south-west", "north-west", "north")

Way = Literal["river", "canyon", "trail", "road"]
# The sides of a hex by which each kind of way leaves it, as bits in the order of `hexes_around`.
Ways = dict[Way, Annotated[int, Field(ge=1, lt=64)]]

_Offset = Annotated[int, Field(ge=-10_000, le=10_000)]


class Scenery(Model):
    """What a hex is drawn with, which changes nothing in play."""

    # The terrain that its town or road stands on.
    beneath: str = ""
    ways: Ways = Field(default_factory=dict)

    def veered(self, veer: int) -> "Scenery":
        """Return it as it seems to a party that is wrong about north, by so many sixths of a circle."""
        ways = {way: sum(1 << (side - veer) % 6 for side in sides(bits)) for way, bits in self.ways.items()}
        return Scenery(beneath=self.beneath, ways=ways)


def sides(bits: int) -> tuple[int, ...]:
    return tuple(side for side in range(6) if bits >> side & 1)


def axial(column: int, row: int) -> Cell:
    """Even columns hang half a hex low. Along these two axes, hexes in columns and in rows have the same sides."""
    return column, row - (column + 1) // 2


def number(column: int, row: int) -> str:
    return f"{column:02}{row:02}" if max(column, row) < 100 else f"{column}.{row}"


class Columns(Model):
    """Where the top left of the stored rows lies in the file."""

    left: _Offset
    top: _Offset

    def cell_of(self, column: int, row: int) -> Cell:
        across, down = axial(column, row)
        return across + (down - self.top) // 2 - self.left, down - self.top

    def in_file(self, cell: Cell) -> tuple[int, int]:
        column = cell[0] + self.left - cell[1] // 2
        return column, cell[1] + self.top + (column + 1) // 2

    def name_of(self, cell: Cell) -> str:
        return number(*self.in_file(cell))
