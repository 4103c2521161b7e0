from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from moondice.rules.dice import Pool
from moondice.rules.errors import RuleError
from moondice.rules.odds import likely_throws, outcome_odds

SMALL_POOLS = [
    *(Pool(dice=dice, moon=moon) for dice in range(6) for moon in range(6 - (dice or 2))),
    *(Pool(dice=0, moon=moon, moon_alone=True) for moon in (1, 2, 5)),
]


def every_throw(pool):
    for faces in product(range(1, 7), repeat=pool.size):
        yield faces[: pool.ordinary], faces[pool.ordinary :]


def rank(faces):
    """The rules over again, with none of the code under test: 0 is a failure, 3 a critical."""
    return 3 if faces.count(6) > 1 else (0, 0, 0, 1, 1, 2)[max(faces) - 1]


@pytest.mark.parametrize(
    ("dice", "moon", "odds"),
    [
        (0, 0, "3/4 2/9 1/36 0 0"),
        (2, 0, "1/4 4/9 5/18 1/36 0"),
        (4, 0, "1/16 34/81 125/324 19/144 0"),
        (0, 1, "3/8 47/108 41/216 0 89/216"),
        (1, 1, "1/4 4/9 5/18 1/36 1/3"),
        (2, 2, "1/16 34/81 125/324 19/144 529/1296"),
    ],
)
def test_the_odds_match_the_worked_table(dice, moon, odds):
    """CORE-DICE-1, CORE-DICE-2, BEAST-3, BEAST-5"""
    assert outcome_odds(Pool(dice=dice, moon=moon)) == tuple(map(Fraction, odds.split()))


@pytest.mark.parametrize("pool", SMALL_POOLS, ids=repr)
def test_the_odds_agree_with_enumeration(pool):
    ways = [0] * 5
    for black, white in every_throw(pool):
        if pool.is_zero:
            best = max(rank((min(black),)), rank(white or (1,)))
            black = (min(black),)
        else:
            best = rank(black + white)
        ways[best] += 1
        ways[4] += bool(black) and best > rank(black)
    assert outcome_odds(pool) == tuple(Fraction(n, 6**pool.size) for n in ways)


@pytest.mark.parametrize("pool", SMALL_POOLS, ids=repr)
def test_the_likely_throws_keep_all_that_a_roll_can_turn_on(pool):
    def what_matters(black, white):
        kept = min(black) if pool.is_zero else max(black, default=0)
        moon = min(white, default=0), max(white, default=0)
        return kept, moon, black.count(6) > 1, white.count(6) > 1

    chances = Counter()
    for dice, chance in likely_throws(pool):
        black = [die.value for die in dice if not die.is_moon]
        white = [die.value for die in dice if die.is_moon]
        chances[what_matters(black, white)] += chance * 6**pool.size
    assert chances == Counter(what_matters(*throw) for throw in every_throw(pool))


def test_the_largest_pool_is_exact():
    pool = Pool(dice=25, moon=25)
    odds = outcome_odds(pool)
    assert odds.failure == Fraction(1, 2) ** 50
    assert odds.success == 50 * Fraction(1, 6) * Fraction(5, 6) ** 49
    assert sum(odds[:4]) == 1
    assert len(likely_throws(pool)) <= 189


def test_a_pool_past_the_limit_is_refused():
    with pytest.raises(RuleError, match="limit"):
        outcome_odds(Pool(dice=50, moon=1))
