"""Examples and loss for the pip classifier."""

import math

import cv2
import numpy as np
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from moondice_vision.classes import NOT_A_DIE, PIPS
from moondice_vision.crops import PIP_MARGIN, PIP_SIDE, cut
from training import augment
from training.arrays import Array, Rng, chance, spots
from training.labels import ANY_COLOUR, allowed_colours
from training.losses import class_loss, colour_loss
from training.subjects import Subjects

_MAP = np.arange(PIP_SIDE // 2, dtype=np.float32)
# No numerals or logos: it is asked only about what the other networks take for pips.
_SHARES = {
    "pips": 50,
    "hard pips": 9,
    "real pips": 14,
    "thing": 4,
    "lookalike": 3,
    "hard negative": 11,
    "real hard negative": 7,
}


def example(rng: Rng, subjects: Subjects) -> tuple[Array, ...]:
    """A crop, and the other arguments of `loss`."""
    scene, label = subjects.draw(rng, _SHARES)
    category, exact = int(label["category"]), bool(label["exact"])
    # The classifier has framed the die by the time that this network sees it.
    size = label["size"] * math.exp(rng.uniform(-0.2, 0.2))
    centre = label["centre"] + rng.uniform(-0.08, 0.08, 2) * label["size"]
    steps = augment.random_pose(rng, label["tilt"]) * size * PIP_MARGIN / PIP_SIDE
    side = PIP_SIDE if chance(rng, 0.75) else int(rng.integers(28, PIP_SIDE))
    crop = cut(scene.picture, centre, steps * PIP_SIDE / side, side)
    if not exact and chance(rng, 0.4):
        crop = augment.recoloured(crop, rng)
    if chance(rng, 0.22):
        crop = augment.glinting(crop, rng)
    if chance(rng, 0.1):
        crop = augment.part_shaded(crop, rng)
    grey = chance(rng, 0.1)
    crop = augment.degraded(crop, rng, side / PIP_MARGIN, augment.random_grade(rng, crop, grey))

    classes = np.eye(PIPS.stop, dtype=np.float32)[category]
    allowed = allowed_colours(int(label["greys" if grey else "colours"]) or ANY_COLOUR)
    pips = np.zeros((len(_MAP), len(_MAP)), np.float32)
    if exact and category != NOT_A_DIE:
        places = (label["pips"][:category] - centre) @ np.linalg.inv(steps).T / 2 + _MAP[-1] / 2
        pips[:] = spots(places, _MAP, 0.9)
    return cv2.resize(crop, (PIP_SIDE, PIP_SIDE)), classes, allowed, pips


def loss(net: nn.Module, crops: Tensor, classes: Tensor, allowed: Tensor, pips: Tensor) -> Tensor:
    said_classes, said_colours, said_pips = net(crops)
    known = pips.amax((1, 2)) > 0
    mismapped = binary_cross_entropy_with_logits(said_pips, pips, reduction="none").sum((1, 2))
    misread, miscoloured = class_loss(said_classes, classes), colour_loss(said_colours, allowed)
    return (misread + 0.7 * miscoloured + 0.06 * mismapped * known).mean()
