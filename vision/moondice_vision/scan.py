"""What the reader saw. Nothing heavy is imported here."""

from dataclasses import dataclass
from typing import Literal

Colour = Literal["white", "black", "other"]
Box = tuple[int, int, int, int]
Tint = tuple[float, ...]


@dataclass(frozen=True)
class SeenDie:
    """One die. `box` is (x0, y0, x1, y1) in pixels; `tint` is its body's colour as CIELAB."""

    value: int
    colour: Colour
    moon: bool
    sure: bool
    box: Box
    tint: Tint = ()


@dataclass(frozen=True)
class Scan:
    """One picture's dice, left to right.

    `sure` vouches for the whole picture, so it is false when a die is unsure and also when
    something that was left out might have been a die.
    """

    dice: tuple[SeenDie, ...]
    sure: bool
