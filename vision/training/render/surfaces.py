"""Tables: wood, cloth, stone, paper and prints, as squares of linear RGB."""

from collections.abc import Sequence

import cv2
import numpy as np

from training.arrays import Array, Rng, chance, log_uniform, one_of, pick
from training.render.colours import any_colour, hsv
from training.render.prints import print_on

SIDE = 384
_TO_LINEAR = ((np.arange(256) / 255) ** 2.2).astype(np.float32)
_Y, _X = np.indices((SIDE, SIDE), np.float32)


def random_table(rng: Rng, photos: Sequence[Array], die_size: float) -> Array:
    """A surface on which a die is about `die_size` texels wide. `photos` must show no dice."""
    if photos and chance(rng, 0.2):
        table = _photo(rng, one_of(rng, photos))
    else:
        kinds = {
            _plain: 3.5,
            _wood: 3,
            _cloth: 1.5,
            _wicker: 1,
            _carpet: 1.5,
            _stone: 1,
            _litter: 1,
        }
        table = pick(rng, kinds)(rng)
    print_on(table, rng, die_size)
    return np.clip(table, 0.002, 0.95)


def grain(rng: Rng, wide: float, high: float, side: int = SIDE) -> Array:
    """Smooth noise of unit spread, with features about this many texels across."""
    shape = (int(side / high) + 2, int(side / wide) + 2)
    return cv2.resize(
        rng.standard_normal(shape, np.float32), (side, side), None, 0, 0, cv2.INTER_CUBIC
    )


def dyed(shade: Array, colour: Array) -> Array:
    return cv2.merge([shade * float(channel) for channel in colour])


def _plain(rng: Rng) -> Array:
    fine = log_uniform(rng, 1.3, 4)
    shade = grain(rng, fine, fine) * rng.uniform(0, 0.1) + grain(rng, 70, 70) * rng.uniform(0, 0.1)
    white = hsv(rng, (0, 1), (0, 0.08), (0.75, 0.97))
    return dyed(1 + shade, white if chance(rng, 0.25) else any_colour(rng))


def _wood(rng: Rng) -> Array:
    bend = grain(rng, rng.uniform(90, 300), rng.uniform(30, 90)) * rng.uniform(0.5, 6)
    rings = np.sin(_Y * log_uniform(rng, 0.08, 0.8) + bend)
    shade = rings * np.abs(rings) * rng.uniform(0.02, 0.25)
    shade += grain(rng, rng.uniform(15, 90), rng.uniform(1.2, 3)) * rng.uniform(0.03, 0.25)
    shade += grain(rng, 200, rng.uniform(8, 40)) * rng.uniform(0.03, 0.25)
    for _ in range(rng.poisson(0.5)):
        x, y, radius = rng.uniform(0, SIDE), rng.uniform(0, SIDE), rng.uniform(4, 18)
        shade -= 1.5 * np.exp(-(((_X - x) / 1.6) ** 2 + (_Y - y) ** 2) / radius**2)
    if chance(rng, 0.3):
        shade[:: rng.integers(50, 200)] -= 1.5
    return dyed(np.exp(shade), hsv(rng, (0.02, 0.12), (0.1, 0.8), (0.2, 0.9)))


