"""The tables that every campaign has, until its referee gives one of their names to another."""

from functools import cache

from pydantic import Field

from rules.core import data
from rules.core.parts import Model
from rules.tables.die import die_of
from rules.tables.table import LONE_COLUMN, Entry, Heading, Table, key_of

WILDERNESS = "Wilderness encounters"
LOCALITIES = "Localities"
_DEEPEST = 3
_BX_LEVELS = {8: "8+", 6: "6-7", 4: "4-5", 3: "3", 2: "2", 1: "1"}


class Starter(Model):
    """A row for each face of the die, or the parts of a generator."""

    name: str
    die: str = ""
    columns: tuple[str, ...] = (LONE_COLUMN,)
    rows: list[str | tuple[str, ...]] = Field(default_factory=list)
    parts: list[str] = Field(default_factory=list)

    def heading(self) -> Heading:
        return Heading(name=self.name, die=self.die, size=len(self.rows), parts=self.parts, starter=True)


@cache
def starters() -> dict[str, Starter]:
    return {key_of(starter.name): starter for starter in data.load("tables/*.toml", Starter).values()}


@cache
def starter_table(key: str) -> Table:
    starter = starters()[key]
    rows = zip(die_of(starter.die).faces, starter.rows, strict=True)
    entries = tuple(Entry(face, face, (row,) if isinstance(row, str) else row) for face, row in rows)
    return Table(formula=starter.die, columns=starter.columns, entries=entries)


def dungeon_encounters(level: int) -> str:
    return f"Dungeon level {min(max(level, 1), _DEEPEST)}"


def bx_encounters(level: int) -> str:
    return f"B/X level {next(span for first, span in _BX_LEVELS.items() if first <= max(level, 1))}"
