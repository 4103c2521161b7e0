"""Random paint."""

import colorsys

import numpy as np

from training.arrays import Array, Rng, pick

Range = tuple[float, float]


def hsv(rng: Rng, hue: Range, saturation: Range, value: Range) -> Array:
    """A linear RGB colour, drawn from ranges of the way that it would look on a screen."""
    shown = colorsys.hsv_to_rgb(
        rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value)
    )
    return np.asarray(np.array(shown) ** 2.2 + 0.003)


def any_colour(rng: Rng) -> Array:
    ranges = {
        ((0.0, 1.0), (0.0, 0.1), (0.7, 0.97)): 3,
        ((0.0, 1.0), (0.0, 0.3), (0.03, 0.25)): 2.5,
        ((0.0, 1.0), (0.0, 0.15), (0.25, 0.7)): 1.5,
        ((0.03, 0.13), (0.15, 0.75), (0.25, 0.9)): 2,
        ((0.0, 1.0), (0.3, 1.0), (0.2, 0.95)): 4,
    }
    return hsv(rng, *pick(rng, ranges))


def lightness(colour: Array) -> float:
    """How light a linear colour looks, from 0 to 1."""
    return float(colour @ (0.3, 0.59, 0.11)) ** (1 / 2.2)  # type: ignore[no-any-return]