def _cloth(rng: Rng) -> Array:
    pitch = log_uniform(rng, 0.35, 2)
    wobble = grain(rng, 25, 25) * rng.uniform(0, 1.2)
    weave = np.sin(_X * pitch + wobble) * np.sin(_Y * pitch * rng.uniform(0.6, 1.4) - wobble)
    shade = weave * rng.uniform(0.05, 0.6) + grain(rng, 2, 2) * rng.uniform(0.03, 0.2)
    shade += grain(rng, rng.uniform(25, 60), rng.uniform(60, 200)) * rng.uniform(0, 0.3)
    cloth = dyed(np.exp(shade), any_colour(rng))
    if chance(rng, 0.3):
        width = log_uniform(rng, 5, 60)
        checks = (_X // width % 2 + (_Y // width % 2) * rng.integers(2)) / 2
        cloth += dyed(checks, any_colour(rng) - cloth.mean(axis=(0, 1)))
    return cloth


def _wicker(rng: Rng) -> Array:
    """A coarse weave, whose dark holes and bright knots line up like pips."""
    across, down = log_uniform(rng, 0.15, 0.9) * np.array([1, rng.uniform(0.6, 1.6)], np.float32)
    x = _X * across + grain(rng, 30, 12) * rng.uniform(0, 0.9)
    y = _Y * down + grain(rng, 12, 30) * rng.uniform(0, 0.9)
    threads = np.sin(x) * np.sin(y) if chance(rng, 0.5) else (np.sin(x) + np.sin(y)) / 2
    threads += grain(rng, 5, 5) * rng.uniform(0.05, 0.35) + rng.uniform(-0.4, 0.6)
    share = np.clip(threads * rng.uniform(1, 4) + 0.5, rng.uniform(0.02, 0.3), 1)
    return dyed(share * np.exp(grain(rng, 4, 9) * 0.2), any_colour(rng))


def _litter(rng: Rng) -> Array:
    """Overlapping shapes of all sizes, which have much of the look of a crowded room."""
    table = dyed(np.ones_like(_X), any_colour(rng))
    paints = [any_colour(rng) for _ in range(rng.integers(2, 9))]
    for size in sorted(5 / rng.uniform(0.03, 1, rng.integers(40, 500)), reverse=True):
        middle = rng.uniform(0, SIDE), rng.uniform(0, SIDE)
        box = middle, (size * rng.uniform(1, 4), size * rng.uniform(0.5, 2)), rng.uniform(0, 180)
        paint = (one_of(rng, paints) * rng.uniform(0.4, 1.3)).tolist()
        if chance(rng, 0.5):
            cv2.ellipse(table, box, paint, -1)
        else:
            cv2.fillConvexPoly(table, cv2.boxPoints(box).astype(np.int32), paint)
    shade = np.exp(grain(rng, 25, 25) * 0.3 + grain(rng, 3, 3) * rng.uniform(0, 0.2))
    return cv2.GaussianBlur(table, (3, 3), 0.6) * cv2.merge([shade] * 3)


def _carpet(rng: Rng) -> Array:
    tuft = log_uniform(rng, 1.5, 8)
    shade = grain(rng, tuft, tuft * rng.uniform(1, 1.6)) * rng.uniform(0.1, 0.6)
    return dyed(np.exp(shade + grain(rng, 40, 40) * 0.1), any_colour(rng))


def _stone(rng: Rng) -> Array:
    size = log_uniform(rng, 6, 80)
    field = grain(rng, size, size) + grain(rng, size / 3, size / 3) * 0.5 + grain(rng, 2, 2) * 0.15
    if chance(rng, 0.4):
        field = 0.3 - np.abs(field)
    share = np.clip(field * log_uniform(rng, 0.3, 5) + rng.uniform(-1, 0.5), 0, 1)
    return np.asarray(dyed(share, any_colour(rng)) + dyed(1 - share, any_colour(rng)))


def _photo(rng: Rng, photo: Array) -> Array:
    height, width = photo.shape[:2]
    middle = (rng.uniform(0, width), rng.uniform(0, height))
    matrix = cv2.getRotationMatrix2D(middle, rng.uniform(0, 360), log_uniform(rng, 0.6, 2))
    matrix[:, 2] += SIDE / 2 - np.array(middle)
    part = cv2.warpAffine(photo, matrix, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)
    tint = any_colour(rng) ** 0.5 if chance(rng, 0.5) else np.ones(3)
    order = rng.permutation(3) if chance(rng, 0.3) else np.array([2, 1, 0])
    return cv2.transform(cv2.LUT(part, _TO_LINEAR), np.eye(3)[order] * tint[:, None])
