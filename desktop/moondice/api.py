"""`moondice.roll()`, for bots and scripts."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from random import Random
from typing import Literal, TypedDict

from moondice.rules.choices import judge
from moondice.rules.dice import MOST_DICE, Die, Pool, parse_dice, read_pool, tally, throw_pool
from moondice.rules.errors import RuleError, ValidationError

MOST_RATING = 6

Result = Literal["critical", "success", "partial", "failure"]


class RollChoice(TypedDict):
    """An outcome that the player may take, its die, and how many moon dice it uses."""

    outcome: Result
    value: int
    moon_used: int


@dataclass(frozen=True)
class Roll:
    """`result` and `total` are those of the ordinary dice: the moon dice are only ever offered."""

    result: Result
    total: int
    rolls: tuple[int, ...]
    moon_rolls: tuple[int, ...]
    choices: list[RollChoice]


def roll(rating: int | str = 1, *, moon: int = 0, rng: Random | None = None) -> Roll:
    """Roll `rating` dice (0 to 6) and keep the best; at 0, roll two and keep the lower.

    `moon` dice are rolled beside them, and show up in `choices` when they would do better.
    `rating` may be a pool such as "3d6", or dice in brackets such as "[6, 4, m5]", which are
    judged as they are. Hand in a seeded `rng` to repeat a roll.
    Raises `ValidationError` for a bad argument.
    """
    given = _read(rating) if isinstance(rating, str) else rating
    if isinstance(given, tuple) and isinstance(rating, str):
        ordinary, moons = tally(given)
        if moon not in (0, moons):
            raise ValidationError(f"moon must be left out, or match the dice given, not {moon!r}.")
        return judge_throw(given, Pool(dice=ordinary, moon=moons, moon_alone=not ordinary))
    dice = _whole("rating", given, MOST_RATING)
    pool = Pool(dice=dice, moon=_whole("moon", moon, MOST_DICE - Pool(dice=dice).size))
    if rng is not None and not hasattr(rng, "randint"):
        raise ValidationError(f"rng must be a random.Random, not {rng!r}.")
    return judge_throw(throw_pool(pool, rng or Random()).dice, pool)


def judge_throw(dice: Sequence[Die], pool: Pool) -> Roll:
    """What these dice mean as a throw of this pool."""
    choices = [
        RollChoice(outcome=choice.outcome.value, value=choice.value, moon_used=choice.moon_used)
        for choice in judge(dice, pool.is_zero)
    ]
    return Roll(
        result=choices[0]["outcome"],
        total=choices[0]["value"],
        rolls=tuple(die.value for die in dice if not die.is_moon),
        moon_rolls=tuple(die.value for die in dice if die.is_moon),
        choices=choices,
    )


def _read(text: str) -> int | tuple[Die, ...]:
    wanted = 'rating must be a number, a pool like "3d6" or dice like "[6, 4]"'
    try:
        if (size := read_pool(text)) is not None:
            return size
        # Without brackets, "3" could be a die or a pool.
        if any(bracket in text for bracket in "[({"):
            return parse_dice(text)
    except RuleError as error:
        raise ValidationError(f"{wanted}. {error}") from None
    raise ValidationError(f"{wanted}, not {text[:20]!r}.")


def _whole(name: str, given: object, most: int) -> int:
    allowed = range(most + 1)
    if isinstance(given, bool) or not isinstance(given, Real) or given not in allowed:
        raise ValidationError(f"{name} must be a whole number from 0 to {most}, not {given!r}.")
    return int(float(given))
