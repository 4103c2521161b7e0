"""Where a die's top face lies, in the seven numbers by which the classifier gives it.

They are its middle, the three entries of a symmetric stretch, and the cosine and sine of four
times its turn, since a square looks the same after a quarter turn. Lengths are in die sizes.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from moondice_vision.crops import Array, turn

_USUAL_HALF_EDGE = 0.36
_STRETCH_GAIN = 2.0  # these two balance the numbers' shares of the training loss
_TURN_GAIN = 0.25


@dataclass(frozen=True)
class TopFace:
    """A square seen at an angle. The columns of `axes` lead from its middle to two edges."""

    middle: Array
    axes: Array

    def encoded(self) -> Array:
        (a, b), (c, d) = self.axes.tolist()
        if a * d < b * c:  # a mirrored square is the same square
            a, c = -a, -c
        angle = math.atan2(c - b, a + d)
        cos, sin = math.cos(angle), math.sin(angle)
        wide, high = a * cos - b * sin - _USUAL_HALF_EDGE, c * sin + d * cos - _USUAL_HALF_EDGE
        stretch = [_STRETCH_GAIN * each for each in (wide, high, a * sin + b * cos)]
        turned = _TURN_GAIN * math.cos(4 * angle), _TURN_GAIN * math.sin(4 * angle)
        return np.array([*self.middle, *stretch, *turned], np.float32)

    @classmethod
    def decoded(cls, numbers: Array) -> "TopFace":
        wide, high, shear = (numbers[2:5] / _STRETCH_GAIN).clip(-0.22, 0.22).tolist()
        stretch = np.array([[wide + _USUAL_HALF_EDGE, shear], [shear, high + _USUAL_HALF_EDGE]])
        return cls(
            numbers[:2], stretch @ turn(math.degrees(math.atan2(numbers[6], numbers[5])) / 4)
        )

    def transformed(self, matrix: Array, origin: Array) -> "TopFace":
        return TopFace(origin + matrix @ self.middle, matrix @ self.axes)

    @classmethod
    def mean(cls, faces: Sequence["TopFace"], size: float) -> "TopFace":
        """The average of estimates in pixels, for a die of this size."""
        if len(faces) == 1:
            return faces[0]
        shrink, origin = np.eye(2) / size, np.zeros(2)
        numbers = np.mean([face.transformed(shrink, origin).encoded() for face in faces], axis=0)
        return cls.decoded(numbers).transformed(np.eye(2) * size, origin)
