"""A long table printed in several parts, whose numbers carry on from one to the next."""

from rules.tables.die import dice_named_in
from rules.tables.reading.cues.spans import Span, read_span
from rules.tables.reading.draft import Draft


def joined(drafts: list[Draft]) -> list[Draft]:
    whole = drafts[:1]
    for draft in drafts[1:]:
        earlier = whole[-1]
        if not _carries_on(earlier, draft):
            whole.append(draft)
            continue
        earlier.rows += draft.rows
        earlier.notes.append(f"Its numbers carry on at row {draft.rows[0].number}, so that is part of it.")
        if draft.name and not draft.name.startswith(earlier.name):
            earlier.prose, earlier.name = f"{earlier.name} {earlier.prose}", ""
    return whole


def _carries_on(earlier: Draft, draft: Draft) -> bool:
    if draft.header != earlier.header or draft.header[:1] == ("weight",) or len(draft.rows[0].cells) < 2:
        return False
    if draft.die not in (None, earlier.die) or dice_named_in(draft.name) not in ([], dice_named_in(earlier.name)):
        return False
    end, first, last = (read_span(row.cells[0]) for row in (earlier.rows[-1], draft.rows[0], draft.rows[-1]))
    if not (end and first and last):
        return False
    # A d66 starts where a d10 ends.
    return first.follows(end) and first.low > 3 and Span(first.low, last.high) != Span(11, 66)
