"""What moves on the table, frame by frame, without reading any dice.

Each frame is compared with the *base*: the table as it was last read, less any hands.
A hand is whatever differs from the base, is large, and reaches in from the picture's edge.
Any other movement is *loose*, and may be a die.
"""

import cv2
import numpy as np

from moondice.devices.camera import masks
from moondice.devices.camera.lighting import Pixels, lit_like
from moondice.devices.camera.view import SteadyView
from moondice_vision.scan import Box

# In seconds. REST is three frames at 30 a second and one at 10, with room for their jitter.
REST = 0.085
_PART_OF_THE_TABLE = 2.0
_RESTLESS_AFTER = 8.0
# The time since a pixel moved is counted in ticks of this many seconds, to fit in a byte.
_TICK = 0.01

# As shares of the picture.
_SMALLEST_HAND = 0.015
_NEW_SCENE = 0.6

_OTHER_HUE = 0.04
# A trail must have this share of a die's contrast, over this share of a die's area.
_TRAIL_CONTRAST, _TRAIL_AREA = 0.4, 0.15


class Motion:
    """Follows the frames of one camera, and answers what has happened where."""

    def __init__(self, picture: Pixels) -> None:
        small = masks.shrink(picture)
        self._start_from(SteadyView(small, small, small.shape[1] / picture.shape[1]))
        none = self._view.none
        # For each pixel: the ticks since it moved, and the share of the time it moves, out of 255.
        self._age: Pixels = ~none
        self._restless: Pixels = none.astype(np.float32)
        # What reaches in from the edge, and those parts of it that have moved lately.
        self._reaching = self._hands = none
        self._die_area = 0.0
        # Seconds since any movement (`still`), any loose movement (`quiet`), and any loose
        # movement that was clear of the edge (`quiet_inland`).
        self.still = self.quiet = self.quiet_inland = 0.0

    def _start_from(self, view: SteadyView) -> None:
        self._view, self._changed = view, view.none
        self._flown, self._flown_clear = view.none.copy(), view.none.copy()
        # How far each pixel differed from the base while something loose crossed it.
        self._trail = view.none.copy()
        # Where a hand has been, if its colour set it apart from the table and from shadows.
        self._handled = view.none.copy()
        self._stirred = False

    def see(self, picture: Pixels, elapsed: float) -> None:
        """Take the next picture, which is `elapsed` seconds later than the last."""
        view = self._view
        was_calm = self.still >= REST and not masks.shows(view.changed & view.inside)
        view.take(masks.shrink(picture))
        calm = was_calm and not masks.shows(view.changed & view.inside)
        stirring = view.none if calm else view.follow(elapsed)
        # A flickering screen or a candle in view must not hold every throw up for ever.
        weight = min(1, elapsed / _RESTLESS_AFTER)
        cv2.accumulateWeighted(masks.grown(stirring, 4), self._restless, weight)
        watched: Pixels = view.inside & masks.at_most(self._restless, 160)
        moved: Pixels = stirring & watched
        self._changed = view.changed & watched
        self._age = cv2.convertScaleAbs(self._age, beta=elapsed / _TICK) & ~moved
        self.still = 0 if masks.shows(moved) else self.still + elapsed
        self._stirred = self._stirred or not self.still
        self.quiet += elapsed
        self.quiet_inland += elapsed
        if not calm or cv2.hasNonZero(self._reaching):
            self._sort_out(moved)

    def _sort_out(self, moved: Pixels) -> None:
        """Tell hands from loose movement, and note where each has been."""
        view = self._view
        hands_before, edge = self._hands, masks.edge_of(view.inside)
        stir = masks.grown(self._changed | moved, 2)
        self._find_hands(stir, edge)
        if plain_hand := masks.shows(self._hands) and self._stands_out(self._hands):
            self._handled |= self._hands
        loose = moved & ~masks.grown(self._hands | hands_before, 3)
        if masks.shows(loose):
            self.quiet = 0
            if masks.shows(loose & ~masks.joined_to(stir, edge)):
                self.quiet_inland = 0
            self._flown |= loose & ~masks.joined_to(stir, self._hands | hands_before)
            clear = loose & ~masks.joined_to(masks.grown(stir, 4), edge)
            self._flown_clear |= clear
            self._extend_trail(loose, loose if plain_hand else clear)

    @property
    def worth_reading(self) -> bool:
        """Whether something has come, gone or stopped since the last reading."""
        if self._stirred and self.still >= REST:
            return masks.shows(self._changed)
        return masks.shows(self._changed & ~masks.grown(self._hands, 3))

    @property
    def hand_in_view(self) -> bool:
        return masks.shows(self._hands)

    @property
    def anything_flew(self) -> bool:
        return masks.shows(self._flown)

    def followed(self, box: Box) -> Box:
        return self._view.followed(box)

    def changed_at(self, box: Box) -> bool:
        return self._view.share(self._changed, box) > 0.03

    def moving_at(self, box: Box) -> bool:
        return self._view.share(self._moved_within(REST), box, 0.3) > 0.01

    def flown_to(self, box: Box) -> bool:
        """Whether something moved here, with no hand on it, since the last reading."""
        return self._view.share(self._flown, box) > 0.05

    def flown_clear_to(self, box: Box) -> bool:
        """Like `flown_to`, but a die's area must have moved, with no arm joining it to the edge."""
        area = (box[2] - box[0]) * (box[3] - box[1]) * self._view.scale**2
        return self._view.share(self._flown, box) > 0.3 and bool(
            cv2.countNonZero(self._flown_clear) > area
        )

    def left_a_trail(self, box: Box, resting: list[Box]) -> bool:
        """Whether something as plain to see as this die crossed the table, clear of `resting`.

        A hand of the table's colour cannot be seen, so a die that it uncovers also seems to have
        flown there. But such a die leaves no trail.
        """
        view = self._view
        die = view.difference[view.area(box)]
        if not die.size:
            return False
        trail = self._trail & ~masks.grown(self._changed, 1)
        for other in resting:
            trail[view.area(other, 0.25)] = 0
        plain = trail > _TRAIL_CONTRAST * np.percentile(die, 75)
        return bool(np.count_nonzero(plain) > _TRAIL_AREA * die.size)

    def handled_at(self, box: Box) -> bool:
        """Whether a hand was plainly seen here since the last reading."""
        return self._view.share(self._handled, box, 0.5) > 0.5

    def covered_at(self, box: Box) -> bool:
        return self._view.share(self._reaching, box, 0.25) > 0.6

    def touched_at(self, box: Box) -> bool:
        return self._view.share(self._reaching, box) > 0.15

    def hand_near(self, box: Box) -> bool:
        return self._view.share(self._reaching, box, 1.5) > 0.05

    def in_hand(self, box: Box) -> bool:
        """Whether a die lies on something, such as a palm, that reaches in over the table."""
        view = self._view
        if self._new_scene or view.share(self._hands, box, 0.5) < 0.7:
            return False
        ring = view.filled(box, 0.5) & ~view.filled(box)
        now, before = masks.hue(view.lit, ring), masks.hue(view.base, ring)
        # The hand may be in the base instead. It is in whichever is less like the table around.
        table = masks.hue(view.lit, view.filled(box, 4) & ~self._reaching)
        return bool(np.abs(now - table).max() > np.abs(before - table).max() + _OTHER_HUE)

    def settle(self, dice: list[Box]) -> None:
        """The table has been read: what is in view now, except for hands, is the new base."""
        view = self._view
        hands = view.none if self._new_scene else masks.grown(self._hands, 2)
        for box in dice:
            hands = hands & ~view.filled(box, 0.3)
        if dice:
            areas = [(x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in dice]
            self._die_area = float(np.median(areas)) * view.scale**2
        self._reaching = self._hands = view.to_now(hands)
        self._age, self._restless = view.to_now(self._age), view.to_now(self._restless)
        behind = lit_like(view.to_now(view.base), view.small)
        base = np.where(self._hands[..., None] > 0, behind, view.small)
        self._start_from(SteadyView(base, view.small, view.scale))

    def _find_hands(self, stir: Pixels, edge: Pixels) -> None:
        least = max(_SMALLEST_HAND * stir.size, 3 * self._die_area)
        reaching = masks.joined_to(masks.thick(stir), edge)
        # A hand on its way out is still a hand, however little of it is left.
        self._reaching = masks.larger_than(reaching, least) | masks.joined_to(reaching, self._hands)
        self._hands = masks.joined_to(self._reaching, self._moved_within(_PART_OF_THE_TABLE))

    def _extend_trail(self, loose: Pixels, shadowless: Pixels) -> None:
        """Outside `shadowless`, only brightening counts: darkening may be a hand's shadow."""
        view = self._view
        brighter = cv2.bitwise_and(masks.brightening(view.base, view.lit), loose)
        different = cv2.bitwise_and(view.difference, shadowless)
        self._trail = cv2.max(self._trail, cv2.max(brighter, different))

    def _stands_out(self, mask: Pixels) -> bool:
        view = self._view
        now, before = masks.hue(view.lit, mask), masks.hue(view.base, mask)
        return bool(np.abs(now - before).max() > _OTHER_HUE / 2)

    def _moved_within(self, seconds: float) -> Pixels:
        return masks.at_most(self._age, int(seconds / _TICK))

    @property
    def _new_scene(self) -> bool:
        return bool(cv2.countNonZero(self._reaching) > _NEW_SCENE * self._reaching.size)
