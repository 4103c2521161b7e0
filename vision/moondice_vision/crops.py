"""Pictures as the two networks take them. Training uses the same functions."""

import math
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

SIDE = 64
MARGIN = 1.45  # a crop's width, in sizes of its die
CELL = 4  # pixels to a cell of the finder's map
USUAL_SIZE = 24.0  # the finder gives a die's size as the logarithm of its ratio to this


def cut(picture: Array, centre: Array, steps: Array, side: int = SIDE) -> Array:
    """A square around `centre`. The 2x2 `steps` turns its pixels into the picture's."""
    # Several samples to a pixel when shrinking, or pips would alias.
    fine = min(4, math.ceil(math.sqrt(abs(np.linalg.det(steps))) / 1.3))
    matrix = np.empty((2, 3))
    matrix[:, :2] = steps / fine
    matrix[:, 2] = centre - matrix[:, :2].sum(axis=1) * (side * fine - 1) / 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    square = cv2.warpAffine(picture, matrix, (side * fine,) * 2, None, flags, cv2.BORDER_REPLICATE)
    return square if fine == 1 else cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA)


def turn(degrees: float, mirrored: bool = False) -> Array:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    across = -1 if mirrored else 1
    return np.array([[cos * across, -sin], [sin * across, cos]])


def levelled(pictures: Array) -> Array:
    """A stack of pictures as network input, each with its exposure taken out."""
    planes = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2)).astype(np.float32)
    level = np.sqrt(np.square(planes[:, :, ::3, ::3]).mean(axis=(1, 2, 3), keepdims=True))
    planes *= 1.5 / (level + 30)
    planes -= 1
    return planes
