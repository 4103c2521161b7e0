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

_LONGEST_TEXT = 2000
_BRACKETS = re.compile(r"[\[({][m0-9\s,;+]*[\])}]", re.IGNORECASE)
_BEFORE_A_TOTAL = re.compile(r"(?:=|total|sum|result)[\s:]*$", re.IGNORECASE)
_REQUEST = re.compile(r"\b([0-9]{0,9})d([0-9]{1,9})", re.IGNORECASE)

DieKind = Literal["ordinary", "moon"]


class Source(StrEnum):
    """Where a throw's dice came from."""

    CLICKED = "clicked"
    TYPED = "typed"
    ROLLED = "app"
    PHOTO = "photo"
    CAMERA = "camera"
    TOWER = "tower"


class Die(Frozen):
    """One die, and the face that it shows."""

    value: Annotated[int, whole(1, 6)]
    kind: DieKind = "ordinary"

    @property
    def is_moon(self) -> bool:
        return self.kind == "moon"

    def __str__(self) -> str:
        return f"m{self.value}" if self.is_moon else str(self.value)


class Pool(Frozen):
    """How many dice of each kind a roll asks for. `dice` may be zero or less (CORE-DICE-2)."""

    dice: Whole
    moon: Natural = 0
    moon_alone: bool = False  # only moon dice are thrown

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
    """The dice that a roll is judged by. Their source changes nothing but the journal's record."""

    dice: Annotated[tuple[Die, ...], Field(min_length=1, max_length=MOST_DICE)]
    source: Source
    called: bool = False  # a player named only the best dice, not the whole pool
    corrected: bool = False  # a person changed what the source reported

    def __str__(self) -> str:
        notes: list[str] = [self.source]
        if self.called:
            notes.append("called")
        if self.corrected:
            notes.append("corrected")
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
    """A call such as “Throw one more die.” Empty if none is missing, or a kind has too many."""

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


def read_pool(text: str) -> int | None:
    """How many dice `3d6`, `3D` or `d6` asks for. None if the text is no pool."""
    found = re.fullmatch(r"([+-]?[0-9]{1,30} ?|(?=d[0-9]))d([0-9]{0,9})", text.strip().lower())
    if found:
        _check_sides(found[2])
    return int(found[1] or 1) if found else None


def parse_dice(text: str) -> tuple[Die, ...]:
    """Read `6 4 m5`, `6,4,m5`, `64m5`, or a chat bot's `3d6 [6, 4, 2] = 12`.

    An `m` marks the one die after it.
    """
    if read_pool(text) is not None:
        raise RuleError(f"“{text.strip()}” is a pool. Give what its dice show, like 6 4 m5.")
    if len(text) > _LONGEST_TEXT:
        raise RuleError(f"That is too long: the limit for one throw is {MOST_DICE} dice.")
    text = _bracketed_dice(text) or text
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


def _bracketed_dice(text: str) -> str:
    """The dice in a chat bot's line, without its request and its total. Empty if it has none."""
    text = re.sub(r"[*_~`]", "", text)  # Bots mark dropped dice with Markdown.
    words: list[str] = []
    for group in _BRACKETS.finditer(text):
        if not (words and _BEFORE_A_TOTAL.search(text, 0, group.start())):
            words += re.findall(r"m?[0-9]+", group[0], re.IGNORECASE)
    if not words:
        return ""
    outside = _BRACKETS.sub(" ", text)
    if re.fullmatch(r"[m0-9\s,;]*", outside, re.IGNORECASE) and re.search("[0-9]", outside):
        if re.search(r"(?<![mM])[0-9]", outside):
            raise RuleError("Put all the dice inside the brackets, or use none.")
        words += re.findall(r"m[0-9]", outside, re.IGNORECASE)
    requests = _REQUEST.findall(outside)
    for _, sides in requests:
        _check_sides(sides)
    for word in words:
        if len(face := word.lstrip("mM")) > 1:
            raise RuleError(f"A die cannot show {face[:12]}. Dice run from 1 to 6.")
    asked = [int(number or 1) or 2 for number, _ in requests]  # A pool of 0 throws two.
    if asked and len(words) not in (sum(asked), asked[0]):
        found = count(len(words), "die", "dice")
        raise RuleError(f"That line asks for {sum(asked)}d6, but shows {found}.")
    return " ".join(words)


def _check_sides(sides: str) -> None:
    if sides not in ("", "6"):
        raise RuleError(f"Blades in the Dark uses six-sided dice, so write d6, not d{sides}.")


def write_dice(dice: Iterable[Die]) -> str:
    return " ".join(map(str, dice))
