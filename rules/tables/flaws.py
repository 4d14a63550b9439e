"""Gaps and overlaps, which real tables have. They are imported as they are, with a warning."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from rules.core.refusal import Refusal
from rules.core.text import listed, some_of
from rules.tables.table import Stretch, Table, span_text, sweep

MOST_AT_ONCE = 30
_NAMED = 5


def flaws_of(table: Table, rows: Sequence[int]) -> list[str]:
    """`rows` holds the file's row number for each entry."""
    faces = table.die.faces
    stretches = [Stretch(min(table.die.low, table.low), ())]
    for stretch in sweep(table.entries):
        if len(stretch.places) > MOST_AT_ONCE:
            raise Refusal(
                f"{len(stretch.places):,} entries share the number {stretch.start}, from row {rows[stretch.places[0]]};"
                f" the limit is {MOST_AT_ONCE}. If those numbers are weights, head their column weight."
            )
        stretches.append(stretch)
    gaps, overlaps, beside = [], [], f"before row {rows[0]}"
    for (start, places), (end, _) in pairwise([*stretches, Stretch(max(table.die.high + 1, stretches[-1].start), ())]):
        rolled = faces[bisect_left(faces, start) : bisect_right(faces, end - 1)]
        if places:
            beside = f"after row {rows[places[-1]]}"
        if len(places) > 1:
            overlaps.append(f"{span_text(start, end - 1)} (rows {listed(str(rows[place]) for place in places)})")
        elif rolled and not places:
            gaps.append(f"{span_text(rolled[0], rolled[-1])} ({beside})")
    flaws = [f"Gap at {_some(gaps)}: a roll there is made again."] if gaps else []
    flaws += [f"Overlap at {_some(overlaps)}: a roll there gives each entry."] if overlaps else []
    beyond = [span_text(low, high) for low, high, _cells in table.entries if high < faces[0] or low > faces[-1]]
    return flaws + ([f"A {table.formula} reaches {_some(beyond)} only with a modifier."] if beyond else [])


def _some(things: Sequence[str]) -> str:
    return some_of(things, _NAMED)
