"""Examples and loss for the judge."""

import math
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from moondice_vision.crops import MARGIN, SIDE, cut
from training.arrays import Array, Rng, chance, log_uniform, one_of, pick
from training.labels import NOT_A_DIE, UNREADABLE, Scene, new_marks
from training.wear import glinting, part_shaded, random_pose, worn

Mark = Any
Subject = tuple[Scene, Mark]
Decoys = Sequence[Sequence[tuple[int, Mark]]]  # in rendered and in real scenes, by their index
_MAP = np.arange(SIDE // 2, dtype=np.float32)
_NO_PIPS = np.zeros((SIDE // 2, SIDE // 2), np.float32)


class Subjects:
    """Everything that a crop may be centred on. `decoys` are what fooled the finder."""

    def __init__(self, rendered: Sequence[Scene], real: Sequence[Scene], decoys: Decoys) -> None:
        marked = [(scene, mark) for scene in rendered for mark in scene.marks]
        self._lists = {
            "die": [pair for pair in marked if pair[1]["value"] > 0],
            "hidden": [pair for pair in marked if pair[1]["value"] == UNREADABLE],
            "thing": [pair for pair in marked if pair[1]["value"] == NOT_A_DIE],
            "real": [(scene, mark) for scene in real for mark in scene.marks],
            "decoy": [(rendered[index], mark) for index, mark in decoys[0]],
            "real decoy": [(real[index], mark) for index, mark in decoys[1]],
        }
        shares = {"die": 58, "hidden": 1, "thing": 8, "real": 14, "decoy": 12, "real decoy": 7}
        self._shares = {name: share for name, share in shares.items() if self._lists[name]}
        self._scenes = rendered, real

    def draw(self, rng: Rng) -> Subject:
        if chance(rng, 0.02):
            scene = one_of(rng, one_of(rng, self._scenes))
            centre = rng.uniform(0, scene.picture.shape[1::-1])
            mark = decoy(scene, centre, log_uniform(rng, 25, 150))
            return self.draw(rng) if mark is None else (scene, mark)
        scene, mark = one_of(rng, self._lists[pick(rng, self._shares)])
        if mark["value"] > 0 and chance(rng, 0.05):
            near_miss = _near_miss(rng, scene, mark)
            return scene, mark if near_miss is None else near_miss
        return scene, mark


def decoy(scene: Scene, centre: Array, size: float) -> Mark | None:
    """A mark for "no die here", unless a die of about this size is at about this place."""
    dice = scene.marks[scene.marks["value"] != NOT_A_DIE]
    near = np.hypot(*(dice["centre"] - centre).T) < 0.36 * np.maximum(dice["size"], size * 0.8)
    if (near & (np.abs(np.log(dice["size"] / size)) < 0.6)).any():
        return None
    mark = new_marks(1)[0]
    mark["centre"], mark["size"] = centre, size
    return mark


def _near_miss(rng: Rng, scene: Scene, die: Mark) -> Mark | None:
    """A side face, the gap between two dice, one pip, or a whole huddle."""
    angle = rng.uniform(0, math.tau)
    away, scale = pick(
        rng, {((0.4, 0.7), (0.6, 1.2)): 3, ((0, 0.4), (0.25, 0.5)): 2, ((0, 0.7), (2, 3)): 1}
    )
    shift = np.array([math.cos(angle), math.sin(angle)]) * rng.uniform(*away) * die["size"]
    return decoy(scene, die["centre"] + shift, die["size"] * rng.uniform(*scale))


def example(rng: Rng, subjects: Subjects) -> tuple[Array, ...]:
    scene, mark = subjects.draw(rng)
    slack = 1 if chance(rng, 0.5) and mark["tight"] else 0.5
    size = mark["size"] * math.exp(rng.uniform(-0.28, 0.28) * slack)
    centre = mark["centre"] + rng.uniform(-0.17, 0.17, 2) * slack * mark["size"]
    steps = random_pose(rng, mark["tilt"]) * size * MARGIN / SIDE
    side = SIDE if chance(rng, 0.75) else int(rng.integers(28, SIDE))
    crop = cut(scene.picture, centre, steps * SIDE / side, side)
    if not mark["tight"] and chance(rng, 0.4):
        crop = np.ascontiguousarray(crop[..., rng.permutation(3)])
    if chance(rng, 0.22):
        crop = glinting(crop, rng)
    if chance(rng, 0.1):
        crop = part_shaded(crop, rng)
    grey = chance(rng, 0.1)
    crop = cv2.resize(worn(crop, rng, side / MARGIN, grey), (SIDE, SIDE))

    back, value = np.linalg.inv(steps).T, int(mark["value"])
    facts = np.zeros(15, np.float32)  # as `loss` splits them
    if value == UNREADABLE:
        facts[:7] = 0.4, *[0.1] * 6
    else:
        facts[value] = 1
    colours = int(mark["greys" if grey else "colours"]) if value != NOT_A_DIE else 7
    facts[7:10] = [colours >> bit & 1 for bit in range(3)]
    facts[10:12] = (mark["centre"] - centre) @ back * MARGIN / SIDE
    facts[12] = math.log(mark["size"] / size)
    facts[13], facts[14] = mark["tight"] and value != NOT_A_DIE, mark["tight"] and value > 0
    if not facts[14]:
        return crop, facts, _NO_PIPS
    pips = (mark["pips"][:value] - centre) @ back / 2 + (SIDE / 2 - 1) / 2
    across, down = np.exp(-((pips.T[..., None] - _MAP) ** 2) / (2 * 0.9**2))
    return crop, facts, np.minimum(down.T @ across, 1).astype(np.float32)


def loss(said: tuple[Tensor, Tensor], facts: Tensor, pips: Tensor) -> Tensor:
    values, colours, place = said[0].split([7, 3, 3], dim=1)
    value, allowed, true_place, placed, pipped = facts.split([7, 3, 3, 1, 1], dim=1)
    misread = -((0.993 * value + 0.001) * values.log_softmax(1)).sum(1)
    miscoloured = -(colours.log_softmax(1) - 30 * (1 - allowed)).logsumexp(1)
    misplaced = ((place / 4 - true_place).abs() * placed).sum(1)
    mismapped = binary_cross_entropy_with_logits(said[1][:, 0], pips, reduction="none")
    total = misread + 0.7 * miscoloured + 2 * misplaced
    return (total + 0.06 * mismapped.sum((1, 2)) * pipped[:, 0]).mean()
