"""Follow the camera's own movement, so that drift and jolts are not taken for moving dice."""

import cv2
import numpy as np

from moondice.devices.camera.lighting import Pixels

_MOST_CORNERS = 80
# Weaker corners than this are the sensor's noise on a plain table.
_WEAKEST_CORNER = 2e-4
_FEWEST_CORNERS = 4
_AGREEING_SHARE = 0.35
# Corners closer together than this share of the picture say nothing of turning or zooming.
_WIDE_SPREAD = 0.3


def no_shift() -> Pixels:
    return np.eye(2, 3, dtype=np.float32)


class Steadier:
    """Finds the corners of one grey picture again in later ones."""

    def __init__(self, grey: Pixels) -> None:
        self._grey = grey
        strongest = max(float(cv2.cornerMinEigenVal(grey, 5).max()), _WEAKEST_CORNER)
        quality = max(0.01, _WEAKEST_CORNER / strongest)
        self._corners = cv2.goodFeaturesToTrack(grey, _MOST_CORNERS, quality, 6, blockSize=5)

    def find(self, grey: Pixels, guess: Pixels) -> Pixels | None:
        """The affine map from the first picture to this one, if enough corners agree on it."""
        if self._corners is None or len(self._corners) < _FEWEST_CORNERS:
            return None
        found, tracked, _ = cv2.calcOpticalFlowPyrLK(
            self._grey,
            grey,
            self._corners,
            cv2.transform(self._corners, guess),
            winSize=(15, 15),
            maxLevel=3,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        kept = tracked.ravel() == 1
        before, after = self._corners.reshape(-1, 2)[kept], found.reshape(-1, 2)[kept]
        needed = max(_FEWEST_CORNERS, _AGREEING_SHARE * len(self._corners))
        if len(before) < needed:
            return None
        shift, agree = cv2.estimateAffinePartial2D(before, after, ransacReprojThreshold=1.0)
        if shift is None or agree.sum() < needed or not 0.8 < np.hypot(*shift[0, :2]) < 1.25:
            return None
        before, after = before[agree.ravel() == 1], after[agree.ravel() == 1]
        if np.ptp(before, axis=0).max() < _WIDE_SPREAD * max(grey.shape):
            shift = no_shift()
            shift[:, 2] = np.median(after - before, axis=0)
        return np.asarray(shift, np.float32)
