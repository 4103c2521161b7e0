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
_CORRECTION_ERROR = 0.15
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 4)

# Bands are measured along this many lines that cross them.
_LINES = 48
# Logarithms of ratios of brightness: 0.02 is a difference of about 2%.
_EVEN, _SAME_LIGHT, _OTHER_COLOUR, _DEEPEST_BAND = 0.02, 0.06, 0.35, 0.9
# Bands are believed only if allowing for them leaves less than this share of the misfit.
_MISFIT_LEFT = 0.7
# If bands along the rows leave no more than this share of the misfit, the columns are not searched.
_WELL_EXPLAINED = 0.35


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
    # A blown-out pixel's true brightness is unknown, so dimming it must not show as a change.
    return cv2.max(lit, cv2.min(other, _blown(picture)))


def doubt(picture: Pixels, other: Pixels, lit: Pixels) -> Pixels:
    """How far each pixel of `lit` may be wrong: a share of the correction made around it or,
    beside a blown-out area, more than the whole correction."""
    correction = cv2.absdiff(lit, picture)
    near_white = cv2.dilate(_blown(cv2.max(picture, other)), _BESIDE)
    return cv2.max(
        cv2.convertScaleAbs(cv2.dilate(correction, _BESIDE), alpha=_CORRECTION_ERROR),
        cv2.min(cv2.convertScaleAbs(correction, beta=_LOST_IN_WHITE), near_white),
    )


def flattened(grey: Pixels) -> Pixels:
    """Make every row, then every column, equally bright. That removes bands and straight edges."""
    flat = grey + np.float32(4)
    flat /= _middle(flat[:, ::3])[:, None]
    flat /= _middle(flat[::3].T)
    return cv2.convertScaleAbs(flat, alpha=_FLAT_GREY)


def banded_like(picture: Pixels, other: Pixels) -> Pixels:
    """`picture` with the bands of `other`. If their bands do not differ, `picture` itself."""
    height, width = picture.shape[:2]
    if min(height, width) < _LINES:
        return picture
    by_row, misfit = _bands(_columns(picture), _columns(other))
    gains = by_row[:, None]
    if misfit > _WELL_EXPLAINED:
        # The bands of a video that was turned upright lie along its columns.
        by_column, column_misfit = _bands(_rows(picture), _rows(other))
        if column_misfit < misfit:
            gains, misfit = by_column[None, :], column_misfit
    if misfit >= _MISFIT_LEFT:
        return picture
    field = np.broadcast_to(np.exp(gains), (height, width)).astype(np.float32)
    return cv2.multiply(picture, cv2.merge([field] * 3), dtype=cv2.CV_8U)


def _columns(picture: Pixels) -> Pixels:
    return cv2.resize(picture, (_LINES, picture.shape[0]), interpolation=cv2.INTER_NEAREST)


def _rows(picture: Pixels) -> Pixels:
    """The picture's rows, turned into columns."""
    return cv2.transpose(picture[:: len(picture) // _LINES])


def _bands(picture: Pixels, other: Pixels) -> tuple[Pixels, float]:
    """The logarithm of the gain that each row needs, and the share of the misfit that it leaves."""
    now, then = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (picture, other))
    ratio = cv2.LUT(then, _LOGARITHM) - cv2.LUT(now, _LOGARITHM)
    off = np.abs(ratio - _middle(ratio[::4].ravel()))
    if np.count_nonzero(off > _EVEN) < 0.2 * off.size:
        return ratio[:, 0], 1.0
    usable = (np.minimum(now, then) > _BLACK) & (np.maximum(now, then) < _BLOWN)

    # An arm can fill most of a row, and would pass for a band. So start from the lines that
    # nothing crosses: along those the light changes smoothly and alike, and keeps its colour.
    slope = ratio[2:] - ratio[:-2]
    roughness = np.abs(slope - _middle(slope)[:, None]).sum(axis=0)
    roughness += _SAME_LIGHT * np.count_nonzero(~usable, axis=0)
    by_colour = cv2.LUT(other, _LOGARITHM) - cv2.LUT(picture, _LOGARITHM)
    reddening = cv2.blur(by_colour[..., 2] - by_colour[..., 0], (1, 9))
    recoloured = np.abs(reddening - _middle(reddening[::4].ravel()))
    clear = np.argsort(roughness + 2 * recoloured.sum(axis=0))[: _LINES // 4]
    # Where an arm crosses even those lines, a row's gain is interpolated from its neighbours.
    seen = np.flatnonzero(_middle(recoloured[:, clear]) < _OTHER_COLOUR)
    if not seen.size:
        return ratio[:, 0], 1.0
    gains = np.interp(np.arange(len(ratio)), seen, _middle(ratio[:, clear])[seen]).astype(
        np.float32
    )
    # Then refine each row by all of its pixels that agree.
    left = ratio - gains[:, None]
    agree = usable & (np.abs(left) < _SAME_LIGHT)
    gains = gains + (left * agree).sum(axis=1) / (np.count_nonzero(agree, axis=1) + 1)

    left = np.abs(ratio - gains[:, None])
    misfit = np.minimum(left, 2 * _SAME_LIGHT).sum() / np.minimum(off, 2 * _SAME_LIGHT).sum()
    return (gains - _middle(gains)).clip(-_DEEPEST_BAND, _DEEPEST_BAND), float(misfit)


def _blown(picture: Pixels) -> Pixels:
    return cv2.threshold(picture, _BLOWN, 255, cv2.THRESH_BINARY)[1]


def _middle(numbers: Pixels) -> Pixels:
    """The median along the last axis, in a fraction of the time that `np.median` takes."""
    return np.sort(numbers)[..., numbers.shape[-1] // 2]
