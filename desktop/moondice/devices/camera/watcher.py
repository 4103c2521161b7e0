"""Frames in, throws out. The live camera and `moondice scan VIDEO` both use it.

It goes by each frame's time, so any frame rate will do, and it runs the dice reader only when
something has come to rest.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from moondice.devices.camera.agreement import agree, consensus, turned
from moondice.devices.camera.motion import REST, Motion
from moondice.devices.camera.replay import Replay
from moondice.devices.camera.table import DiceTracker
from moondice.devices.photos.logo import Logo
from moondice_vision.pictures import Picture
from moondice_vision.scan import Scan, SeenDie

# All in seconds. The waits before a second reading, and before a third if the first two differ.
_GAPS = (0.125, 0.06)
# Between readings while only a hand moves.
_HAND_GAP = 1 / 3
# Between the frames that are looked at. Closer ones would show too little of a slow movement.
_BUSY_PAUSE, _IDLE_PAUSE = 0.025, 0.12
_IDLE_AFTER = 0.5
# A tower's trigger this soon after a throw belongs to that throw; and after a trigger, dice have
# this long to appear.
_TRIGGER_LATE, _TRIGGER_WAIT = 1.0, 2.0

Cause = Literal["thrown", "asked", "trigger"]


@dataclass(frozen=True)
class Sighting:
    """Dice that were seen thrown; or all in view, when asked or after a trigger brought none."""

    scan: Scan
    cause: Cause = "thrown"
    # The values of other dice in view, left from earlier throws.
    others: tuple[int, ...] = ()


class Watcher:
    """Announces each throw once, soon after its dice have come to rest."""

    def __init__(self, read: Callable[[Picture], Scan], logo: Logo | None = None) -> None:
        self.logo = logo
        self._reader = read
        self._replay = Replay(self._read)
        self._motion: Motion | None = None
        self._shape: tuple[int, ...] = ()
        self._tracker = DiceTracker()
        # The time of the newest frame, and the seconds between it and the frame before.
        self._now = self._elapsed = 0.0
        self._scans: list[Scan] = []
        # A reading that movement cut short. It still counts if the movement changed no die.
        self._interrupted: list[Scan] = []
        self._last_read: tuple[float, Picture] | None = None
        self._first_look = True
        self._asked = False
        self._triggered_at: float | None = None
        self._thrown_at = -math.inf

    @property
    def idle(self) -> bool:
        """Whether the table has been still for a while, and holds nothing unread."""
        return self._motion is not None and self._motion.still >= _IDLE_AFTER and not self._scans

    @property
    def pause(self) -> float:
        """Frames that follow the last within this many seconds need not be decoded or shown."""
        return _IDLE_PAUSE if self.idle else _BUSY_PAUSE

    @property
    def moving(self) -> bool:
        return self._motion is not None and self._motion.still < REST

    @property
    def lying(self) -> list[SeenDie]:
        """The dice that still lie as they were last read."""
        return self._unmoved(known.die for known in self._tracker.lying)

    @property
    def outlined(self) -> list[SeenDie]:
        """The lying dice that were announced as thrown."""
        thrown = self._unmoved(k.die for k in self._tracker.lying if k.throw is not None)
        return list(self._as_told(Scan(tuple(thrown), sure=True)).dice)

    def read_now(self) -> None:
        """Announce every die in the next frame, thrown or not."""
        self._asked = True

    def expect(self) -> None:
        """A tower says that dice went through."""
        if self._now - self._thrown_at >= _TRIGGER_LATE:
            self._triggered_at = self._now

    def see(self, picture: Picture, now: float) -> Sighting | None:
        """Take the frame that was shot at `now`, in seconds by any clock."""
        self._elapsed, self._now = max(0.0, now - self._now), now
        if self._motion is None or picture.shape != self._shape:
            self._motion, self._shape = Motion(picture), picture.shape
            self._tracker, self._scans, self._first_look = DiceTracker(), [], True
        else:
            self._motion.see(picture, self._elapsed)
        motion = self._motion
        if not motion.quiet:
            self._replay.keep(picture, now)
        if self._asked:
            return self._read_all(picture, motion, "asked")
        # Once the dice have rested, ignore movement at the edge: it is a hand coming for them.
        if (motion.quiet_inland if self._scans else motion.quiet) < REST:
            self._scans, self._interrupted = [], [*self._interrupted, *self._scans][-1:]
        elif self._scans or self._first_look or motion.worth_reading:
            return self._read_again(picture, motion)
        elif self._triggered_at is not None and now - self._triggered_at >= _TRIGGER_WAIT:
            return self._read_all(picture, motion, "trigger")
        elif not motion.hand_in_view:
            self._tracker.hand_left()
        return None

    def finish(self) -> Sighting | None:
        """No more frames will come, so a throw that was not yet confirmed is given as unsure."""
        if not (self._motion and self._scans):
            return None
        sighting = self._conclude(self._scans[-1], self._motion)
        return sighting and replace(sighting, scan=Scan(sighting.scan.dice, sure=False))

    def _unmoved(self, dice: Iterable[SeenDie]) -> list[SeenDie]:
        if (motion := self._motion) is None:
            return []
        followed = (replace(die, box=motion.followed(die.box)) for die in dice)
        return [die for die in followed if not motion.changed_at(die.box)]

    def _read(self, picture: Picture) -> Scan:
        """A logo of unknown value is taken for a 6 here. `_as_told` marks that die unsure."""
        return self._reader(picture).with_logo(self.logo or 6)

    def _as_told(self, scan: Scan) -> Scan:
        if self.logo is not None or all(die.face != "logo" for die in scan.dice):
            return scan.with_logo(self.logo)
        dice = tuple(
            replace(die, value=6, sure=False, sure_but_for_logo=die.sure)
            if die.face == "logo"
            else die
            for die in scan.dice
        )
        return Scan(dice, sure=False, sure_but_for_logo=scan.sure)

    def _read_again(self, picture: Picture, motion: Motion) -> Sighting | None:
        read_at, before = self._last_read or (-math.inf, picture)
        only_a_hand = self.moving and not self._scans and motion.quiet > _HAND_GAP
        gap = _HAND_GAP if only_a_hand else _GAPS[len(self._scans) == 2]
        # The frame nearest to the due time is read, so that a slow camera loses no whole frame.
        if self._now + self._elapsed / 2 < read_at + gap:
            return None
        scan = self._read(picture)
        scan = replace(scan, dice=tuple(d for d in scan.dice if not motion.in_hand(d.box)))
        self._last_read = self._now, picture.copy()
        fresh = [die.box for die in scan.dice if motion.changed_at(die.box)]
        if any(map(motion.moving_at, fresh)):
            self._scans = []
            return None
        if not (fresh or motion.anything_flew):
            return self._conclude(scan, motion)  # Nothing new, so nothing to confirm.
        earlier, self._interrupted = self._interrupted, []
        if earlier and scan.dice and agree(earlier[0], scan) and motion.anything_flew:
            self._scans = earlier
        if self._scans and any(turned(before, picture, box) for box in fresh):
            self._scans = []
        self._scans.append(scan)
        if len(self._scans) > len(_GAPS) or (len(self._scans) == 2 and agree(*self._scans)):
            return self._conclude(consensus(self._scans), motion)
        return None

    def _conclude(self, scan: Scan, motion: Motion) -> Sighting | None:
        if self._first_look:
            # Dice that were there all along are no throw, unless the picture began in mid-throw.
            flew = any(motion.flown_clear_to(d.box) and motion.changed_at(d.box) for d in scan.dice)
            self._tracker.take_all(scan.dice, thrown=flew)
            thrown = replace(scan, sure=scan.sure and self._landed(scan, motion)) if flew else None
        else:
            thrown = self._tracker.judge(scan, motion, self._replay, self._triggered_at is not None)
        self._settle(scan, motion, announced=thrown is not None)
        if thrown is None:
            return None
        earlier = (k for k in self._tracker.lying if k.throw not in (None, self._tracker.throws))
        return Sighting(self._as_told(thrown), others=tuple(known.die.value for known in earlier))

    def _landed(self, scan: Scan, motion: Motion) -> bool:
        """Whether dice were seen in motion, and not just uncovered by an unseen hand."""
        boxes = [die.box for die in scan.dice]
        trail = any(motion.left_a_trail(box, boxes) for box in boxes)
        return trail or self._replay.shows_tumbling(scan.dice, ())

    def _read_all(self, picture: Picture, motion: Motion, cause: Cause) -> Sighting:
        scan = self._read(picture)
        self._tracker.take_all(scan.dice, thrown=True)
        self._settle(scan, motion, announced=True)
        self._asked = False
        # Nothing was seen to land, so these may be old dice, and the trigger a passing hand.
        return Sighting(self._as_told(replace(scan, sure=scan.sure and cause != "trigger")), cause)

    def _settle(self, scan: Scan, motion: Motion, announced: bool) -> None:
        motion.settle([die.box for die in scan.dice])
        self._replay.clear()
        self._scans, self._interrupted, self._first_look = [], [], False
        if announced:
            self._thrown_at, self._triggered_at = self._now, None
