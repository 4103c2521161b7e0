"""What the crops that the networks learn from are centred on."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from moondice_vision.classes import LOGO, NOT_A_DIE, PIPS, UNREADABLE
from training.arrays import Array, Rng, chance, log_uniform, one_of, pick
from training.labels import Label, Scene, new_labels

Subject = tuple[Scene, Label]


class Subjects:
    """Everything that a crop may be centred on, sorted by kind. `mined` are those that the
    networks have found hard."""

    def __init__(
        self, rendered: Sequence[Scene], real: Sequence[Scene], mined: Sequence[Subject]
    ) -> None:
        self._scenes = rendered, real
        self._kinds: dict[str, list[Subject]] = defaultdict(list)
        for scene in (*rendered, *real):
            for label in scene.labels:
                self._kinds[_kind(label)].append((scene, label))
        for scene, label in mined:
            self._kinds[_mined_kind(scene, label)].append((scene, label))

    def of_kind(self, kind: str) -> Sequence[Subject]:
        return self._kinds[kind]

    def draw(self, rng: Rng, shares: Mapping[str, float]) -> Subject:
        """One of a kind in `shares`, or now and then a place that holds no die."""
        if chance(rng, 0.02):
            scene = one_of(rng, one_of(rng, self._scenes))
            centre = rng.uniform(0, scene.picture.shape[1::-1])
            label = negative(scene, centre, log_uniform(rng, 25, 150))
            return self.draw(rng, shares) if label is None else (scene, label)
        if not (some := self._kinds[pick(rng, shares)]):
            return self.draw(rng, shares)
        scene, label = one_of(rng, some)
        if label["category"] != NOT_A_DIE and chance(rng, 0.045):
            near_miss = _near_miss(rng, scene, label)
            return scene, label if near_miss is None else near_miss
        return scene, label


def _kind(label: Label) -> str:
    category = int(label["category"])
    if not label["exact"]:
        return "real pips" if category in PIPS else "real numeral"
    if category == NOT_A_DIE:
        return "lookalike" if label["lookalike"] else "thing"
    if label["moving"]:
        return "moving"
    if label["obscured"] or category == UNREADABLE:
        return "obscured"
    return "logo" if category == LOGO else "pips" if category in PIPS else "numeral"


def _mined_kind(scene: Scene, label: Label) -> str:
    if label["category"] != NOT_A_DIE:
        return "hard pips" if label["category"] in PIPS else "hard glyph"
    return "hard negative" if scene.labels["exact"].any() else "real hard negative"


def negative(scene: Scene, centre: Array, size: float) -> Label | None:
    """A label for "no die here", unless a die of about this size is at about this place."""
    dice = scene.labels[scene.labels["category"] != NOT_A_DIE]
    near = np.hypot(*(dice["centre"] - centre).T) < 0.36 * np.maximum(dice["size"], size * 0.8)
    if (near & (np.abs(np.log(dice["size"] / size)) < 0.6)).any():
        return None
    label = new_labels(1)[0]
    label["centre"], label["size"] = centre, size
    return label


def _near_miss(rng: Rng, scene: Scene, die: Label) -> Label | None:
    """A side face, the gap between two dice, one pip, or a whole huddle."""
    angle = rng.uniform(0, math.tau)
    away, scale = pick(
        rng, {((0.4, 0.7), (0.6, 1.2)): 3, ((0, 0.4), (0.25, 0.5)): 2, ((0, 0.7), (2, 3)): 1}
    )
    shift = np.array([math.cos(angle), math.sin(angle)]) * rng.uniform(*away) * die["size"]
    return negative(scene, die["centre"] + shift, die["size"] * rng.uniform(*scale))
