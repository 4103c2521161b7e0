"""What the reader saw. Nothing heavy is imported here."""

from dataclasses import dataclass, replace
from typing import Literal

Colour = Literal["white", "black", "other"]
Face = Literal["pips", "numeral", "logo"]
Box = tuple[int, int, int, int]
Tint = tuple[float, ...]

LOGO_VALUES = (6, 1)
"""What an emblem may stand for. The first is assumed until the user says."""


@dataclass(frozen=True)
class SeenDie:
    """One die. `box` is (x0, y0, x1, y1) in pixels; `tint` is its body's colour as CIELAB.

    A logo is an unsure 6 until `with_logo` says what it stands for; `sure_but_for_logo` marks
    one that is in no other doubt. A cube that is not `readable` is never sure, and its value
    and face are only guesses.
    """

    value: int
    colour: Colour
    moon: bool
    sure: bool
    box: Box
    tint: Tint = ()
    face: Face = "pips"
    readable: bool = True
    sure_but_for_logo: bool = False

    def with_logo(self, value: int) -> "SeenDie":
        """This die, given that a logo stands for `value`."""
        if value not in LOGO_VALUES:
            raise ValueError(f"A logo stands for 6 or 1, not {value}.")
        if self.face != "logo":
            return self
        sure = self.sure or self.sure_but_for_logo
        return replace(self, value=value, sure=sure, sure_but_for_logo=False)


@dataclass(frozen=True)
class Scan:
    """One picture's dice, left to right.

    `sure` vouches for the whole picture, so it is false when a die is unsure and also when
    something that was left out might have been a die. `sure_but_for_logo` marks a picture whose
    only doubt is what its logos stand for.
    """

    dice: tuple[SeenDie, ...]
    sure: bool
    sure_but_for_logo: bool = False

    def with_logo(self, value: int | None) -> "Scan":
        """This scan, given that a logo stands for `value`. None, for not known, changes nothing."""
        if value is None:
            return self
        dice = tuple(die.with_logo(value) for die in self.dice)
        return Scan(dice, self.sure or self.sure_but_for_logo)
