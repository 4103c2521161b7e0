"""Examples and loss for the detector."""

from collections.abc import Sequence

import cv2
import numpy as np
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from moondice_vision.classes import NOT_A_DIE
from moondice_vision.crops import CELL, USUAL_SIZE, cut
from training.arrays import Array, Rng, chance, log_uniform, one_of
from training.augment import degraded, random_grade, random_pose, recoloured
from training.labels import Scene

SIDE = 112
_WANTED = (12, 42)  # sizes that must be found; the picture pyramid brings every die into them
_TOLERATED = (7, 66)
_Y, _X = (np.indices((SIDE // CELL,) * 2, np.float32) + 0.5) * CELL - 0.5


def example(rng: Rng, rendered: Sequence[Scene], real: Sequence[Scene]) -> tuple[Array, ...]:
    is_real = chance(rng, 0.17)
    scene = one_of(rng, real if is_real else rendered)
    dice = scene.labels[(scene.labels["category"] != NOT_A_DIE) | scene.labels["lookalike"]]
    size = log_uniform(rng, 12, 42) if chance(rng, 0.92) else log_uniform(rng, 60, 170)
    step = dice["size"].mean() / size if len(dice) else log_uniform(rng, 0.8, 3)
    extent = np.array(scene.picture.shape[1::-1])
    centre = extent / 2 + rng.uniform(-0.5, 0.5, 2) * np.maximum(extent - SIDE * step * 0.8, 30)
    if len(dice) and chance(rng, 0.45 if is_real else 0.2):
        centre = dice["centre"][rng.integers(len(dice))] + rng.uniform(-40, 40, 2) * step
    steps = random_pose(rng, dice["tilt"].mean() if len(dice) else 0) * step
    if step > 1.5:  # much quicker than leaving it all to `cut`
        half = cv2.resize(scene.picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        picture = cut(half, centre / 2 - 0.25, steps / 2, SIDE)
    else:
        picture = cut(scene.picture, centre, steps, SIDE)
    if is_real and chance(rng, 0.5):
        picture = recoloured(picture, rng)
    places = (dice["centre"] - centre) @ np.linalg.inv(steps).T + (SIDE - 1) / 2
    targets = _targets(dice, places, dice["size"] / step)
    grade = random_grade(rng, picture, grey=chance(rng, 0.08))
    return degraded(picture, rng, min(size, 40) * 0.8, grade), targets


def _targets(dice: Array, places: Array, sizes: Array) -> Array:
    """Planes: heat, its weight, the offsets across and down, size, and their weight."""
    planes = np.zeros((6, *_X.shape), np.float32)
    planes[1] = 1
    for die, (x, y), size in zip(dice, places.tolist(), sizes.tolist(), strict=True):
        if max(abs(x - SIDE / 2), abs(y - SIDE / 2)) > SIDE / 2 + size / 2:
            continue
        away = np.hypot(_X - x, _Y - y)
        inside = min(x, y) >= 0 and max(x, y) < SIDE - 1
        if die["lookalike"]:
            # Telling a d8 from a d6 is left to the classifier, which has the pixels for it.
            planes[1][away < size * 0.4] *= 0.1
        elif inside and _WANTED[0] * 0.9 <= size <= _WANTED[1] * 1.1 and not die["obscured"]:
            heat = np.exp((away.min() ** 2 - away**2) / (2 * (0.14 * size + 0.5) ** 2))
            near = heat > np.maximum(planes[0], 0.3)
            planes[2][near], planes[3][near] = (x - _X[near]) / CELL, (y - _Y[near]) / CELL
            planes[4][near] = np.log(size / USUAL_SIZE)
            planes[5][near] = heat[near] / heat[near].sum() * (1 if die["exact"] else 0.3)
            np.maximum(planes[0], heat, out=planes[0])
        elif _TOLERATED[0] <= size <= _TOLERATED[1]:
            planes[1][away < size * 0.4] = 0
    return planes


def loss(net: nn.Module, pictures: Tensor, targets: Tensor) -> Tensor:
    """CenterNet's focal loss, and the error in place and size."""
    found = net(pictures)
    logits, heat = found[:, 0], targets[:, 0]
    chances, peaks = logits.sigmoid(), heat > 0.9999
    missed = -(logsigmoid(logits) * (1 - chances) ** 2)[peaks].sum()
    invented = -(logsigmoid(-logits) * chances**2 * (1 - heat) ** 4 * targets[:, 1]).sum()
    errors = (found[:, 1:] - targets[:, 2:5]).abs()
    misplaced = ((0.4 * (errors[:, 0] + errors[:, 1]) + 2 * errors[:, 2]) * targets[:, 5]).sum()
    return (missed + invented + misplaced) / (3 * len(found))
