"""How many recover activities one harm takes, under the healing clock and under the stack."""

from fractions import Fraction
from functools import cache

from moondice.rules.choices import Outcome
from moondice.rules.core.downtime.activities import ticks_for
from moondice.rules.dice import Pool
from moondice.rules.odds import outcome_odds
from moondice.rules.variants.stack.slots import easier_landing, slots_of

CLOCK = 4
HEALER_DICE = (0, 2, 4)
HARM_LEVELS = (1, 2, 3)


@cache
def _mean_rolls(dice: int, ticks: int) -> Fraction:
    if ticks <= 0:
        return Fraction(0)
    odds = outcome_odds(Pool(dice=dice))
    chances: dict[Outcome, Fraction] = {one: getattr(odds, one.value) for one in Outcome}
    later = (chances[one] * _mean_rolls(dice, ticks - ticks_for(one)) for one in Outcome)
    return sum(later, Fraction(1))


def by_the_clock(dice: int, level: int) -> Fraction:
    """The exact mean, from an empty clock, with spare ticks carried and no coin spent."""
    return _mean_rolls(dice, CLOCK * level)


def by_the_stack(level: int, easier: bool = False) -> int:
    """The activities that one harm takes, without any bonus recovery."""
    slot, activities = slots_of(level)[0], 0
    while slot:
        slot = easier_landing(slot, {}) if easier else slot - 1
        activities += 1
    return activities
