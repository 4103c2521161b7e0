"""Short names and random draws shared by all the training code."""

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
