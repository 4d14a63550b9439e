"""What the readers hand on, and what comes of it."""

from dataclasses import dataclass, field

from rules.core.refusal import Refusal
from rules.importers.files.cells import Row
from rules.tables.die import Die
from rules.tables.table import LONE_COLUMN

# Headers for readers that know what their cells are.
NUMBERED = ("roll", LONE_COLUMN)
UNNUMBERED = (LONE_COLUMN,)
WEIGHTED = ("weight", LONE_COLUMN)


class NoTable(Refusal):
    """Text that is something other than a table."""


@dataclass
class Draft:
    name: str
    # Empty if the file has none.
    header: tuple[str, ...]
    rows: list[Row]
    # The die that the file declares for it.
    die: Die | None = None
    # Nearby words, which may mention the die.
    prose: str = ""
    # What links in the same file call it: an Obsidian block id, or a Foundry id.
    anchor: str = ""
    hidden: bool = False
    # The file calls it by this name, which is then no title to be tidied.
    is_named: bool = False
    notes: list[str] = field(default_factory=list)
