"""Where two small pictures differ, in ways that survive noise and a change of light."""

import cv2
import numpy as np

from moondice.devices.camera.lighting import Pixels, doubt, lit_like

SIDE = 320

# The least differences that count, in levels of 255. A noisy sensor raises both.
_MOVED, _CHANGED = 14.0, 22.0
_NOISE_MARGIN = 7.0
# Shadows are softer than this many pixels, and dice are sharper.
_SOFT = (21, 21)
_SLIVER = (11, 11)
_FEWEST_PIXELS = 8


def shrink(picture: Pixels) -> Pixels:
    # Halving is by far OpenCV's quickest way to average.
    while max(picture.shape) >= 1.5 * SIDE and min(picture.shape[:2]) > 1:
        height, width = picture.shape[0] // 2, picture.shape[1] // 2
        even = picture[: 2 * height, : 2 * width]
        picture = cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)
    scale = min(1.0, SIDE / max(picture.shape))
    size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
    return cv2.GaussianBlur(cv2.resize(picture, size), (3, 3), 0.7)


def grey(picture: Pixels) -> Pixels:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def grown(mask: Pixels, pixels: int) -> Pixels:
    return cv2.dilate(mask, np.ones((2 * pixels + 1,) * 2, np.uint8))


def contrast(picture: Pixels) -> Pixels:
    """How much each pixel would change if the picture slipped by about one."""
    return _strongest(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))


def moved(before: Pixels, after: Pixels) -> Pixels:
    """Sharp changes between two neighbouring frames."""
    lit = lit_like(after, before)
    step = cv2.subtract(lit, before, dtype=cv2.CV_16S)
    sharp = cv2.convertScaleAbs(cv2.subtract(step, cv2.blur(step, _SOFT)))
    # Blurring spreads a change to pixels that had none.
    sharp = cv2.min(sharp, cv2.convertScaleAbs(step))
    if lit is not after:
        sharp = cv2.subtract(sharp, doubt(after, before, lit))
    return _above(_strongest(sharp), _MOVED, contrast(before), 0.25)


def difference(base: Pixels, picture: Pixels) -> Pixels:
    """By how many levels each pixel differs, in the colour in which it differs most."""
    return _strongest(cv2.absdiff(picture, base))


def brightening(base: Pixels, picture: Pixels) -> Pixels:
    """By how many levels each pixel is brighter in some colour. A shadow never brightens."""
    return _strongest(cv2.subtract(picture, base))


def changed(levels: Pixels, base_contrast: Pixels) -> Pixels:
    """Everything that was not in the base, given its `difference`: dice, hands and shadows."""
    return _above(levels, _CHANGED, base_contrast, 0.5)


def hue(picture: Pixels, mask: Pixels) -> Pixels:
    """The shares of blue, green and red under a mask. A shadow does not change them."""
    colour = np.array(cv2.mean(picture, mask)[:3]) + 8
    return np.asarray(colour / colour.sum())


def thick(mask: Pixels) -> Pixels:
    """The mask without the slivers that a swaying camera leaves along edges."""
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones(_SLIVER, np.uint8))


def edge_of(mask: Pixels) -> Pixels:
    return cv2.bitwise_not(cv2.erode(mask, np.ones((5, 5), np.uint8), borderValue=(0,)))


def joined_to(mask: Pixels, seeds: Pixels) -> Pixels:
    """The patches of a mask that hold a seed."""
    seeds = cv2.bitwise_and(mask, seeds)
    if not cv2.hasNonZero(seeds):
        return seeds
    count, labels = cv2.connectedComponents(mask)
    return _patches(np.bincount(labels[seeds > 0], minlength=count) > 0, labels)


def larger_than(mask: Pixels, pixels: float) -> Pixels:
    if not cv2.hasNonZero(mask):
        return mask
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    return mask & _patches(stats[:, cv2.CC_STAT_AREA] > pixels, labels)


def at_most(numbers: Pixels, most: float) -> Pixels:
    return cv2.inRange(numbers, np.array(0.0), np.array(float(most)))


def shows(mask: Pixels) -> bool:
    return cv2.countNonZero(mask) >= _FEWEST_PIXELS


def _patches(chosen: Pixels, labels: Pixels) -> Pixels:
    return np.take(chosen.astype(np.uint8) * 255, labels.astype(np.intp))


def _strongest(channels: Pixels) -> Pixels:
    blue, green, red = cv2.split(channels)
    return cv2.max(cv2.max(blue, green), red)


def _above(levels: Pixels, least: float, edges: Pixels, slip: float) -> Pixels:
    sample = np.sort(levels[::8, ::8], axis=None)
    noise = float(sample[sample.size // 4])
    floor = min(max(least, _NOISE_MARGIN * noise), 2 * least)
    mask = cv2.compare(levels, cv2.convertScaleAbs(edges, alpha=slip, beta=floor), cv2.CMP_GT)
    # A pixel or two alone is noise.
    return cv2.bitwise_and(mask, ~at_most(cv2.blur(mask, (3, 3)), 80))
