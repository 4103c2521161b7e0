"""Make one reading out of several frames of the same dice."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from moondice.devices.camera.lighting import Pixels
from moondice_vision.pictures import Picture
from moondice_vision.scan import Box, Scan, SeenDie

SAME_PLACE = 0.5
_PATCH, _SEARCH = 24, 8
_SAME_LOOK, _SAME_SLOPES = 0.88, 0.82


def apart(a: Box, b: Box) -> float:
    """The distance between two boxes' centres, in widths of a die."""
    across, down = a[0] + a[2] - b[0] - b[2], a[1] + a[3] - b[1] - b[3]
    return math.hypot(across, down) / max(1, a[2] - a[0] + b[2] - b[0])


def agree(a: Scan, b: Scan) -> bool:
    groups = _same_dice([a, b])
    return a.sure == b.sure and all(
        len(group) == 2
        and len({(die.value, die.moon, die.sure, die.readable) for die in group}) == 1
        for group in groups
    )


def consensus(scans: Sequence[Scan]) -> Scan:
    """What most scans saw. A die is sure if most scans were sure of it, and none was sure of
    another face."""
    most = len(scans) // 2 + 1
    dice, sure = [], sum(scan.sure for scan in scans) >= most
    for group in _same_dice(scans):
        if len(group) < most:
            sure = sure and not any(die.sure for die in group)
            continue
        votes = Counter((die.value, die.moon) for die in group for _ in range(_votes(die)))
        face = votes.most_common(1)[0][0]
        backers = [die for die in group if (die.value, die.moon) == face]
        certain = sum(die.sure for die in backers)
        clearest = max(reversed(backers), key=lambda die: die.readable)
        dice.append(replace(clearest, sure=most <= certain == sum(die.sure for die in group)))
    return Scan(tuple(dice), sure and all(die.sure for die in dice))


def turned(before: Picture, after: Picture, box: Box) -> bool:
    """Whether a die has turned: a slow spin is too fine for the shrunken picture to show."""
    x0, y0, x1, y1 = box
    centre, side = ((x0 + x1) / 2, (y0 + y1) / 2), max(x1 - x0, y1 - y0, 1)

    def patch(picture: Picture, pixels: int) -> Pixels:
        width = max(1, round(0.8 * side * pixels / _PATCH))
        cut = cv2.cvtColor(cv2.getRectSubPix(picture, (width, width), centre), cv2.COLOR_BGR2GRAY)
        return cv2.blur(cv2.resize(cut, (pixels, pixels), interpolation=cv2.INTER_AREA), (2, 2))

    around, die = patch(before, _PATCH + 2 * _SEARCH), patch(after, _PATCH)
    if _likeness(around, die) >= _SAME_LOOK:
        return False
    # Bands of flicker change how a die looks, but not the gradients that run along the bands.
    return all(_likeness(_slopes(around, way), _slopes(die, way)) < _SAME_SLOPES for way in (0, 1))


def _votes(die: SeenDie) -> int:
    """The weight of one reading of a die. An unreadable die's value is only a guess."""
    return 6 if die.sure else 3 if die.readable else 1


def _likeness(around: Pixels, part: Pixels) -> float:
    return float(cv2.matchTemplate(around, part, cv2.TM_CCOEFF_NORMED).max())


def _slopes(grey: Pixels, axis: int) -> Pixels:
    return np.diff(cv2.blur(np.log(grey + np.float32(16)), (2, 2)), axis=axis)


def _same_dice(scans: Sequence[Scan]) -> list[list[SeenDie]]:
    groups: list[list[SeenDie]] = []
    for scan in scans:
        free = list(groups)
        for die in scan.dice:
            nearest = min(free, key=lambda group: apart(group[-1].box, die.box), default=None)
            if nearest is not None and apart(nearest[-1].box, die.box) < SAME_PLACE:
                free = [group for group in free if group is not nearest]
                nearest.append(die)
            else:
                groups.append([die])
    return groups
