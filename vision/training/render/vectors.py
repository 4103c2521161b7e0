"""Compiled arithmetic on triples, which stay in registers where arrays would not."""

import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Vec = tuple[float, float, float]
F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    # Reference counting on every array passed would cost more than the arithmetic.
    options = {"fastmath": True, "error_model": "numpy", "forceinline": True, "_nrt": False}
    return cast(F, numba.njit(cache=True, **options)(function))


@compiled
def vec(a: Any) -> Vec:
    return (a[0] * 1.0, a[1] * 1.0, a[2] * 1.0)


@compiled
def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@compiled
def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


@compiled
def along(a: Vec, b: Vec, t: float) -> Vec:
    return (a[0] + b[0] * t, a[1] + b[1] * t, a[2] + b[2] * t)


@compiled
def scaled(a: Vec, k: float) -> Vec:
    return (a[0] * k, a[1] * k, a[2] * k)


@compiled
def times(a: Vec, b: Vec) -> Vec:
    return (a[0] * b[0], a[1] * b[1], a[2] * b[2])


@compiled
def mix(a: Vec, b: Vec, t: float) -> Vec:
    return along(scaled(a, 1 - t), b, t)


@compiled
def unit(a: Vec) -> Vec:
    return scaled(a, 1 / math.sqrt(dot(a, a) + 1e-18))


@compiled
def turned(rows: Any, a: Vec) -> Vec:
    return (dot(vec(rows[0]), a), dot(vec(rows[1]), a), dot(vec(rows[2]), a))


@compiled
def turned_back(rows: Any, a: Vec) -> Vec:
    return along(along(scaled(vec(rows[0]), a[0]), vec(rows[1]), a[1]), vec(rows[2]), a[2])


@compiled
def ramp(x: float, low: float, high: float) -> float:
    t = min(1.0, max(0.0, (x - low) / (high - low)))
    return t * t * (3 - 2 * t)


@compiled
def _lattice(x: int, y: int, z: int) -> float:
    h = (x * 374761393 + y * 668265263 + z * 1440670441) & 0xFFFFFFFF
    h = ((h ^ (h >> 13)) * 1274126177) & 0xFFFFFFFF
    return ((h ^ (h >> 16)) & 0xFFFF) / 65535


@compiled
def noise(p: Vec) -> float:
    """Smooth value noise from 0 to 1."""
    x, y, z = math.floor(p[0]), math.floor(p[1]), math.floor(p[2])
    u, v, w = ramp(p[0] - x, 0.0, 1.0), ramp(p[1] - y, 0.0, 1.0), ramp(p[2] - z, 0.0, 1.0)
    total = 0.0
    for j in range(2):
        for k in range(2):
            edge = _lattice(x, y + j, z + k) * (1 - u) + _lattice(x + 1, y + j, z + k) * u
            total += edge * (v if j else 1 - v) * (w if k else 1 - w)
    return total
