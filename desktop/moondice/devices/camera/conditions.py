"""Measure the camera's light, frame rate and size of dice, and advise how to improve them."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from moondice_vision.scan import SeenDie

if TYPE_CHECKING:
    from moondice_vision.pictures import Picture

# In levels of 255.
_DIMMEST, _BLOWN = 70, 250
_SMALLEST_DIE = 30  # pixels
_FEWEST_FRAMES = 13  # a second
# The share that may be blown out: of a dark or coloured die, of a white die, and of the tray.
_GLARE_ON_DIE, _GLARE_ON_WHITE_DIE, _GLARE_ON_TRAY = 0.5, 0.85, 0.05


@dataclass(frozen=True)
class Conditions:
    """One measurement of the picture. `fps` and `die_width` are 0 while they are not known."""

    size: tuple[int, int]
    fps: float
    # The level of the tray's brightest parts, so that a black tray with lit dice is not too dark.
    brightness: int
    die_width: int
    glare: bool

    @property
    def summary(self) -> str:
        rate = f", {self.fps:.0f} frames a second" if self.fps else ""
        return f"{self.size[0]} × {self.size[1]}{rate}"

    @property
    def advice(self) -> list[str]:
        """What is wrong and its cure, a line for each fault."""
        lines = []
        if self.brightness < _DIMMEST:
            lines.append("Too dark: put a lamp near the tray.")
        if 0 < self.die_width < _SMALLEST_DIE:
            lines.append(
                f"The dice are too small: {self.die_width} pixels wide, and {_SMALLEST_DIE} "
                "are needed. Move the camera closer."
            )
        if self.glare:
            lines.append("Glare: part of the picture is pure white. Move the lamp to one side.")
        if 0 < self.fps < _FEWEST_FRAMES:
            lines.append(
                f"Too few frames: {self.fps:.0f} a second, so a quick throw may be missed. "
                "Most cameras speed up in more light."
            )
        return lines


def measure(
    tray: "Picture", dice: Sequence[SeenDie], size: tuple[int, int], fps: float
) -> Conditions:
    """`dice` lie in `tray`, which is the watched part of a picture of this `size`."""
    import numpy as np

    sample = tray[::8, ::8]
    faces = [(die, face) for die in dice if (face := _middle_of(tray, die)).size]
    parts = [(sample, 99.5), *((face, 97) for _, face in faces)]
    brightness = max(np.percentile(part.max(axis=2), rank) for part, rank in parts)
    glare = _blown_share(sample) > _GLARE_ON_TRAY or any(
        _blown_share(face) > (_GLARE_ON_WHITE_DIE if die.colour == "white" else _GLARE_ON_DIE)
        for die, face in faces
    )
    widths = [max(x1 - x0, y1 - y0) for x0, y0, x1, y1 in (die.box for die in dice)]
    return Conditions(size, fps, round(brightness), round(statistics.median(widths or [0])), glare)


def _middle_of(tray: "Picture", die: SeenDie) -> "Picture":
    """The middle of a die's box, which the die covers however it is turned."""
    x0, y0, x1, y1 = die.box
    rim = (x1 - x0) // 5
    return tray[max(0, y0 + rim) : max(0, y1 - rim), max(0, x0 + rim) : max(0, x1 - rim)]


def _blown_share(part: "Picture") -> float:
    return float((part.min(axis=2) >= _BLOWN).mean())
