"""A map as the referee drew it. It never changes in play."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.core import limits
from rules.core.parts import Bulk, Model
from rules.effects.vocabulary import Effect
from rules.encounters.counting import several_kinds
from rules.maps.cells import Cell, name_of, read_cell
from rules.maps.traps import read_trap

Kind = Literal["dungeon", "wilderness"]
DoorKind = Literal["stuck", "locked", "barred", "spiked", "portcullis"]

ROCK, FLOOR, DOOR, SECRET_DOOR, UP, DOWN, ENTRANCE = "#.+S<>@"
DUNGEON_SYMBOLS = "#.+S<>@0123456789"


class Door(Model):
    """What holds a door shut. `side` is where one must stand to lift a bar or a portcullis, or to draw a spike."""

    kind: DoorKind
    side: Literal["", "north", "east", "south", "west"] = ""


class Place(Model):
    """An entry in the key. The players may come to hear `name` and `players`, and nothing else."""

    name: str = ""
    players: str = ""
    notes: str = ""
    monsters: str = ""
    trap: str = ""
    leads_to: str = ""
    # As written: "locked", or "north stuck, east barred". `Layout.doors` has what it means.
    door: str = ""
    # In gold pieces.
    treasure: int = 0
    # What `monsters` and `trap` say: each kind with its number appearing, and effects.
    foes: list[tuple[str, str]] = Field(default_factory=list)
    effects: list[Effect] = Field(default_factory=list)

    @property
    def is_told(self) -> bool:
        return bool(self.name or self.players)

    def is_room(self, label: str) -> bool:
        """Whether there is plainly more to it than a trap, whose words would be heard only once it is sprung."""
        return not self.trap or bool(self.monsters or (self.name and (self.players or label.isdigit())))


class Layout(Bulk, name="map"):
    """Keyed by the map's id. A place's label is a digit on the grid, or the name of a cell."""

    rows: list[Annotated[str, Field(max_length=limits.MAP_SIDE)]] = Field(
        default_factory=list, max_length=limits.MAP_SIDE
    )
    key: dict[str, Place] = Field(default_factory=dict)
    # The label of the room that each square belongs to, by the square's name.
    rooms: dict[str, str] = Field(default_factory=dict)
    # The doors, plain or secret, that do not simply open, by the square's name.
    doors: dict[str, Door] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _read_the_key(self) -> Self:
        """As a map is first loaded, or as one from the first format is opened."""
        for place in self.key.values():
            place.foes = place.foes or several_kinds(place.monsters)
            place.effects = place.effects or read_trap(place.trap)
        return self

    def at(self, cell: Cell) -> str:
        """Beyond its edges a map is rock, so nothing in play depends on its size."""
        x, y = cell
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]) else ROCK

    def find(self, symbol: str) -> Cell | None:
        return next(((row.index(symbol), y) for y, row in enumerate(self.rows) if symbol in row), None)

    @property
    def entrance(self) -> Cell:
        return self.find(ENTRANCE) or (0, 0)

    @cached_property
    def labels(self) -> dict[Cell, str]:
        """Every cell that something is keyed to."""
        digits = (
            {(x, y): mark for y, row in enumerate(self.rows) for x, mark in enumerate(row) if mark in self.key}
            if self.key
            else {}
        )
        return digits | {cell: label for label in self.key if (cell := read_cell(label)) and self.at(cell) != ROCK}

    def label_at(self, cell: Cell) -> str:
        """Empty if nothing is keyed to the cell."""
        return self.labels.get(cell, "")

    def is_only_a_trap(self, cell: Cell) -> bool:
        label = self.label_at(cell)
        return not self.place_at(cell).is_room(label) and self.rooms.get(name_of(cell)) != label

    def place_at(self, cell: Cell) -> Place:
        return self.key.get(self.label_at(cell), _NOWHERE)


_NOWHERE = Place()
