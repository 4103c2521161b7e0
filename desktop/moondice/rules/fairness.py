"""Whether a set of dice favours some faces, by Pearson's chi-squared test."""

from collections.abc import Sequence
from math import erfc, exp, pi, sqrt
from typing import Literal, NamedTuple

from moondice.rules.words import count

# Ten of each face. With fewer, only a die that is plainly broken would show.
FEWEST = 60
# How often one test calls fair dice uneven.
FALSE_ALARM = 0.01


class FairnessVerdict(NamedTuple):
    """Whether some dice seem fair, with the words to show for it."""

    finding: Literal["too few", "fair", "uneven"]
    headline: str
    reason: str


def chance_of_straying(faces: Sequence[int]) -> float:
    """How often fair dice give counts of the six faces at least this uneven."""
    even = sum(faces) / 6
    spread = sum((seen - even) ** 2 / even for seen in faces)
    # The upper tail of chi-squared has a closed form at five degrees of freedom.
    return erfc(sqrt(spread / 2)) + sqrt(2 * spread / pi) * exp(-spread / 2) * (1 + spread / 3)


def usual_range(dice: int) -> tuple[float, float]:
    """Where the count of one face falls, about 19 times in 20."""
    reach = 1.96 * sqrt(dice * 5 / 36)
    return max(0.0, dice / 6 - reach), dice / 6 + reach


def judge_fairness(faces: Sequence[int]) -> FairnessVerdict:
    dice = sum(faces)
    if dice < FEWEST:
        reason = f"{count(dice, 'die', 'dice')} so far. It takes {FEWEST} to say anything."
        return FairnessVerdict("too few", "Too few throws to tell", reason)
    chance = chance_of_straying(faces)
    if chance >= FALSE_ALARM:
        reason = f"Fair dice are at least this uneven {chance:.0%} of the time, over {dice} dice."
        slight = " A slight bias takes thousands to show." if dice < 2000 else ""
        return FairnessVerdict("fair", "No sign of bias", reason + slight)
    odd = max(range(6), key=lambda face: abs(faces[face] - dice / 6))
    reason = (
        f"{odd + 1} came up {count(faces[odd], 'time')} in {dice}, where {dice / 6:.0f} is usual. "
        f"Fair dice are this uneven less than 1 time in {1000 if chance < 0.001 else 100}. "
        "If they are read by camera, check that it reads that face well."
    )
    return FairnessVerdict("uneven", "These dice look uneven", reason)
