"""Dice, pools and throws."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from moondice.rules.errors import RuleError
from moondice.rules.frozen import Frozen, Natural, Whole, whole
from moondice.rules.words import count

MOST_DICE = 50

DieKind = Literal["ordinary", "moon"]


class Source(StrEnum):
    CLICKED = "clicked"
    TYPED = "typed"
    ROLLED = "app"
    PHOTO = "photo"
    CAMERA = "camera"
    TOWER = "tower"


class Die(Frozen):
    value: Annotated[int, whole(1, 6)]
    kind: DieKind = "ordinary"

    @property
    def is_moon(self) -> bool:
        return self.kind == "moon"

    def __str__(self) -> str:
        return f"m{self.value}" if self.is_moon else str(self.value)


class Pool(Frozen):
    """What is due. `dice` may be zero or less (CORE-DICE-2)."""

    dice: Whole
    moon: Natural = 0
    moon_alone: bool = False

    @property
    def is_zero(self) -> bool:
        return self.dice <= 0 and not self.moon_alone

    @property
    def ordinary(self) -> int:
        """How many ordinary dice are thrown."""
        return 0 if self.moon_alone else 2 if self.is_zero else self.dice

    @property
    def size(self) -> int:
        return self.ordinary + self.moon

    def fits(self, dice: Sequence[Die]) -> bool:
        return tally(dice) == (self.ordinary, self.moon)

    def __str__(self) -> str:
        return _counted(self.ordinary, self.moon)


class Throw(Frozen):
    """Dice that count, from whichever source. Only the journal cares which."""

    dice: Annotated[tuple[Die, ...], Field(min_length=1, max_length=MOST_DICE)]
    source: Source
    called: bool = False
    corrected: bool = False

    def __str__(self) -> str:
        notes = [self.source, *["called"] * self.called, *["corrected"] * self.corrected]
        return f"{write_dice(self.dice)} ({', '.join(notes)})"


def tally(dice: Sequence[Die]) -> tuple[int, int]:
    """How many are ordinary, and how many are moon dice."""
    moon = sum(die.is_moon for die in dice)
    return len(dice) - moon, moon


def _counted(ordinary: int, moon: int) -> str:
    if ordinary and moon:
        return f"{ordinary} black and {moon} moon"
    return count(moon, "moon die", "moon dice") if moon else count(ordinary, "die", "dice")


def misfit(pool: Pool, dice: Sequence[Die]) -> str:
    return f"The pool is {pool}, but the throw is {_counted(*tally(dice))}."


def call_for_missing(pool: Pool, dice: Sequence[Die]) -> str:
    """Empty unless the dice are too few, and nothing else is wrong with their number."""

    def more(number: int, colour: str) -> str:
        return f"one more {colour}die" if number == 1 else f"{number} more {colour}dice"

    ordinary, moon = tally(dice)
    short = {"black " if pool.moon else "": pool.ordinary - ordinary, "moon ": pool.moon - moon}
    parts = [more(number, colour) for colour, number in short.items() if number]
    return f"Throw {', then '.join(parts)}." if parts and min(short.values()) >= 0 else ""


def check_count(dice: int) -> None:
    if dice > MOST_DICE:
        raise RuleError(f"That is {dice} dice, and the limit for one throw is {MOST_DICE}.")


def throw_pool(pool: Pool, rng: Random) -> Throw:
    check_count(pool.size)
    kinds: list[DieKind] = ["ordinary"] * pool.ordinary
    kinds += ["moon"] * pool.moon
    dice = tuple(Die(value=rng.randint(1, 6), kind=kind) for kind in kinds)
    return Throw(dice=dice, source=Source.ROLLED)


def parse_dice(text: str) -> tuple[Die, ...]:
    """Read `6 4 m5`, `6,4,m5` or `64m5`. An `m` marks the one die after it."""
    dice: list[Die] = []
    for word in re.findall(r"[^\s,;]+", text):
        if not re.fullmatch(r"(m?[0-9])+", word, re.IGNORECASE):
            raise RuleError(f"“{word[:20]}” is not a die. Give dice like 6 4 m5.")
        for moon, digit in re.findall(r"(m?)([0-9])", word.lower()):
            if not 1 <= int(digit) <= 6:
                raise RuleError(f"A die cannot show {digit}. Dice run from 1 to 6.")
            dice.append(Die(value=int(digit), kind="moon" if moon else "ordinary"))
    if not dice:
        raise RuleError("No dice were given. Give dice like 6 4 m5.")
    check_count(len(dice))
    return tuple(dice)


def write_dice(dice: Iterable[Die]) -> str:
    return " ".join(map(str, dice))
