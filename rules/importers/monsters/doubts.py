"""What a reading was unsure of, with like doubts summed up."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.core.text import shorten, some_of

_TOLD_IN_FULL = 3
_NAMED = 20


class Doubt(NamedTuple):
    # What it shares with others, to follow "12 have".
    kind: str
    who: str
    # The whole of it, for when it is one of few.
    said: str
    left_out: bool = False


def summed_up(doubts: Iterable[Doubt]) -> list[str]:
    """Monsters that are left out come first."""
    kinds: dict[str, list[Doubt]] = {}
    for doubt in sorted(doubts, key=lambda one: not one.left_out):
        kinds.setdefault(doubt.kind, []).append(doubt)
    lines = []
    for kind, alike in kinds.items():
        if len(alike) <= _TOLD_IN_FULL:
            lines += [doubt.said for doubt in alike]
        else:
            fate = "are left out, with" if alike[0].left_out else "have"
            who = some_of([shorten(doubt.who, 50).replace(",", "") for doubt in alike], _NAMED)
            lines.append(f"{len(alike):,} {fate} {kind}: {who}. The first: {alike[0].said}")
    return lines
