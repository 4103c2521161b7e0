"""Short names, random draws and maps shared by all the training code."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Rng: TypeAlias = np.random.Generator
T = TypeVar("T")


def spots(places: Array, axis: Array, spread: float) -> Array:
    """A square map with a Gaussian spot at each place. `axis` numbers its rows and its columns."""
    across, down = np.exp(-((places.T[..., None] - axis) ** 2) / (2 * spread**2))
    return np.asarray(np.minimum(down.T @ across, 1))


def chance(rng: Rng, probability: float) -> bool:
    return rng.random() < probability


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def one_of(rng: Rng, choices: Sequence[T]) -> T:
    return choices[int(rng.integers(len(choices)))]


def pick(rng: Rng, weights: Mapping[T, float]) -> T:
    """One key, as likely as its weight."""
    sums = list(accumulate(weights.values()))
    return list(weights)[bisect_left(sums, rng.random() * sums[-1])]
