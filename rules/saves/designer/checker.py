"""Whether a matrix keeps to a method, and where it first does not."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.characters.matrices import BEST_TARGET, CATEGORIES, LAST_LEVEL, LEVEL_ZERO, Row, Terms
from rules.core.text import counted, listed
from rules.saves.designer.budget import HEAD_START, Budget, Rows, budget_of
from rules.saves.designer.fit import closest_rows


@dataclass(frozen=True)
class Breach:
    level: int
    fault: str
    rule: str

    def __str__(self) -> str:
        return f"Level {self.level} breaks a rule: {self.fault}. {self.rule}"


def first_breach(terms: Terms, rows: Rows) -> Breach | None:
    """Levels may be left out. The rows pass if some legal matrix has them all."""
    budget = budget_of(terms)
    if rows.get(0, LEVEL_ZERO) not in (LEVEL_ZERO, budget.unspent[0]):
        return Breach(0, f"it reads {_slashed(rows[0])}", f"Every class starts from {_slashed(LEVEL_ZERO)}.")
    since, before = 0, budget.unspent[0]
    for level in sorted(rows.keys() - {0}):
        for fault, rule in _faults(terms, budget, range(since + 1, level + 1), before, rows[level]):
            return Breach(level, fault, rule)
        since, before = level, rows[level]
    if 0 < since < LAST_LEVEL and closest_rows(budget, {since: before}, {})[since] != before:
        return Breach(since, "it leaves too few saves above 2 for the later levels' points", _spending_rule(terms))
    return None


def _faults(terms: Terms, budget: Budget, levels: range, before: Row, after: Row) -> Iterator[tuple[str, str]]:
    gains = [old - new for old, new in zip(before, after, strict=True)]
    for category, old, new in zip(CATEGORIES, before, after, strict=True):
        if new < BEST_TARGET:
            yield f"{category} is {new}", f"No target goes under {BEST_TARGET}."
        if new > old:
            yield f"{category} goes from {old} to {new}", "A save never gets worse."
    if levels.start > LAST_LEVEL and any(gains):
        yield "the saves still improve", f"Progress ends at level {LAST_LEVEL}."
    points = budget.points[levels.start : levels.stop]
    first, last = (budget.unspent[min(level, LAST_LEVEL)] for level in (levels.start - 1, levels[-1]))
    due = [old - new for old, new in zip(first, last, strict=True)]
    span = f" since level {levels.start - 1}" if len(levels) > 1 else ""
    for column, category in enumerate(CATEGORIES):
        gained = f"{category} gains {gains[column]}{span}"
        if terms.method == "every-level" and gains[column] > len(points):
            yield gained, "No save gains 2 in one level."
        if gains[column] < due[column]:
            yield f"{gained}, not {due[column]}", _favor_rule(terms)
    spent = sum(gains) - sum(due)
    if spent != sum(points):
        yield f"it spends {counted(spent, 'free point')}{span}, not {sum(points)}", _spending_rule(terms)


def _favor_rule(terms: Terms) -> str:
    gain = f"{HEAD_START} at level 1" if terms.method == "odd-level" else "1 at every level"
    return f"A favoured save ({listed(terms.favored)}) gains {gain}."


def _spending_rule(terms: Terms) -> str:
    if terms.method == "every-level":
        return "Every level gives 1 point each to two saves that are not favoured."
    return f"Every odd level gives 5 free points, or 6 to a fighter, besides the favoured {HEAD_START} at level 1."


def _slashed(row: Row) -> str:
    return "/".join(map(str, row))
