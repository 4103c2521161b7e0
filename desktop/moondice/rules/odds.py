"""Exact odds, worked out by judging one throw of each kind that matters."""

from collections import Counter
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from moondice.rules.choices import Outcome, judge
from moondice.rules.dice import Die, DieKind, Pool, check_count

LikelyThrow = tuple[tuple[Die, ...], Fraction]


class Odds(NamedTuple):
    """The four outcomes, for a player who takes the best choice, and the chance of a temptation."""

    failure: Fraction
    partial: Fraction
    success: Fraction
    critical: Fraction
    tempted: Fraction


@cache
def outcome_odds(pool: Pool) -> Odds:
    """A player is tempted when a moon choice beats the ordinary outcome (BEAST-3)."""
    best = dict.fromkeys(Outcome, Fraction(0))
    tempted = Fraction(0)
    for dice, chance in likely_throws(pool):
        choices = judge(dice, pool.is_zero)
        best[choices[-1].outcome] += chance
        if len(choices) > 1 and not pool.moon_alone:
            tempted += chance
    return Odds(**{outcome.value: chance for outcome, chance in best.items()}, tempted=tempted)


def likely_throws(pool: Pool) -> list[LikelyThrow]:
    """At most 189 throws that stand for all those of the pool. Their chances add up to 1.

    Each holds only the dice that can matter: the ordinary die that is kept, the best and the
    lowest moon die (a vice roll may want that one), and a second six of either kind.
    """
    check_count(pool.size)
    ordinary = _lower_of_two() if pool.is_zero else _dice_that_matter(pool.ordinary, "ordinary")
    return [
        (black + white, black_chance * white_chance)
        for black, black_chance in ordinary
        for white, white_chance in _dice_that_matter(pool.moon, "moon")
    ]


def _lower_of_two() -> list[LikelyThrow]:
    import icepool

    lower = icepool.d6.lowest(2)
    return [((Die(value=face),) * 2, lower.probability(face)) for face in lower]


@cache
def _dice_that_matter(count: int, kind: DieKind) -> list[LikelyThrow]:
    if not count:
        return [((), Fraction(1))]
    import icepool

    dice = icepool.d6.pool(count)
    lowest_and_best_two = dice.keep([1, ..., 1, 1]) if count > 3 else dice
    ways: Counter[tuple[int, ...]] = Counter()
    for faces, quantity in lowest_and_best_two.expand().items():
        kept = faces[-2:] if faces[-2:] == (6, 6) else faces[-1:]
        lowest = faces[:1] if kind == "moon" and faces[0] < faces[-1] else ()
        ways[kept + lowest] += quantity
    return [
        (tuple(Die(value=face, kind=kind) for face in faces), Fraction(quantity, 6**count))
        for faces, quantity in ways.items()
    ]
