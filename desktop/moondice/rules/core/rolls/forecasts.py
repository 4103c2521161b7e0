"""Odds that go beyond the four outcomes."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from moondice.rules.choices import Choice, legal_choices
from moondice.rules.dice import Pool
from moondice.rules.odds import likely_throws


@lru_cache(maxsize=64)
def _plain_choices(pool: Pool) -> dict[Choice, Fraction]:
    chances: dict[Choice, Fraction] = defaultdict(Fraction)
    for dice, chance in likely_throws(pool if pool.moon_alone else pool.but(moon=0)):
        chances[legal_choices(dice, pool.is_zero)[0].but(kept=())] += chance
    return chances


def expected(pool: Pool, measure: Callable[[Choice], int]) -> Fraction:
    """The mean of `measure` (for a bool, its chance), assuming that moon dice are declined."""
    weighed = (chance * measure(choice) for choice, chance in _plain_choices(pool).items())
    return sum(weighed, Fraction(0))


def percent(chance: Fraction) -> str:
    """Shows 0% only for the impossible, and 100% only for the certain."""
    rounded = round(chance * 100)
    return "<1%" if chance and not rounded else f"{min(rounded, 100 if chance == 1 else 99)}%"


def caveat(pool: Pool) -> str:
    return ", without the moon dice" if pool.moon and not pool.moon_alone else ""
