"""A fourth network, which knows only pips and gives a second opinion on them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from moondice_vision.crops import PIP_MARGIN, PIP_SIDE, Array, cut, levelled, turn
from moondice_vision.detector import Candidate
from moondice_vision.networks import Network, softmax

# Turn in degrees, mirror and zoom.
_POSES = ((0, True, 1.0), (14, False, 0.9), (-14, True, 1.1), (-9, False, 1.05), (9, True, 0.85))


@dataclass(frozen=True)
class PipOpinion:
    """What the pip classifier made of a candidate."""

    classes: Array  # the chances of no pipped die, and of 1 to 6 pips
    colours: Array  # the chances of white, black and any other colour


class PipClassifier:
    """Takes a larger crop than the classifier does, and is asked only about doubtful pips."""

    def __init__(self, models: Path) -> None:
        self._network = Network(models / "pip_classifier.onnx", ["classes", "colours"])

    def opinion(self, picture: Array, candidate: Candidate) -> PipOpinion:
        step = candidate.size * PIP_MARGIN / PIP_SIDE
        crops = [
            cut(picture, candidate.centre, turn(degrees, mirrored) * step * zoom, PIP_SIDE)
            for degrees, mirrored, zoom in _POSES
        ]
        classes, colours = self._network(pictures=levelled(np.stack(crops)))
        return PipOpinion(softmax(classes).mean(axis=0), softmax(colours).mean(axis=0))
