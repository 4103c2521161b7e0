"""The second look: what is at each spot, from as many views as it takes."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from moondice_vision.crops import MARGIN, SIDE, Array, cut, turn
from moondice_vision.finder import Spot
from moondice_vision.networks import Network
from moondice_vision.opinion import Opinion, View

Pose = tuple[int, bool, float]
# Turn in degrees, mirror and zoom. None is upside down: "up" tells a top face from a side.
_FIRST, _SECOND = (0, False, 1.0), (0, True, 1.0)
_FURTHER = ((14, False, 0.9), (-14, True, 1.1), (-9, False, 1.05), (9, True, 0.85))
_WIDER = [(degrees, mirrored, 1.18) for degrees in (-25, -8, 8, 25) for mirrored in (False, True)]
_BATCH = 16
_PIP = -0.85  # a peak of the pip map counts from a chance of 0.3


class Judge:
    def __init__(self, models: Path) -> None:
        self._network = Network(models / "judge.onnx", ["verdict", "pips"])

    def glance(self, picture: Array, spots: Sequence[Spot]) -> list[Opinion]:
        """One view of each spot, which also frames it better."""
        views = self._views(picture, spots, [_FIRST])
        return [
            Opinion(_corrected(spot, view), (view,))
            for spot, (view,) in zip(spots, views, strict=True)
        ]

    def opinions(self, picture: Array, spots: Sequence[Spot]) -> list[Opinion]:
        """Where it stays open whether a die is there, a tighter framing may show one plainly:
        the finder can take a shadow or a cup for part of it."""
        opinions = self._studied(picture, spots)
        undecided = [each for each in opinions if 0.1 < each.presence < 0.5]
        tighter = [replace(each.spot, size=each.spot.size * 0.72) for each in undecided]
        return opinions + [each for each in self._studied(picture, tighter) if each.presence > 0.9]

    def _studied(self, picture: Array, spots: Sequence[Spot]) -> list[Opinion]:
        """What is plain costs one view; what is doubtful gets up to six, or more if split."""
        opinions = self.glance(picture, spots)
        for plain, poses in ((0.99, [_SECOND]), (0.97, _FURTHER)):
            doubtful = [each for each in opinions if not each.is_plain(plain)]
            opinions = [each for each in opinions if each.is_plain(plain)]
            more = self._views(picture, [each.spot for each in doubtful], poses)
            for each, views in zip(doubtful, more, strict=True):
                # In the end the first view drops out: the finder framed it, less exactly.
                opinions.append(Opinion(each.spot, (each.views[-1], *views)))
        for index, each in enumerate(opinions):
            if each.presence > 0.5 and each.value_chance < 0.8:
                (views,) = self._views(picture, [each.spot], _WIDER)
                opinions[index] = Opinion(each.spot, (*each.views, *views))
        return opinions

    def _views(
        self, picture: Array, spots: Sequence[Spot], poses: Sequence[Pose]
    ) -> list[list[View]]:
        crops = [_crop(picture, spot, *pose) for spot in spots for pose in poses]
        views: list[View] = []
        for start in range(0, len(crops), _BATCH):
            views += map(_view, *self._network(np.stack(crops[start : start + _BATCH])))
        return [views[start : start + len(poses)] for start in range(0, len(views), len(poses))]


def _crop(picture: Array, spot: Spot, degrees: int, mirrored: bool, zoom: float) -> Array:
    steps = turn(degrees, mirrored) * spot.size * zoom * MARGIN / SIDE
    return cut(picture, np.array([spot.x, spot.y]), steps)


def _view(verdict: Array, pips: Array) -> View:
    peaks = (pips[0] == cv2.dilate(pips[0], np.ones((3, 3), np.uint8))) & (pips[0] > _PIP)
    count = int(np.count_nonzero(peaks))
    return View(_chances(verdict[:7]), _chances(verdict[7:10]), count, verdict[10:] / 4)


def _chances(logits: Array) -> Array:
    weights = np.exp(logits - logits.max())
    return np.asarray(weights / weights.sum())


def _corrected(spot: Spot, view: View) -> Spot:
    if view.values[0] > 0.7:
        return spot
    across, down, growth = view.correction.clip(-0.35, 0.35).tolist()
    x, y = spot.x + across * spot.size, spot.y + down * spot.size
    return replace(spot, x=x, y=y, size=spot.size * math.exp(growth))
