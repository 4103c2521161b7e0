"""Frames in, throws out. The live camera and `moondice scan VIDEO` both use it.

It counts time in frames, and runs the dice reader only when something has come to rest.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from moondice.devices.camera.agreement import agree, consensus, turned
from moondice.devices.camera.motion import REST, Motion
from moondice.devices.camera.table import Table
from moondice_vision.pictures import Picture
from moondice_vision.scan import Scan, SeenDie

# Frames from the first reading to the second, and to a third if those two differ.
_GAPS = (4, 2)
# Frames between readings while only a hand moves.
_HAND_GAP = 10
_IDLE_AFTER, _IDLE_STRIDE = 15, 4
# A trigger this soon after a throw is that throw's own; dice have this long to follow one.
_TRIGGER_LATE, _TRIGGER_WAIT = 30, 60

Cause = Literal["thrown", "asked", "trigger"]


@dataclass(frozen=True)
class Sighting:
    """Dice that were seen thrown; or all in view, when asked or after a trigger brought none."""

    scan: Scan
    cause: Cause = "thrown"
    # The values of other dice in view, left from earlier throws.
    others: tuple[int, ...] = ()


class Watcher:
    def __init__(self, read: Callable[[Picture], Scan]) -> None:
        self.read = read
        self._motion: Motion | None = None
        self._shape: tuple[int, ...] = ()
        self._table = Table()
        self._frame = 0
        self._scans: list[Scan] = []
        # A reading that movement cut short. It still counts if that changed no die.
        self._interrupted: list[Scan] = []
        self._last_read: tuple[int, Picture] | None = None
        self._first_look = True
        self._asked = False
        self._triggered_at: int | None = None
        self._thrown_at = -_TRIGGER_LATE

    @property
    def idle(self) -> bool:
        """Whether the table has been still for a while, and holds nothing unread."""
        return self._motion is not None and self._motion.still >= _IDLE_AFTER and not self._scans

    @property
    def stride(self) -> int:
        """How many frames on the next one is wanted. A still table needs few of them."""
        return _IDLE_STRIDE if self.idle else 1

    @property
    def moving(self) -> bool:
        return self._motion is not None and self._motion.still < REST

    @property
    def outlined(self) -> list[SeenDie]:
        """The announced dice that still lie where they fell."""
        if (motion := self._motion) is None:
            return []
        thrown = (known.die for known in self._table.lying if known.throw is not None)
        dice = (replace(die, box=motion.followed(die.box)) for die in thrown)
        return [die for die in dice if not motion.changed_at(die.box)]

    def read_now(self) -> None:
        """Announce every die in the next frame, thrown or not."""
        self._asked = True

    def expect(self) -> None:
        """A tower says that dice went through."""
        if self._frame - self._thrown_at >= _TRIGGER_LATE:
            self._triggered_at = self._frame

    def see(self, picture: Picture, frame: int) -> Sighting | None:
        elapsed, self._frame = max(1, frame - self._frame), frame
        if self._motion is None or picture.shape != self._shape:
            self._motion, self._shape = Motion(picture), picture.shape
            self._table, self._scans, self._first_look = Table(), [], True
        else:
            self._motion.see(picture, elapsed)
        motion = self._motion
        if self._asked:
            return self._read_all(picture, motion, "asked")
        # Once the dice have rested, what peeps in at the edge is the hand that comes for them.
        if (motion.quiet_inland if self._scans else motion.quiet) < REST:
            self._scans, self._interrupted = [], [*self._interrupted, *self._scans][-1:]
        elif self._scans or self._first_look or motion.worth_reading:
            return self._read_again(picture, motion)
        elif self._triggered_at is not None and frame - self._triggered_at >= _TRIGGER_WAIT:
            return self._read_all(picture, motion, "trigger")
        elif not motion.hand_in_view:
            self._table.hand_left()
        return None

    def finish(self) -> Sighting | None:
        """No more frames will come, so a throw that was not yet confirmed is given as unsure."""
        if not (self._motion and self._scans):
            return None
        sighting = self._conclude(self._scans[-1], self._motion)
        return sighting and replace(sighting, scan=replace(sighting.scan, sure=False))

    def _read_again(self, picture: Picture, motion: Motion) -> Sighting | None:
        read_at, before = self._last_read or (-_HAND_GAP, picture)
        only_a_hand = self.moving and not self._scans and motion.quiet > _HAND_GAP
        if self._frame - read_at < (_HAND_GAP if only_a_hand else _GAPS[len(self._scans) == 2]):
            return None
        scan = self.read(picture)
        scan = replace(scan, dice=tuple(d for d in scan.dice if not motion.in_hand(d.box)))
        self._last_read = self._frame, picture.copy()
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
            self._scans = []  # USER-31
        self._scans.append(scan)
        if len(self._scans) > len(_GAPS) or (len(self._scans) == 2 and agree(*self._scans)):
            return self._conclude(consensus(self._scans), motion)
        return None

    def _conclude(self, scan: Scan, motion: Motion) -> Sighting | None:
        if self._first_look:
            # Dice that were there all along are no throw, unless the picture began in mid-throw.
            flew = any(motion.flown_clear_to(d.box) and motion.changed_at(d.box) for d in scan.dice)
            self._table.take_all(scan.dice, thrown=flew)
            thrown = scan if flew else None
        else:
            thrown = self._table.judge(scan, motion, self._triggered_at is not None)
        self._settle(scan, motion, announced=thrown is not None)
        if thrown is None:
            return None
        earlier = (k for k in self._table.lying if k.throw not in (None, self._table.throws))
        return Sighting(thrown, others=tuple(known.die.value for known in earlier))

    def _read_all(self, picture: Picture, motion: Motion, cause: Cause) -> Sighting:
        scan = self.read(picture)
        self._table.take_all(scan.dice, thrown=True)
        self._settle(scan, motion, announced=True)
        self._asked = False
        # Nothing was seen to land, so these may be old dice, and the trigger a passing hand.
        return Sighting(replace(scan, sure=False) if cause == "trigger" else scan, cause)

    def _settle(self, scan: Scan, motion: Motion, announced: bool) -> None:
        motion.settle([die.box for die in scan.dice])
        self._scans, self._interrupted, self._first_look = [], [], False
        if announced:
            self._thrown_at, self._triggered_at = self._frame, None
