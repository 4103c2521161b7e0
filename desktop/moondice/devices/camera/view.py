"""Shrunken frames, laid over one base picture however the camera drifts."""

import math

import cv2
import numpy as np

from moondice.devices.camera import lighting, masks
from moondice.devices.camera.lighting import Pixels, lit_like
from moondice.devices.camera.steadier import Steadier, no_shift
from moondice_vision.scan import Box

# A distance in pixels of the shrunken picture, and a speed in those pixels a second.
_NO_DRIFT, _SLOW_DRIFT = 0.15, 90.0


class SteadyView:
    """The newest frame, shrunken and aligned with a base picture of the table at rest.

    Masks are in the base's pixels, and boxes in those of the newest full frame.
    """

    def __init__(self, base: Pixels, small: Pixels, scale: float) -> None:
        self.base, self.small, self.scale = base, small, scale
        self._before = small
        self._contrast = masks.contrast(base)
        self._flickers = False
        self._steadier: Steadier | None = None
        self._lay(small)
        self.none: Pixels = np.zeros(base.shape[:2], np.uint8)
        self._shift = no_shift()
        self.inside = self._seen(self._shift)

    def _lay(self, steady: Pixels) -> None:
        banded = lighting.banded_like(steady, self.base)
        if banded is not steady and not self._flickers:
            self._flickers, self._steadier = True, None
        self.steady, self.lit = steady, lighting.exposed_like(steady, self.base, banded)
        self.difference = masks.difference(self.base, self.lit)
        self.changed = masks.changed(self.difference, self._contrast)

    def take(self, small: Pixels) -> None:
        """Align the next frame with the base, assuming no camera movement since the last frame."""
        self._before, self.small = self.steady, small
        self._lay(self._to_base(small, self._shift))

    def follow(self, elapsed: float) -> Pixels:
        """Allow for the camera's movement, and say what else moved since the frame before."""
        before, was_inside, small = self._before, self.inside, self.small
        moved = masks.moved(before, self.steady) & was_inside
        self._steadier = self._steadier or Steadier(self._landmarks(self.base))
        grey = self._landmarks(small)
        shift = self._steadier.find(grey, self._shift)
        bare = shift is None
        if bare and masks.shows(moved):
            # A bare table has nothing to follow, so follow the dice if they drift as one.
            shift = Steadier(self._landmarks(before)).find(grey, self._shift)
        if shift is None or np.abs(shift - self._shift).dot((*self._size, 1)).max() < _NO_DRIFT:
            return moved
        steady, inside = self._to_base(small, shift), self._seen(shift)
        left = masks.moved(before, steady) & inside & was_inside
        if bare:
            slight = np.abs(shift - self._shift)[:, 2].max() <= _SLOW_DRIFT * elapsed
            better = slight and not masks.shows(left)
        else:
            better = self._misfit(lit_like(steady, self.base)) <= self._misfit(self.lit)
        if not better:
            return moved
        self._shift, self.inside = shift, inside
        self._lay(steady)
        return min(left, moved, key=cv2.countNonZero)

    def to_now(self, picture: Pixels) -> Pixels:
        return self._warp(picture, self._shift, cv2.INTER_NEAREST)

    def followed(self, box: Box) -> Box:
        """Where a box from the time of the base is now."""
        right, down = self._offset(box, self._shift)
        x0, y0, x1, y1 = box
        return round(x0 + right), round(y0 + down), round(x1 + right), round(y1 + down)

    def area(self, box: Box, margin: float = 0.0) -> tuple[slice, slice]:
        """A box's rows and columns in a mask, widened by `margin` times its width."""
        right, down = self._offset(box, cv2.invertAffineTransform(self._shift))
        x0, y0, x1, y1 = box
        pad = margin * (x1 - x0)

        def span(start: float, end: float) -> slice:
            first, last = (start - pad) * self.scale, (end + pad) * self.scale
            return slice(max(0, math.floor(first)), max(0, math.ceil(last)))

        return span(y0 + down, y1 + down), span(x0 + right, x1 + right)

    def share(self, mask: Pixels, box: Box, margin: float = 0.0) -> float:
        part = mask[self.area(box, margin)]
        return float(part.mean()) / 255 if part.size else 0.0

    def filled(self, box: Box, margin: float = 0.0) -> Pixels:
        mask = self.none.copy()
        mask[self.area(box, margin)] = 255
        return mask

    @property
    def _size(self) -> tuple[int, int]:
        return self.base.shape[1], self.base.shape[0]

    def _seen(self, shift: Pixels) -> Pixels:
        """The part of the base that is in the frame, less a rim where warping frays it."""
        whole = cv2.warpAffine(~self.none, shift, self._size, flags=cv2.WARP_INVERSE_MAP)
        return ~masks.edge_of(~masks.at_most(whole, 254))

    def _landmarks(self, picture: Pixels) -> Pixels:
        """The grey picture to follow the camera by, without bands, which move on their own."""
        if self._flickers:
            return lighting.flattened(masks.grey(picture))
        return masks.grey(lighting.exposed_like(picture, self.base, picture))

    def _misfit(self, lit: Pixels) -> float:
        return cv2.norm(lit, self.base, cv2.NORM_L1, self.inside)

    def _offset(self, box: Box, shift: Pixels) -> tuple[float, float]:
        centre = np.array([box[0] + box[2], box[1] + box[3]]) / 2 * self.scale
        right, down = (shift @ np.append(centre, 1) - centre) / self.scale
        return float(right), float(down)

    def _to_base(self, picture: Pixels, shift: Pixels) -> Pixels:
        return self._warp(picture, shift, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)

    def _warp(self, picture: Pixels, shift: Pixels, flags: int) -> Pixels:
        if np.array_equal(shift, no_shift()):
            return picture
        border = cv2.BORDER_REPLICATE
        return cv2.warpAffine(picture, shift, self._size, flags=flags, borderMode=border)
