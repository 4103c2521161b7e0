"""Examples and loss for the face reader."""

import math
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from torch import Tensor, nn

from moondice_vision.classes import CLASS_COUNT, LOGO, NUMERALS, PIPS, UNREADABLE
from moondice_vision.classifier import UPRIGHT, Classifier
from moondice_vision.crops import FACE_SIDE, cut, light_input, turn
from moondice_vision.face_reader import face_steps
from moondice_vision.top_face import TopFace
from training import augment
from training.arrays import Array, Rng, chance, one_of, pick
from training.labels import place_of
from training.losses import class_loss
from training.subjects import Subject, Subjects

# The share of examples that each kind of face gets, early and late in training.
_SHARES = {
    "pips": (27, 20),
    "numeral": (37, 33),
    "logo": (7, 8),
    "obscured": (2, 2),
    "moving": (1, 1),
    "lookalike": (6, 9),
    "real pips": (8, 7),
    "real numeral": (5, 4),
    "hard pips": (1, 4),
    "hard glyph": (1, 3),
    "hard negative": (5, 8),
    "real hard negative": (3, 5),
}
_LABELLED_WITH_A_TOP = ("pips", "numeral", "logo", "obscured", "moving", "hard pips", "hard glyph")
_MOST_ESTIMATED = 4000  # of each kind


class Faces:
    """Every top face to learn from. Where a label gives none, the classifier estimates it, so a
    negative is cut just as it will be when it is taken for a die."""

    def __init__(self, subjects: Subjects, models: Path, rng: Rng, late: bool) -> None:
        classifier = Classifier(models)
        self._kinds: dict[str, list[tuple[Subject, TopFace]]] = {}
        for kind in _SHARES:
            some: Sequence[Subject] = subjects.of_kind(kind)
            if kind in _LABELLED_WITH_A_TOP:
                tops = [TopFace(label["top"], label["top_axes"]) for _, label in some]
            else:
                some = [some[index] for index in rng.permutation(len(some))[:_MOST_ESTIMATED]]
                tops = [_estimated(classifier, subject) for subject in some]
            self._kinds[kind] = list(zip(some, tops, strict=True))
        self._shares = {kind: share[late] for kind, share in _SHARES.items() if self._kinds[kind]}

    def draw(self, rng: Rng) -> tuple[Subject, TopFace]:
        return one_of(rng, self._kinds[pick(rng, self._shares)])


def _estimated(classifier: Classifier, subject: Subject) -> TopFace:
    scene, label = subject
    light = light_input(scene.light)
    return classifier.views(scene.picture, light, [place_of(label)], [UPRIGHT])[0][0].top


def example(rng: Rng, faces: Faces) -> tuple[Array, ...]:
    """A face, cut about as inexactly as the classifier would have it, and its class."""
    (scene, label), top = faces.draw(rng)
    category, estimated = int(label["category"]), not label["exact"] or label["lookalike"]
    slack = 0.6 if estimated else pick(rng, {1.0: 3, 2.0: 1})
    degrees = rng.normal(0, 6 * slack) if chance(rng, 0.85) else rng.uniform(0, 90)
    distortion = np.eye(2) * math.exp(rng.normal(0, 0.06 * slack)) + rng.normal(
        0, 0.04 * slack, (2, 2)
    )
    mirrored = (category in PIPS or category == LOGO) and chance(rng, 0.5)
    axes = top.axes @ distortion @ turn(degrees + 90 * int(rng.integers(4)), mirrored)
    middle = top.middle + top.axes @ rng.normal(0, 0.07 * slack, 2)
    side = FACE_SIDE if chance(rng, 0.85) else int(rng.integers(18, FACE_SIDE))
    crop = cut(scene.picture, middle, face_steps(axes) * FACE_SIDE / side, side)
    if chance(rng, 0.5):
        crop = augment.recoloured(crop, rng)
    if chance(rng, 0.1):
        crop = 255 - crop
    if chance(rng, 0.14):
        crop = augment.glinting(crop, rng)
    if chance(rng, 0.1):
        crop = augment.part_shaded(crop, rng)
    grade = augment.random_grade(rng, crop, grey=chance(rng, 0.04 if category in NUMERALS else 0.1))
    crop = cv2.resize(augment.degraded(crop, rng, side, grade), (FACE_SIDE, FACE_SIDE))
    classes = np.zeros(CLASS_COUNT, np.float32)
    classes[category] = 0.5 if label["obscured"] else 1
    classes[UNREADABLE] += 0.5 * label["obscured"]
    return crop, classes


def loss(net: nn.Module, faces: Tensor, classes: Tensor) -> Tensor:
    return class_loss(net(faces), classes).mean()
