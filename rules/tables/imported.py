"""A table as a reader hands it over."""

from dataclasses import dataclass, field

from rules.tables.table import Table

CELL_LENGTH = 4_000


@dataclass
class Imported:
    name: str
    table: Table
    # Gaps and overlaps.
    flaws: list[str] = field(default_factory=list)
    # Whatever was guessed or left out.
    notes: list[str] = field(default_factory=list)
    hidden: bool = False
