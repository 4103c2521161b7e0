"""The second look: what is at each spot, from several views of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np

from moondice_vision.crops import MARGIN, SIDE, Array, cut, turn
from moondice_vision.finder import Spot
from moondice_vision.networks import Network

# Turn in degrees, mirror and zoom. None is upside down: "up" tells a top face from a side.
_FIRST, _SECOND = (0, False, 1.0), (0, True, 1.0)
_FURTHER = ((14, False, 0.9), (-14, True, 1.1), (-9, False, 1.05), (9, True, 0.85))
_BATCH = 16
_PLAIN = 0.97
_FINDER_WEIGHT = 2
_PIP = -0.85  # a peak of the pip map counts from a chance of 0.3


@dataclass
class Opinion:
    """What the views of one spot said. Value 0 means that it is no die."""

    spot: Spot
    value_views: list[Array] = field(default_factory=list)
    colour_views: list[Array] = field(default_factory=list)
    pip_counts: list[int] = field(default_factory=list)

    @property
    def values(self) -> Array:
        return np.asarray(np.mean(self.value_views, axis=0))

    @property
    def colours(self) -> Array:
        """The chances of white, black and any other colour."""
        return np.asarray(np.mean(self.colour_views, axis=0))

    @property
    def presence(self) -> float:
        """The chance that this is a die, by both networks' evidence."""
        odds = (1.001 - float(self.values[0])) / (float(self.values[0]) + 0.001)
        odds *= (self.spot.score / (1.001 - self.spot.score)) ** _FINDER_WEIGHT
        odds *= self.certainty**2  # what shows no clear value is seldom a die
        return odds / (1 + odds)

    @property
    def certainty(self) -> float:
        """The chance that the value is right, if this is a die."""
        return float(self.values[self.value] / (self.values[1:].sum() + 1e-9))

    @property
    def value(self) -> int:
        return 1 + int(self.values[1:].argmax())

    @property
    def pips_agree(self) -> float:
        """The share of views in which counting the pips gave the value."""
        return self.pip_counts.count(self.value) / len(self.pip_counts)


class Judge:
    def __init__(self, models: Path) -> None:
        self._network = Network(models / "judge.onnx", ["verdict", "pips"])

    def glance(self, picture: Array, spots: Sequence[Spot]) -> list[Opinion]:
        """One view of each spot, which also frames it better."""
        opinions = [Opinion(spot) for spot in spots]
        self._look(picture, opinions, _FIRST)
        return opinions

    def opinions(self, picture: Array, spots: Sequence[Spot]) -> list[Opinion]:
        """Spots that plainly hold nothing are dropped; doubtful ones get more views."""
        opinions = self.glance(picture, spots)
        opinions = [each for each in opinions if each.presence > 0.03 or each.spot.score > 0.5]
        self._look(picture, opinions, _SECOND)
        doubtful = [each for each in opinions if not _is_plain(each)]
        for each in doubtful:
            # The first view was framed by the finder, which is less exact.
            del each.value_views[0], each.colour_views[0], each.pip_counts[0]
        self._look(picture, doubtful, *_FURTHER)
        return opinions

    def _look(
        self, picture: Array, opinions: Sequence[Opinion], *views: tuple[int, bool, float]
    ) -> None:
        looks = [(opinion, view) for opinion in opinions for view in views]
        for start in range(0, len(looks), _BATCH):
            batch = looks[start : start + _BATCH]
            crops = [_crop(picture, opinion.spot, *view) for opinion, view in batch]
            verdicts, maps = self._network(np.stack(crops))
            for (opinion, view), verdict, pips in zip(batch, verdicts, maps, strict=True):
                opinion.value_views.append(_chances(verdict[:7]))
                opinion.colour_views.append(_chances(verdict[7:10]))
                opinion.pip_counts.append(_count_pips(pips[0]))
                if view is _FIRST and opinion.values[0] < 0.7:
                    opinion.spot = _corrected(opinion.spot, verdict[10:] / 4)


def _crop(picture: Array, spot: Spot, degrees: int, mirrored: bool, zoom: float) -> Array:
    steps = turn(degrees, mirrored) * spot.size * zoom * MARGIN / SIDE
    return cut(picture, np.array([spot.x, spot.y]), steps)


def _corrected(spot: Spot, by: Array) -> Spot:
    across, down, growth = (float(each) for each in np.clip(by, -0.35, 0.35))
    x, y = spot.x + across * spot.size, spot.y + down * spot.size
    return replace(spot, x=x, y=y, size=spot.size * math.exp(growth))


def _chances(logits: Array) -> Array:
    weights = np.exp(logits - logits.max())
    return np.asarray(weights / weights.sum())


def _count_pips(pips: Array) -> int:
    peaks = pips == cv2.dilate(pips, np.ones((3, 3), np.uint8))
    return int(np.count_nonzero(peaks & (pips > _PIP)))


def _is_plain(opinion: Opinion) -> bool:
    if opinion.presence < 1 - _PLAIN:
        return True
    white = opinion.colours[0]
    clear = min(opinion.presence, opinion.certainty, max(white, 1 - white)) > _PLAIN
    return bool(clear) and opinion.pips_agree == 1
