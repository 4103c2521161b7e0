"""The colour of a die's body, for a taught palette to go by."""

import cv2
import numpy as np

from moondice_vision.crops import Array, cut
from moondice_vision.detector import Candidate
from moondice_vision.scan import Tint

_SIDE = 20
_REACH = 0.8  # of the die's size: short of its outline, however it is turned
_DISC = np.hypot(*(np.indices((_SIDE, _SIDE)) - (_SIDE - 1) / 2)) < _SIDE / 2
_ALIKE = 14.0


def body_tint(picture: Array, candidate: Candidate) -> Tint:
    """The commonest colour on the die, as CIELAB. A mean would move with the number of pips."""
    patch = cut(picture, candidate.centre, np.eye(2) * candidate.size * _REACH / _SIDE, _SIDE)
    pixels = cv2.cvtColor(patch.astype(np.float32) / 255, cv2.COLOR_BGR2Lab)[_DISC]
    squares = np.square(pixels).sum(axis=1)
    alike = squares[::4, None] + squares - 2 * pixels[::4] @ pixels.T < _ALIKE**2
    body = pixels[alike[alike.sum(axis=1).argmax()]]
    return tuple(round(float(channel), 1) for channel in body.mean(axis=0))
