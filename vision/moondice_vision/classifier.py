"""The second network: what a candidate is, its colour, and where its top face lies."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from moondice_vision.classes import NOT_A_DIE
from moondice_vision.crops import MARGIN, SIDE, Array, cut, levelled, turn
from moondice_vision.detector import Candidate
from moondice_vision.networks import Network, softmax
from moondice_vision.top_face import TopFace

Pose = tuple[int, float]
"""A crop's turn in degrees, and its zoom. Crops are never mirrored, which would make a 2 a 5, nor
upside down: from a low angle only "up" tells the top face from a side."""

UPRIGHT: Pose = (0, 1.0)


@dataclass(frozen=True)
class CropView:
    """What the classifier made of one crop. Places are in pixels of the picture."""

    classes: Array  # the chance of each of moondice_vision.classes
    colours: Array  # the chances of white, black and any other colour
    framed: Candidate  # the candidate, better centred and sized
    top: TopFace


class Classifier:
    """Looks at a square crop around each candidate."""

    def __init__(self, models: Path) -> None:
        outputs = ["classes", "colours", "framing", "top"]
        self._network = Network(models / "classifier.onnx", outputs)

    def views(
        self, picture: Array, light: Array, candidates: Sequence[Candidate], poses: Sequence[Pose]
    ) -> list[list[CropView]]:
        """For each candidate, a view in each pose. `light` is the picture's `light_input`."""
        framings = [
            (candidate, turn(degrees) * candidate.size * zoom)
            for candidate in candidates
            for degrees, zoom in poses
        ]
        if not framings:
            return []
        crops = [cut(picture, each.centre, axes * MARGIN / SIDE) for each, axes in framings]
        classes, colours, framing, top = self._network(
            pictures=levelled(np.stack(crops)), light=np.tile(light, (len(crops), 1))
        )
        views = list(map(_view, framings, softmax(classes), softmax(colours), framing, top))
        return [views[start : start + len(poses)] for start in range(0, len(views), len(poses))]


def _view(
    crop: tuple[Candidate, Array], classes: Array, colours: Array, framing: Array, top: Array
) -> CropView:
    candidate, axes = crop
    top_face = TopFace.decoded(top).transformed(axes, candidate.centre)
    if classes[NOT_A_DIE] < 0.7:  # the framing of anything else was never taught
        framing = framing.clip(-0.35, 0.35)
        x, y = (candidate.centre + axes @ framing[:2]).tolist()
        size = math.hypot(*axes[0]) * math.exp(framing[2])
        candidate = replace(candidate, x=x, y=y, size=size)
    return CropView(classes, colours, candidate, top_face)
