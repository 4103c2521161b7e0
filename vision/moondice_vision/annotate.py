"""Draw what the reader saw onto a copy of the picture."""

import cv2

from moondice_vision.pictures import Picture
from moondice_vision.scan import Scan, SeenDie

_ORDINARY = (120, 200, 90)
_MOON = (255, 215, 160)
_UNSURE = (0, 165, 255)
_INK = (20, 20, 20)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def annotate(picture: Picture, scan: Scan) -> Picture:
    """Outline each die and label it as it would be typed ("5", "m6"), with "?" if unsure.

    A die that cannot be read gets the "?" alone.
    """
    marked = picture.copy()
    for die in scan.dice:
        _mark(marked, die)
    return marked


def _mark(picture: Picture, die: SeenDie) -> None:
    x0, y0, x1, y1 = die.box
    colour = _UNSURE if not die.sure else _MOON if die.moon else _ORDINARY
    scale = max(0.4, (x1 - x0) / 110)
    line = max(1, round(scale * 2))
    cv2.rectangle(picture, (x0, y0), (x1, y1), colour, line if die.sure else 2 * line)

    value = die.value if die.readable else ""
    label = f"{'m' if die.moon else ''}{value}{'' if die.sure else '?'}"
    (width, height), _ = cv2.getTextSize(label, _FONT, scale, line)
    pad = 2 * line
    top = y0 - height - 2 * pad
    if top < 0:
        top = min(y1, picture.shape[0] - height - 2 * pad)
    cv2.rectangle(picture, (x0, top), (x0 + width + 2 * pad, top + height + 2 * pad), colour, -1)
    origin = (x0 + pad, top + height + pad)
    cv2.putText(picture, label, origin, _FONT, scale, _INK, line, cv2.LINE_AA)
