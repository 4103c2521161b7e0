"""What lamps, lenses, sensors and encoders do to a picture, drawn afresh each time it is used."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from moondice_vision.crops import turn
from training.arrays import Array, Rng, chance, log_uniform, pick

_NOISE = np.random.default_rng(0).standard_normal((512, 512, 3), np.float32)
_GREY_NOISE = np.repeat(_NOISE[..., :1], 3, axis=2)
_LEVELS = np.arange(256) / 255
_TO_GREY = np.tile([0.114, 0.587, 0.299], (3, 1))


def random_pose(rng: Rng, tilt: float, may_mirror: bool = True) -> Array:
    """A turn, mirror and stretch. From a low angle only "up" tells the top face from a side."""
    freely = chance(rng, 0.8 if tilt < 30 else 0.3 if tilt < 42 else 0)
    mirrored = may_mirror and chance(rng, 0.5)
    pose = turn(rng.uniform(0, 360) if freely else rng.normal(0, 10), mirrored)
    if chance(rng, 0.2):
        stretch = log_uniform(rng, 0.78, 1.28)
        pose = pose * (stretch, 1 / stretch)
    return pose


@dataclass(frozen=True)
class Grade:
    """A change of lamp, exposure and tone curve, and the sensor noise that comes with it."""

    matrix: Array
    curve: Array
    least_noise: float
    grey: bool

    def __call__(self, picture: Array) -> Array:
        return cv2.LUT(cv2.transform(picture, self.matrix), self.curve)


def random_grade(rng: Rng, picture: Array, grey: bool) -> Grade:
    saturation = 0 if grey else log_uniform(rng, 0.75, 1.3)
    lamp = pick(rng, {"plain": 72, "flame": 13, "screen": 6, "glare": 9})
    gains = np.exp(rng.normal(0, 0.025, 3))  # blue, green, red
    if lamp == "plain":
        gains *= log_uniform(rng, 0.7, 1.3)
    elif lamp == "flame":
        gains *= np.array([0.5, 0.76, 1]) ** rng.uniform(0.4, 1.2) * log_uniform(rng, 0.45, 0.9)
    elif lamp == "screen":
        gains *= np.array([1, 0.93, 0.79]) ** rng.uniform(0.6, 1.5) * log_uniform(rng, 0.6, 1.1)
    else:
        gains *= rng.uniform(1.3, 1.85)  # metered for a dark table, so that white dice burn out
    if grey:
        gains[:] = gains[1]
    # Or the curve would crush a dark picture to black.
    gains *= max(1, 55 / (int(picture[::3, ::3].max()) * gains.max() + 10))
    matrix = gains[:, None] * (_TO_GREY + saturation * (np.eye(3) - _TO_GREY))
    strength = 1 if lamp == "plain" else 0.4
    curve = _LEVELS ** (log_uniform(rng, 0.75, 1.35) ** strength)
    curve += strength * rng.uniform(-0.2, 0.8) * (curve * curve * (3 - 2 * curve) - curve)
    if chance(rng, 0.15):
        curve += rng.uniform(0, 0.2) * (1 - curve)  # haze
    least_noise = rng.uniform(1, 4.5) if lamp == "flame" else 0
    return Grade(matrix, (curve * 255).astype(np.uint8), least_noise, grey)


def degraded(picture: Array, rng: Rng, die_size: float, grade: Grade) -> Array:
    """Blur is kept within what leaves a die of `die_size` pixels readable."""
    if chance(rng, 0.3):
        picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + die_size * rng.uniform(0, 0.027))
    elif chance(rng, 0.12):
        picture = cv2.filter2D(picture, -1, _streak(rng, die_size * rng.uniform(0.04, 0.13)))
    picture = grade(picture)
    if grade.least_noise or chance(rng, 0.5):
        noise = _GREY_NOISE if grade.grey or chance(rng, 0.5) else _NOISE
        if (copies := max(picture.shape) // len(noise) + 1) > 1:
            noise = np.tile(noise, (copies, copies, 1))
        top, left = rng.integers(0, len(noise) - max(picture.shape), 2)
        noise = noise[top : top + picture.shape[0], left : left + picture.shape[1]]
        strength = log_uniform(rng, 1, 9) * min(1, 0.3 + cv2.mean(picture)[1] / 100)
        strength = max(strength, grade.least_noise)
        picture = cv2.addWeighted(picture, 1, noise, strength, 0, dtype=cv2.CV_8U)
    if chance(rng, 0.35):
        amount, soft = rng.uniform(0.3, 1.6), cv2.GaussianBlur(picture, (5, 5), rng.uniform(0.7, 2))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    if chance(rng, 0.4):
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 95))]
        picture = np.asarray(cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], 1))
    return picture


def recoloured(picture: Array, rng: Rng) -> Array:
    """Other hues, with white and black left as they are."""
    return np.ascontiguousarray(picture[..., rng.permutation(3)])


def glinting(crop: Array, rng: Rng) -> Array:
    """The thin bright arcs that lamps leave on a polished face, which is never quite flat."""
    side = len(crop)
    mask: Array = np.zeros((side, side), np.uint8)
    for _ in range(rng.integers(1, 6)):
        radii = side * log_uniform(rng, 0.05, 0.25) * np.array([1, rng.uniform(0.3, 1)])
        middle, axes = (rng.normal(0.5, 0.09, 2) * side * 8).astype(int), (radii * 8).astype(int)
        angle, start, shade = rng.uniform(0, 360), rng.uniform(0, 360), rng.uniform(110, 255)
        arc = angle, start, start + rng.uniform(30, 130)
        line = 2 if side > 48 and chance(rng, 0.25) else 1
        cv2.ellipse(mask, middle.tolist(), axes.tolist(), *arc, shade, line, cv2.LINE_AA, 3)
    glow = cv2.GaussianBlur(mask, (0, 0), side * rng.uniform(0.02, 0.06))
    shine = cv2.cvtColor(
        cv2.addWeighted(mask, 0.85, glow, rng.uniform(0, 1.6), 0), cv2.COLOR_GRAY2BGR
    )
    return cv2.add(crop, cv2.multiply(255 - crop, shine, scale=1 / 255))


def part_shaded(crop: Array, rng: Rng) -> Array:
    """A shadow's edge across a die, so that some of its pips are much fainter than the rest."""
    steps, angle = np.linspace(-1, 1, len(crop), dtype=np.float32), rng.uniform(0, math.tau)
    ramp = steps * math.cos(angle) + steps[:, None] * math.sin(angle) + rng.normal(0, 0.15)
    light = 1 - np.clip(ramp * log_uniform(rng, 2, 12) + 0.5, 0, 1) * rng.uniform(0.25, 0.6)
    return np.asarray(crop * light[..., None], np.uint8)


def _streak(rng: Rng, length: float) -> Array:
    kernel, angle = np.zeros((9, 9), np.float32), rng.uniform(0, math.pi)
    steps = np.linspace(-0.5, 0.5, 16) * min(length, 8)
    rows, columns = np.rint(4 + np.outer((math.sin(angle), math.cos(angle)), steps)).astype(int)
    np.add.at(kernel, (rows, columns), 1 / 16)
    return kernel
