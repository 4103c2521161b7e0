"""Teach my dice: tell moon dice from the others by example, whatever their colours."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from moondice_vision.scan import SeenDie, Tint

# Distances are in CIELAB units, with lightness discounted because shade and glare move it most.
_LIGHTNESS_WEIGHT = 0.6
_STOPS = (-1.5, -1, -0.5, 0, 0.5, 1, 1.5)  # the light may have changed this much since teaching
_PER_STOP = 3.0
_LEAST_GAP = 16.0
_CLEARLY_NEARER = 0.6
_STRANGER = 35.0


class TooAlikeError(ValueError):
    """The two throws cannot be told apart by colour."""


@dataclass(frozen=True)
class Palette:
    """The body colours of a table's moon dice and of its ordinary dice."""

    moon: tuple[Tint, ...]
    ordinary: tuple[Tint, ...]

    def judge(self, tint: Tint) -> tuple[bool, bool]:
        """Whether a die of this tint is a moon die, and whether that is sure."""
        to_moon, to_ordinary = _nearest(tint, self.moon), _nearest(tint, self.ordinary)
        near, far = sorted((to_moon, to_ordinary))
        return to_moon < to_ordinary, near <= min(_CLEARLY_NEARER * far, _STRANGER)

    def to_json(self) -> dict[str, Any]:
        return {
            "moon": [list(tint) for tint in self.moon],
            "ordinary": [list(tint) for tint in self.ordinary],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """The inverse of `to_json`. Raises ValueError on anything else."""
        try:
            return cls(_tints(data["moon"]), _tints(data["ordinary"]))
        except (KeyError, TypeError, ValueError, OverflowError):
            raise ValueError("The saved dice colours are damaged: teach the dice again.") from None


def teach(moon: Sequence[SeenDie], ordinary: Sequence[SeenDie]) -> Palette:
    """Learn from one throw of the moon dice and one of the others."""
    if not moon or not ordinary:
        kind = "ordinary" if moon else "moon"
        raise ValueError(f"No {kind} dice were seen: throw them where the camera can see them.")
    palette = Palette(tuple(die.tint for die in moon), tuple(die.tint for die in ordinary))
    if min(_nearest(tint, palette.ordinary) for tint in palette.moon) < _LEAST_GAP:
        raise TooAlikeError(
            "The moon dice and the others are too alike in colour: use dice that differ more."
        )
    return palette


def _nearest(tint: Tint, examples: Sequence[Tint]) -> float:
    return min(
        math.dist(_exposed(tint, stops / 2), _exposed(example, -stops / 2)) + abs(stops) * _PER_STOP
        for example in examples
        for stops in _STOPS
    )


def _exposed(tint: Tint, stops: float) -> Tint:
    """The tint in 2**stops times the light, which CIELAB shows by its cube root."""
    lightness, a, b = tint
    gain = math.cbrt(2**stops)
    return ((lightness + 16) * gain * _LIGHTNESS_WEIGHT, a * gain, b * gain)


def _tints(rows: Sequence[Sequence[float]]) -> tuple[Tint, ...]:
    tints = tuple(tuple(number + 0.0 for number in row) for row in rows)
    if not tints or any(len(tint) != 3 or not all(map(math.isfinite, tint)) for tint in tints):
        raise ValueError(rows)
    return tints
