"""From light to pixels, as a cheap camera would make them."""

import cv2
import numpy as np

from training.arrays import Array, Rng, chance, log_uniform
from training.render.surfaces import grain


def develop(light: Array, shoulder: float = 0.15, gamma: float = 2.2) -> Array:
    """Linear RGB as a BGR picture. `shoulder` rolls the highlights off instead of clipping."""
    rolled = light * (1 + shoulder) / (1 + shoulder * light)
    shown = cv2.pow(np.clip(rolled, 1e-5, 1), 1 / gamma)
    return cv2.cvtColor(cv2.convertScaleAbs(shown, alpha=255), cv2.COLOR_RGB2BGR)


def develop_randomly(light: Array, rng: Rng) -> Array:
    """Uneven, warm, cool or dim light, through some camera's exposure and tone curve."""
    side = light.shape[0]
    pool = np.exp(grain(rng, side, side, side) * rng.uniform(0, 0.4))
    if chance(rng, 0.2):
        # The shadow of a hand, a phone or the tray's wall.
        edge = grain(rng, side / 1.5, side / 1.5, side) * log_uniform(rng, 2, 40)
        pool *= 1 - np.clip(edge, 0, 1) * rng.uniform(0.3, 0.8)
    warmth = rng.uniform(-0.25, 0.45) if chance(rng, 0.3) else rng.normal(0.03, 0.08)
    cast = np.exp([warmth * 0.75, rng.normal(0, 0.04), -warmth])
    metered = (0.25 / float(light[::8, ::8].mean())) ** rng.uniform(0, 0.45)
    exposure = log_uniform(rng, 0.17, 0.55) if chance(rng, 0.16) else log_uniform(rng, 0.5, 1.3)
    light = cv2.transform(light, np.diag(cast / cast.max() ** 0.6 * exposure * metered))
    light = cv2.multiply(light, cv2.merge([pool] * 3))
    if chance(rng, 0.35):
        bloom = cv2.blur(np.minimum(light, 4), (int(rng.integers(3, 15)),) * 2)
        light = cv2.addWeighted(light, 0.9, bloom, rng.uniform(0.05, 0.2), 0)
    return develop(light, rng.uniform(0, 0.7), rng.uniform(1.55, 2.4))
