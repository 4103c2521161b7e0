"""What a throw can mean (CORE-DICE-1, CORE-DICE-2, BEAST-3, BEAST-5)."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import TypeVar

from moondice.rules.dice import Die
from moondice.rules.frozen import Frozen, Whole

T = TypeVar("T")


class Outcome(StrEnum):
    """How well a roll went, from worst to best."""

    FAILURE = "failure"
    PARTIAL = "partial"
    SUCCESS = "success"
    CRITICAL = "critical"

    @property
    def rank(self) -> int:
        return list(Outcome).index(self)

    def pick(self, failure: T, partial: T, success: T, critical: T) -> T:
        """Whichever of the four arguments matches this outcome."""
        return (failure, partial, success, critical)[self.rank]


class Choice(Frozen):
    """One way to read a throw. `kept` holds the indexes of the dice that give it."""

    outcome: Outcome
    value: Whole
    moon_used: Whole = 0
    kept: tuple[Whole, ...] = ()


def outcome_of(value: int) -> Outcome:
    return Outcome.SUCCESS if value == 6 else Outcome.PARTIAL if value > 3 else Outcome.FAILURE


def legal_choices(dice: Sequence[Die], zero: bool) -> list[Choice]:
    """The ordinary result first, then the others, by rising count of moon dice."""
    ordinary = [index for index, die in enumerate(dice) if not die.is_moon]
    moon = {die.value: index for index, die in enumerate(dice) if die.is_moon}
    sixes = [] if zero else [index for index in ordinary if dice[index].value == 6]
    moon_sixes = [index for index, die in enumerate(dice) if die.is_moon and die.value == 6]

    def keep(*indexes: int) -> Choice:
        value = dice[indexes[0]].value
        return Choice(
            outcome=Outcome.CRITICAL if len(indexes) > 1 else outcome_of(value),
            value=value,
            moon_used=sum(dice[index].is_moon for index in indexes),
            kept=indexes,
        )

    choices = []
    if len(sixes) > 1:
        choices.append(keep(*sixes[:2]))
    elif ordinary:
        choices.append(keep((min if zero else max)(ordinary, key=lambda index: dice[index].value)))
    choices += [keep(moon[value]) for value in sorted(moon, reverse=True)]
    if sixes and moon_sixes:
        choices.append(keep(sixes[0], moon_sixes[0]))
    if len(moon_sixes) > 1:
        choices.append(keep(*moon_sixes[:2]))
    return choices


# How good a choice is for one kind of roll: one number for each way in which it can be better.
Merit = Callable[[Choice], tuple[int, ...]]


def by_outcome(choice: Choice) -> tuple[int, ...]:
    return (choice.outcome.rank,)


def put_forward(choices: Sequence[Choice], merit: Merit = by_outcome) -> list[Choice]:
    """The first choice, then each result that beats it in some way, using the fewest moon dice."""
    first, *others = choices
    better: dict[tuple[int, ...], Choice] = {}
    for choice in others:
        if any(ours > theirs for ours, theirs in zip(merit(choice), merit(first), strict=True)):
            better.setdefault(merit(choice), choice)
    return [first, *(better[worth] for worth in sorted(better))]


def judge(dice: Sequence[Die], zero: bool = False) -> list[Choice]:
    """The choices on a plain roll, where only the outcome matters."""
    return put_forward(legal_choices(dice, zero))
