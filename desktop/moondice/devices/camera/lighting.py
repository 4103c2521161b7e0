"""Bring two small pictures to the same light, so that only real changes are left between them.

The light changes in two ways. Exposure, white balance and the beat of a lamp scale the whole
picture. A lamp that flickers with the mains also draws bands, because a webcam exposes its rows
one after another, and the bands roll from frame to frame.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

# Pictures and masks alike. OpenCV's own type for them allows no bitwise operators.
Pixels = NDArray[Any]

# In levels of 255. Beyond these the sensor no longer follows the light.
_BLACK, _BLOWN = 6, 250
_BESIDE = np.ones((7, 7), np.uint8)
_LOST_IN_WHITE, _FLAT_GREY = 12, 110
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 4)

# Bands are measured along this many lines that cross them.
_LINES = 48
# As logarithms of a ratio of brightness, which are near enough to shares.
_EVEN, _SAME_LIGHT, _DEEPEST_BAND = 0.02, 0.06, 0.9
# Bands are believed only if allowing for them leaves less than this share of the misfit.
_MISFIT_LEFT = 0.7


def lit_like(picture: Pixels, other: Pixels) -> Pixels:
    """`picture` in the light that most of `other` has."""
    return exposed_like(picture, other, banded_like(picture, other))


def exposed_like(picture: Pixels, other: Pixels, banded: Pixels) -> Pixels:
    """The second half of `lit_like`, given what `banded_like` made of the picture."""
    ratios = (other[::12, ::12] + np.float32(4)) / (banded[::12, ::12] + np.float32(4))
    gains = np.sort(ratios.reshape(-1, 3), axis=0)[ratios.size // 6]
    lit = banded if np.abs(gains - 1).max() < 0.015 else cv2.transform(banded, np.diag(gains))
    if lit is picture:
        return picture
    # What was blown out may have been any brighter, so dimming it must not make a difference.
    return cv2.max(lit, cv2.min(other, _blown(picture)))


def doubt(picture: Pixels, other: Pixels, lit: Pixels) -> Pixels:
    """How far each pixel of `lit` may be wrong: beside what is blown out, by more than was done."""
    near = cv2.dilate(_blown(cv2.max(picture, other)), _BESIDE)
    return cv2.min(cv2.convertScaleAbs(cv2.absdiff(lit, picture), beta=_LOST_IN_WHITE), near)


def flattened(grey: Pixels) -> Pixels:
    """With every row, then every column, equally bright: no bands, and no straight edges either."""
    flat = grey + np.float32(4)
    flat /= _middle(flat[:, ::3])[:, None]
    flat /= _middle(flat[::3].T)
    return cv2.convertScaleAbs(flat, alpha=_FLAT_GREY)


def banded_like(picture: Pixels, other: Pixels) -> Pixels:
    """`picture` with the bands of `other` in place of its own; itself, if they do not differ."""
    now, then = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (picture, other))
    height, width = now.shape
    if min(height, width) < _LINES:
        return picture
    # The bands of a video that was turned upright lie along its columns.
    (by_row, row_misfit), (by_column, column_misfit) = _bands(now, then), _bands(now.T, then.T)
    if min(row_misfit, column_misfit) >= _MISFIT_LEFT:
        return picture
    gains = np.exp(by_row[:, None] if row_misfit <= column_misfit else by_column[None, :])
    field = np.broadcast_to(gains, (height, width)).astype(np.float32)
    return cv2.multiply(picture, cv2.merge([field] * 3), dtype=cv2.CV_8U)


def _bands(now: Pixels, then: Pixels) -> tuple[Pixels, float]:
    """The logarithm of the gain that each row needs, and the share of the misfit that it leaves."""
    step = now.shape[1] // _LINES
    now, then = np.ascontiguousarray(now[:, ::step]), np.ascontiguousarray(then[:, ::step])
    ratio = cv2.LUT(then, _LOGARITHM) - cv2.LUT(now, _LOGARITHM)
    off = np.abs(ratio - _middle(ratio[::4].ravel()))
    if np.count_nonzero(off > _EVEN) < 0.2 * off.size:
        return ratio[:, 0], 1.0
    usable = (np.minimum(now, then) > _BLACK) & (np.maximum(now, then) < _BLOWN)

    # An arm can fill most of a row, and would pass for a band. So start from the lines that
    # nothing crosses: along those the light changes smoothly, and alike.
    slope = ratio[2:] - ratio[:-2]
    roughness = np.abs(slope - _middle(slope)[:, None]).sum(axis=0)
    roughness += _SAME_LIGHT * np.count_nonzero(~usable, axis=0)
    gains = _middle(ratio[:, np.argsort(roughness)[: _LINES // 4]])
    # Then refine each row by all of its pixels that agree.
    left = ratio - gains[:, None]
    agree = usable & (np.abs(left) < _SAME_LIGHT)
    gains = gains + (left * agree).sum(axis=1) / (np.count_nonzero(agree, axis=1) + 1)
    gains = cv2.blur(gains.astype(np.float32), (1, 3)).ravel()

    left = np.abs(ratio - gains[:, None])
    misfit = np.minimum(left, 2 * _SAME_LIGHT).sum() / np.minimum(off, 2 * _SAME_LIGHT).sum()
    return (gains - _middle(gains)).clip(-_DEEPEST_BAND, _DEEPEST_BAND), float(misfit)


def _blown(picture: Pixels) -> Pixels:
    return cv2.threshold(picture, _BLOWN, 255, cv2.THRESH_BINARY)[1]


def _middle(numbers: Pixels) -> Pixels:
    """The median along the last axis, in a fraction of the time that `np.median` takes."""
    return np.sort(numbers)[..., numbers.shape[-1] // 2]
