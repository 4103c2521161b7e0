"""One throw gives one result, whichever devices saw it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from moondice.devices.tray.reading import ReadDie, Reading
from moondice.devices.tray.tray import Tray
from moondice.rules.dice import Source

# How long, in seconds, one device's report of a throw may trail the other's.
SAME_THROW = 3.0


@dataclass(frozen=True)
class Merged:
    """What goes to the tray, if anything; and what a person should know."""

    reading: Reading | None
    warning: str = ""


class ReadingMerger:
    """Tells a second device's report of the same throw from a new throw, and joins the two."""

    def __init__(self) -> None:
        # The throw in progress, as each device has reported it so far.
        self._reports: dict[Source, Reading] = {}
        self._last_report = 0.0
        self._roll: int | None = None
        # The tray's dice from before this throw. They stay if one report replaces the other.
        self._held_before: tuple[ReadDie, ...] = ()

    def merge(self, reading: Reading, tray: Tray, now: float) -> Merged:
        source = reading.source
        if now - self._last_report > SAME_THROW or self._begins_a_throw(reading, tray):
            self._reports = {}
        self._last_report = now
        if so_far := self._reports.get(source):
            sure, doubt = so_far.sure and reading.sure, reading.doubt or so_far.doubt
            mine = replace(so_far, dice=so_far.dice + reading.dice, sure=sure, doubt=doubt)
        else:
            mine = reading
        self._reports[source] = mine
        other = next((report for report in self._reports.values() if report is not mine), None)
        if other is None:
            short = tray.pool is not None and len(reading.dice) < tray.pool.size
            if not so_far:
                self._held_before = tray.held if short and not reading.whole else ()
            self._roll = tray.roll
            return Merged(reading)
        if len(mine.dice) < len(other.dice) and not _overrules(mine, other):
            return Merged(None)
        agreed = _faces(mine.dice) >= _faces(other.dice)
        moved_on = self._roll is not None and tray.roll != self._roll
        if not tray.held or tray.pool is None or moved_on:
            return Merged(None, "" if agreed or _may_be_chatter(mine) else _dispute(other, mine))
        # The roll still waits, and this device may know the missing die, value or colour.
        best = _both(mine, other) if agreed and len(mine.dice) == len(other.dice) else mine
        trusted = agreed or not other.sure
        dice, sure = self._held_before + best.dice, best.sure and trusted
        if self._held_before and tray.in_doubt:
            sure = False  # This device saw only the latest dice, and cannot vouch for the rest.
        whole = replace(best, dice=dice, sure=sure, whole=True)
        return Merged(whole, "" if trusted else _dispute(other, mine))

    def _begins_a_throw(self, reading: Reading, tray: Tray) -> bool:
        """Whether a device that had finished reporting one throw is now reporting another."""
        so_far = self._reports.get(reading.source)
        if so_far is None:
            return False
        if any(len(report.dice) > len(so_far.dice) for report in self._reports.values()):
            return False
        more_due = tray.pool and len(so_far.dice) + len(reading.dice) <= tray.pool.size
        return reading.whole or not (more_due and tray.held)


def merge_rethrown(reading: Reading, still_lying: Sequence[int], tray: Tray) -> Reading:
    """If the pool has no room for more dice, those thrown again replace those picked up."""
    if tray.pool is None or tray.source is not Source.CAMERA:
        return reading
    if not len(reading.dice) < tray.pool.size < len(reading.dice) + len(tray.held):
        return reading
    left, kept = Counter(still_lying), []
    for die in sorted(tray.held, key=lambda die: not die.sure):
        if left[die.value]:
            left[die.value] -= 1
            kept.append(die)
    return replace(reading, dice=(*kept, *reading.dice), whole=True)


def _faces(dice: Sequence[ReadDie]) -> Counter[int]:
    return Counter(die.value for die in dice)


def _may_be_chatter(reading: Reading) -> bool:
    return reading.source is Source.TOWER and not reading.sure


def _overrules(mine: Reading, other: Reading) -> bool:
    """Whether dice that the camera saw show that the tower's numbers were no throw."""
    return _may_be_chatter(other) and not _faces(mine.dice) <= _faces(other.dice)


def _both(mine: Reading, other: Reading) -> Reading:
    """Of two readings with the same values, the one to trust for the dice's colours."""
    tower, camera = (mine, other) if mine.source is Source.TOWER else (other, mine)
    coloured = all(die.kind for die in tower.dice)
    return camera if camera.sure and not (coloured and tower.sure) else tower


def _dispute(first: Reading, second: Reading) -> str:
    def told(reading: Reading) -> str:
        return f"{reading.source} read {' '.join(str(die.value) for die in reading.dice)}"

    return f"The {told(first)}, but the {told(second)}: please check."
