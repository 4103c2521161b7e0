"""A die that moves while the shutter is open."""

import cv2
import numpy as np

from moondice_vision.crops import turn
from training.arrays import Array, Rng, chance
from training.labels import Label

_MOMENTS = 16
_LEAST_CONTRAST = 0.15


def stands_out(light: Array, without: Array, where: Array) -> bool:
    """Whether a smear of this die would show. An invisible one would teach inventing dice."""
    shades = [each[where].mean(axis=0) ** 0.45 for each in (light, without)]
    return bool(np.abs(shades[0] - shades[1]).max() > _LEAST_CONTRAST)


def in_motion(light: Array, without: Array, where: Array, die: Label, rng: Rng) -> Array:
    """The scene's light with the die spinning or sliding, too fast for its face to be read.

    `without` is the light of the same scene with that die taken away, and `where` is its pixels.
    """
    spins = chance(rng, 0.35)
    degrees = rng.uniform(70, 200) if spins else rng.uniform(0, 40)
    sizes = rng.uniform(0, 0.3) if spins else rng.uniform(0.3, 0.65)
    slide = turn(rng.uniform(0, 360))[0] * die["size"] * sizes
    cover = np.repeat(where[..., None], 3, axis=2).astype(np.float32)
    shadow = (1 - light / np.maximum(without, 1e-4)).clip(0, 1) * (1 - cover)

    def smeared(layer: Array, turned: float) -> Array:
        total = np.zeros_like(layer)
        for moment in np.linspace(-0.5, 0.5, _MOMENTS):
            matrix = cv2.getRotationMatrix2D(die["centre"].tolist(), turned * moment, 1)
            matrix[:, 2] += slide * moment
            total += cv2.warpAffine(layer, matrix, layer.shape[1::-1])
        return total / _MOMENTS

    table = without * (1 - smeared(shadow, 0))
    return np.asarray(table * (1 - smeared(cover, degrees)) + smeared(light * cover, degrees))
