"""The data files that ship in `rules/data`."""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")

DATA = Path(__file__).parent.parent / "data"
# The context in which they are validated, so that a validator can hold them to naming only what ships.
SHIPPED = "shipped"

AT_START: list[Callable[[], object]] = []


def checked_at_start(loader: Callable[[], T]) -> Callable[[], T]:
    """Cache a loader, and have it run when the bot starts, so that a slip in its files is found by the host."""
    cached = cache(loader)
    AT_START.append(cached)
    return cached


def load(pattern: str, kind: type[T]) -> dict[str, T]:
    """The top-level tables of every TOML file that matches, validated, by key."""
    adapter, loaded = TypeAdapter(kind), {}
    for path in sorted(DATA.glob(pattern)):
        for key, table in tomllib.loads(path.read_text(encoding="utf-8")).items():
            if key in loaded:
                raise ValueError(f"{key} in {path.name} is in another file too")
            loaded[key] = adapter.validate_python(table, context=SHIPPED)
    return loaded
