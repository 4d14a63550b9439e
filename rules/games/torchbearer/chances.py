"""The exact chance of a pool, in which every die is a coin."""

from collections import Counter
from fractions import Fraction
from math import comb

from rules.games.torchbearer.contests import Pool


def to_pass(pool: Pool) -> Fraction:
    size = pool.tally.size
    return Fraction(sum(comb(size, successes) for successes in range(pool.needs, size + 1)), 2**size)


def to_win_and_tie(pool: Pool, other: Pool) -> tuple[Fraction, Fraction]:
    own, theirs = _ways(pool), _ways(other)
    wins = sum(ways * theirs[fewer] for successes, ways in own.items() for fewer in range(successes))
    ties = sum(ways * theirs[successes] for successes, ways in own.items())
    lead = pool.tally.edge - other.tally.edge
    total = 2 ** (pool.tally.size + other.tally.size)
    return Fraction(wins + ties * (lead > 0), total), Fraction(ties * (lead == 0), total)


def _ways(pool: Pool) -> Counter[int]:
    ways: Counter[int] = Counter()
    for successes in range(pool.tally.size + 1):
        ways[max(successes - pool.needs, 0)] += comb(pool.tally.size, successes)
    return ways
