"""The first network: where in a picture there may be dice, of any size."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from moondice_vision.crops import CELL, USUAL_SIZE, Array, levelled
from moondice_vision.networks import Network

_FIRST_AREA = 420 * 420
_MOST_AREA = 1400 * 1400
_CLOSEST = 0.75  # finds the smallest die whose pips can be counted
_LEAST_SIZE = 16
_SMALLEST_SIDE = 56  # a die that fills this is still small enough to be found
_STRIDE = 16
_LEAST_SCORE = 0.22
_MOST_CANDIDATES = 150  # thrice the largest throw: a wallpaper of dots must not take minutes


@dataclass(frozen=True)
class Candidate:
    """A place that may hold a die. `size` is about the width of its outline."""

    x: float
    y: float
    size: float
    score: float

    @property
    def centre(self) -> Array:
        return np.array([self.x, self.y])

    def apart(self, other: "Candidate") -> float:
        """The distance between centres, in sizes of the larger."""
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.size, other.size)

    def overlaps(self, other: "Candidate") -> bool:
        """Whether the two are too close to be two dice."""
        return self.apart(other) < 0.45

    def is_centred_on(self, other: "Candidate") -> bool:
        return self.apart(other) < 0.3

    def repeats(self, other: "Candidate") -> bool:
        """Whether the two have about the same place and size."""
        return self.is_centred_on(other) and 0.6 < self.size / other.size < 1 / 0.6


class Detector:
    """Proposes candidates from a map of dice centres, over a pyramid of the picture."""

    def __init__(self, models: Path) -> None:
        self._network = Network(models / "detector.onnx", ["map"])

    def sweeps(self, picture: Array) -> Iterator[tuple[list[Candidate], float]]:
        """Ever closer looks, each with its scale. The first covers all but the smallest dice."""
        area = picture.shape[0] * picture.shape[1]
        scale = min(1.0, math.sqrt(_FIRST_AREA / area))
        level, candidates = _shrunk(picture, scale), []
        while True:
            candidates += self._candidates(level, picture)
            if min(level.shape[:2]) <= _SMALLEST_SIDE:
                break
            level = _shrunk(level, 0.5)
        yield _distinct(candidates), scale
        while scale < 0.55 and area * (scale := min(_CLOSEST, 2 * scale)) ** 2 <= _MOST_AREA:
            yield _distinct(self._candidates(_shrunk(picture, scale), picture)), scale

    def _candidates(self, level: Array, picture: Array) -> list[Candidate]:
        height, width = level.shape[:2]
        padded = cv2.copyMakeBorder(
            level, 0, -height % _STRIDE, 0, -width % _STRIDE, cv2.BORDER_REPLICATE
        )
        found = self._network(pictures=levelled(padded[None]))[0][
            0, :, : -(-height // CELL), : -(-width // CELL)
        ]
        heat = np.ascontiguousarray(found[0])
        peaks = (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (
            heat > math.log(_LEAST_SCORE / (1 - _LEAST_SCORE))
        )
        across, down = picture.shape[1] / width, picture.shape[0] / height
        return [
            Candidate(
                float((column + 0.5 + found[1, row, column]) * CELL * across - 0.5),
                float((row + 0.5 + found[2, row, column]) * CELL * down - 0.5),
                math.exp(found[3, row, column]) * USUAL_SIZE * min(across, down),
                1 / (1 + math.exp(-heat[row, column])),
            )
            for row, column in np.argwhere(peaks)
        ]


def _shrunk(picture: Array, scale: float) -> Array:
    size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
    # Exact halving is several times quicker than averaging by any other factor.
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, size)


def _distinct(candidates: list[Candidate]) -> list[Candidate]:
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda candidate: -candidate.score):
        if candidate.size >= _LEAST_SIZE and not any(candidate.repeats(other) for other in kept):
            kept.append(candidate)
            if len(kept) == _MOST_CANDIDATES:
                break
    return kept
