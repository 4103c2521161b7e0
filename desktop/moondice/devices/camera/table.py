"""Which dice lie on the table, and so which of those just read were thrown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from moondice.devices.camera.agreement import SAME_PLACE, apart
from moondice.devices.camera.motion import Motion
from moondice.devices.camera.replay import Replay
from moondice_vision.scan import Scan, SeenDie

# In widths of a die.
_NUDGE, _BESIDE, _EXACTLY = 2.5, 1.0, 0.2
# A die that no hand was seen to take may only be hidden, so it is remembered for so many throws.
_REMEMBERED_FOR = 2


@dataclass(eq=False)
class KnownDie:
    """A die that has been read, and what has become of it since."""

    die: SeenDie
    throw: int | None = None  # the throw that it was announced in
    hidden: bool = False
    away: bool = False  # its place is bare, but the hand that took it is still in view
    lifted: bool = False  # the hand that took it has since been well clear of its place
    # It seems to have left the table, but a hand of the table's colour may only hide it.
    gone: bool = False
    handled: bool = False  # a hand was plainly seen over it
    throws_missed: int = 0


class DiceTracker:
    """Remembers the dice from one reading to the next, to tell which were just thrown."""

    def __init__(self) -> None:
        self.known: list[KnownDie] = []
        self.throws = 0

    @property
    def lying(self) -> list[KnownDie]:
        return [known for known in self.known if not (known.hidden or known.away)]

    def take_all(self, dice: Sequence[SeenDie], thrown: bool) -> None:
        self.throws += thrown
        self.known = [KnownDie(die, self.throws if thrown else None) for die in dice]

    def hand_left(self) -> None:
        for known in self.known:
            known.gone = known.away

    def judge(self, scan: Scan, motion: Motion, replay: Replay, triggered: bool) -> Scan | None:
        """The dice that were thrown since the last reading, if any were."""
        for known in self.known:
            known.die = replace(known.die, box=motion.followed(known.die.box))
            known.handled = known.handled or motion.handled_at(known.die.box)
        resting = [die.box for die in (*scan.dice, *(known.die for known in self.known))]
        missing, self.known = self.known, []
        moved = [die for die in scan.dice if not self._stayed(die, missing, motion)]
        trail = any(motion.left_a_trail(die.box, resting) for die in moved)
        pairs = {} if triggered else _same_dice_moved(moved, missing, motion, trail)
        strangers = [die for die in moved if die not in pairs]
        vanished = [k for k in missing if k not in pairs.values() and _left(k, motion)]
        flew = triggered or any(motion.flown_to(die.box) for die in moved)

        if not strangers or (not flew and self._tipped(strangers, vanished, pairs)):
            thrown = []
        elif vanished or any(known.away for known in pairs.values()):
            thrown = moved  # Dice were picked up, so a repeated value is only chance.
        else:
            thrown = strangers  # The other dice that moved were only knocked by these.
        self.throws += bool(thrown)
        for die in moved:
            before = pairs[die].throw if die in pairs else None
            self.known.append(KnownDie(die, self.throws if die in thrown else before))
        for known in missing:
            if known not in pairs.values():
                self._look_for(known, motion, bool(strangers))
        if not thrown:
            return None
        # Dice that changed under a hand may have come from a cup, or have only been put down.
        from_a_hand = all(motion.handled_at(die.box) for die in thrown)
        landed = (trail or from_a_hand) if flew else (from_a_hand and not vanished)
        unseen = [known.die for known in missing if not known.handled]
        doubtful = not triggered and (not landed or all(_may_be_one_of(unseen, d) for d in thrown))
        if doubtful and flew:
            doubtful = not replay.shows_tumbling(scan.dice, [known.die for known in missing])
        others_unsure = any(not die.sure for die in scan.dice if die not in thrown)
        sure = all(die.sure for die in thrown) and (scan.sure or others_unsure) and not doubtful
        return Scan(tuple(thrown), sure)

    def _stayed(self, die: SeenDie, missing: list[KnownDie], motion: Motion) -> bool:
        here = (k for k in missing if not k.away and apart(k.die.box, die.box) < SAME_PLACE)
        twin = min(here, key=lambda known: apart(known.die.box, die.box), default=None)
        if twin and motion.touched_at(die.box) and not motion.flown_clear_to(die.box):
            die = twin.die  # Fingers hide some of its pips.
        elif twin is None or twin.die.value != die.value:
            # If the picture has not changed here, the die stayed and was only read differently.
            replaced = twin and twin.die.sure and die.sure and motion.flown_clear_to(die.box)
            if replaced or motion.changed_at(die.box):
                return False
        if twin:
            missing.remove(twin)
        self.known.append(KnownDie(die, twin.throw if twin else None))
        return True

    def _tipped(
        self, strangers: list[SeenDie], vanished: list[KnownDie], pairs: dict[SeenDie, KnownDie]
    ) -> bool:
        """Whether a hand among the dice turned some over, and left others about as they were."""
        others = self.known or any(_near(die, known) for die, known in pairs.items())
        touched = [known for known in vanished if not known.lifted]
        close = all(any(_near(die, known) for known in touched) for die in strangers)
        return bool(others) and close and len(strangers) <= len(vanished)

    def _look_for(self, known: KnownDie, motion: Motion, replaced: bool) -> None:
        """Remember a die that was not read, for as long as it may yet turn up."""
        box = known.die.box
        if not known.away and motion.covered_at(box):
            known.hidden = True
        elif known.away or motion.changed_at(box):
            known.away = True
            known.lifted = known.lifted or not motion.hand_near(box)
            known.gone = known.gone or not motion.hand_in_view
            if replaced:
                known.gone, known.throws_missed = True, known.throws_missed + 1
                if known.handled or known.throws_missed > _REMEMBERED_FOR:
                    return
        elif known.hidden and replaced:
            return
        self.known.append(known)


def _near(die: SeenDie, known: KnownDie) -> bool:
    return apart(die.box, known.die.box) < _NUDGE


def _may_be_one_of(earlier: list[SeenDie], die: SeenDie) -> bool:
    """Whether a hand that cannot be seen may have uncovered, turned or carried an earlier die."""
    return any(die.value == one.value or apart(die.box, one.box) < _BESIDE for one in earlier)


def _left(known: KnownDie, motion: Motion) -> bool:
    return not known.gone and (known.away or motion.changed_at(known.die.box))


def _same_dice_moved(
    moved: list[SeenDie], missing: list[KnownDie], motion: Motion, trail: bool
) -> dict[SeenDie, KnownDie]:
    """Pair dice with earlier ones of their value that were nudged, or carried by a hand."""
    pairs: dict[SeenDie, KnownDie] = {}
    for die, known in sorted(product(moved, missing), key=lambda p: apart(p[0].box, p[1].die.box)):
        if die in pairs or known in pairs.values() or die.value != known.die.value:
            continue
        landed = trail and motion.flown_clear_to(die.box)
        uncovered = apart(die.box, known.die.box) < _EXACTLY and not landed
        nudged = _near(die, known) and not (known.lifted or (known.away and landed))
        if uncovered or (not known.gone and (nudged or not motion.flown_to(die.box))):
            pairs[die] = known
    return pairs
