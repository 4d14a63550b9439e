"""What each method gives a class, level by level. The checker and the fit both work from this."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.characters.matrices import BEST_TARGET, CATEGORIES, LAST_LEVEL, LEVEL_ZERO, Row, Terms, as_row

# Targets at some levels. Unlike bands, a row says nothing of the levels after it.
Rows = Mapping[int, Row]

HEAD_START = 3
_POINTS, _FIGHTER_POINTS, _OTHERS = 5, 6, 2


@dataclass(frozen=True)
class Budget:
    """Both lists are indexed by level, from 0."""

    # The targets if no free point were spent.
    unspent: list[Row]
    # The free points that each level brings, all of which must be spent.
    points: list[int]
    # The columns that may take them, and the most that one may take at a level.
    columns: list[int]
    most: int

    @property
    def last_level(self) -> int:
        return len(self.points) - 1


def budget_of(terms: Terms, last_level: int = LAST_LEVEL) -> Budget:
    """A free point is lost only when no way of spending the earlier ones would have left room for it."""
    levels = range(last_level + 1)
    unspent = [_unspent(terms, level) for level in levels]
    if terms.method == "odd-level":
        columns, most = list(range(len(CATEGORIES))), _FIGHTER_POINTS if terms.fighter else _POINTS
        earned = [most * ((level + 1) // 2) for level in levels]
    else:
        columns, most = [index for index, category in enumerate(CATEGORIES) if category not in terms.favored], 1
        earned = [_OTHERS * level for level in levels]
    room = [unspent[-1][column] - BEST_TARGET for column in columns]
    spent = [min(earned[level], sum(min(each, most * level) for each in room)) for level in levels]
    return Budget(unspent, [0, *(spent[level] - spent[level - 1] for level in levels[1:])], columns, most)


def _unspent(terms: Terms, level: int) -> Row:
    favor = level if terms.method == "every-level" else HEAD_START * (level > 0)
    return as_row(
        max(target - terms.bonus - favor * (category in terms.favored), BEST_TARGET)
        for category, target in zip(CATEGORIES, LEVEL_ZERO, strict=True)
    )
