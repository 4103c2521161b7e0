"""Pictures as the networks take them. Training uses the same functions."""

import math
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

SIDE = 48
MARGIN = 1.35  # a crop's width, in sizes of its die
FACE_SIDE = 40
FACE_MARGIN = 1.2  # a face crop's width, in edges of its die
PIP_SIDE = 64
PIP_MARGIN = 1.45  # the width of a crop for the pip classifier, in sizes of its die
CELL = 4  # pixels to a cell of the detector's map
USUAL_SIZE = 24.0  # the detector gives a die's size as the logarithm of its ratio to this
_LIGHT_SAMPLES = 200 * 200


def cut(picture: Array, centre: Array, steps: Array, side: int = SIDE) -> Array:
    """A square around `centre`. The 2x2 `steps` turns its pixels into the picture's."""
    # Several samples to a pixel when shrinking, or pips would alias.
    (a, b), (c, d) = steps.tolist()
    fine = max(1, min(4, math.ceil(math.sqrt(abs(a * d - b * c)) / 1.3)))
    (x, y), half = centre.tolist(), (side - 1 / fine) / 2
    matrix = np.array(
        [[a / fine, b / fine, x - (a + b) * half], [c / fine, d / fine, y - (c + d) * half]]
    )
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


def light_levels(picture: Array) -> Array:
    """A picture's mean colour and its brightest, as two pixels. They hint at the lamp's colour,
    which one crop cannot: a white die by candlelight is as orange as a wooden one by day."""
    scale = min(1.0, math.sqrt(_LIGHT_SAMPLES / (picture.shape[0] * picture.shape[1])))
    size = math.ceil(picture.shape[1] * scale), math.ceil(picture.shape[0] * scale)
    small = cv2.resize(picture, size)
    counts = [cv2.calcHist([small], [channel], None, [256], [0, 256]) for channel in range(3)]
    shares = np.reshape(counts, (3, 256)) / (size[0] * size[1])
    brightest = (shares.cumsum(axis=1) < 0.998).sum(axis=1)
    return np.array([[shares @ np.arange(256), brightest]]).round().astype(np.uint8)


def light_input(levels: Array) -> Array:
    """What `light_levels` gave, as network input: the mean and the brightest colour, each as
    its exposure and two ratios of channels."""
    blue, green, red = np.log((levels[0].T + 8.0) / 160)
    return np.concatenate([green, 3 * (red - green), 3 * (blue - green)]).astype(np.float32)
