"""The camera and the lamps, and the call that turns a stage into light."""

import math
from collections.abc import Sequence

import numpy as np

from training.arrays import Array, Rng, chance, log_uniform
from training.render.glyphs import atlas
from training.render.records import BODY, LIGHTS, STAGE, Record
from training.render.tracer import MAX_BODIES, trace


def new_stage(tilt: float, distance: float, pixels_per_unit: float) -> Record:
    """A camera aimed at the table's origin, `tilt` radians from overhead. A die is 2 units."""
    stage: Record = np.zeros(1, STAGE)[0]
    cos, sin = math.cos(tilt), math.sin(tilt)
    stage["eye"] = 0, -distance * sin, distance * cos
    stage["axes"] = [[1, 0, 0], [0, -cos, -sin], [0, sin, -cos]]
    stage["focal"], stage["samples"] = distance * pixels_per_unit, 4
    return stage


def direction(tilt: float, bearing: float) -> Array:
    return np.array(
        [math.sin(tilt) * math.cos(bearing), math.sin(tilt) * math.sin(bearing), math.cos(tilt)]
    )


def light_randomly(stage: Record, rng: Rng) -> None:
    """Anything from an overcast window to one bare lamp, adding up to 1 on the table."""
    ambient = rng.uniform(0.03, 0.2) if chance(rng, 0.2) else rng.uniform(0.2, 0.85)
    second = rng.uniform(0, 0.5) if chance(rng, 0.5) else 0.0
    stage["ambient"] = ambient * np.exp(rng.normal(0, 0.06) * np.array([1, 0, -1]))
    for lamp, share in zip(range(LIGHTS), (1 - second, second), strict=True):
        towards = direction(rng.uniform(0, 1.15), rng.uniform(0, math.tau))
        if chance(rng, 0.1):
            # Opposite the camera, where the top faces throw it back as glare.
            towards = stage["axes"][2] * (1, 1, -1) + rng.normal(0, 0.12, 3)
            towards[2] = max(towards[2], 0.3)
            towards /= np.linalg.norm(towards)
        stage["towards"][lamp] = towards
        stage["power"][lamp] = (1 - ambient) * share / max(towards[2], 0.6)
        stage["softness"][lamp] = log_uniform(rng, 0.03, 0.5)
    stage["room"], stage["seed"] = rng.uniform(0.1, 0.9), rng.uniform(0, 99)
    stage["table_gloss"] = log_uniform(rng, 0.005, 0.1) if chance(rng, 0.3) else 0
    stage["table_rough"] = rng.uniform(0.1, 0.4)


def project(stage: Record, points: Array, size: tuple[int, int]) -> Array:
    """Points on the stage as pixels of a picture of this width and height."""
    seen = (points - stage["eye"]) @ stage["axes"].T
    return np.asarray(seen[..., :2] / seen[..., 2:] * stage["focal"] + (np.array(size) - 1) / 2)


def point_at(stage: Record, pixel: Array, size: tuple[int, int], height: float = 1.0) -> Array:
    """The point at this height above the table that a pixel shows."""
    ray = np.array([*(pixel - (np.array(size) - 1) / 2), stage["focal"]]) @ stage["axes"]
    return np.asarray(stage["eye"] + ray * (height - stage["eye"][2]) / min(ray[2], -1e-3))


def expose(
    stage: Record, bodies: Sequence[Record], table: Array, size: tuple[int, int]
) -> tuple[Array, Array]:
    """Linear RGB light for each pixel, and which body it shows (-1 for the table)."""
    if len(bodies) > MAX_BODIES:
        raise ValueError(f"A scene holds at most {MAX_BODIES} bodies.")
    stage["bounce"] = table[::8, ::8].mean(axis=(0, 1))
    light = np.empty((size[1], size[0], 3), np.float32)
    owner = np.empty((size[1], size[0]), np.int8)
    trace(stage, np.array(bodies, BODY), table, atlas().tiles, light, owner)
    return light, owner
