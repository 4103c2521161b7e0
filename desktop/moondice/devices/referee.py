"""One throw gives one result, whichever devices saw it (USER-28)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from moondice.devices.reading import ReadDie, Reading
from moondice.devices.tray import Tray
from moondice.rules.dice import Source

# How long, in seconds, one device's report of a throw may trail the other's.
SAME_THROW = 3.0


@dataclass(frozen=True)
class Ruling:
    """What goes to the tray, if anything; and what a person should know."""

    reading: Reading | None
    warning: str = ""


class Referee:
    def __init__(self) -> None:
        # The throw in progress, as each device has told it so far.
        self._told: dict[Source, Reading] = {}
        self._last = 0.0
        # What the tray held before it, and must keep if one device's word replaces the other's.
        self._earlier: tuple[ReadDie, ...] = ()

    def rule(self, reading: Reading, tray: Tray, now: float) -> Ruling:
        source = reading.source
        if now - self._last > SAME_THROW or self._begins_a_throw(reading, tray):
            self._told = {}
        self._last = now
        if so_far := self._told.get(source):
            mine = replace(
                so_far, dice=so_far.dice + reading.dice, sure=so_far.sure and reading.sure
            )
        else:
            mine = reading
        self._told[source] = mine
        other = next((told for told in self._told.values() if told is not mine), None)
        if other is None:
            short = tray.pool is not None and len(reading.dice) < tray.pool.size
            if not so_far:
                self._earlier = tray.held if short and not reading.whole else ()
            return Ruling(reading)
        if len(mine.dice) < len(other.dice):
            return Ruling(None)
        agreed = _faces(mine.dice) >= _faces(other.dice)
        if not tray.held or tray.pool is None:
            return Ruling(None, "" if agreed else _dispute(other, mine))
        # The roll still waits, and this device may know the missing die, value or colour.
        best = _both(mine, other) if agreed and len(mine.dice) == len(other.dice) else mine
        trusted = agreed or not other.sure
        whole = replace(
            best, dice=self._earlier + best.dice, sure=best.sure and trusted, whole=True
        )
        return Ruling(whole, "" if trusted else _dispute(other, mine))

    def _begins_a_throw(self, reading: Reading, tray: Tray) -> bool:
        """A device that has told all it knew, and speaks again, speaks of new dice."""
        so_far = self._told.get(reading.source)
        if so_far is None:
            return False
        if any(len(told.dice) > len(so_far.dice) for told in self._told.values()):
            return False
        more_due = tray.pool and len(so_far.dice) + len(reading.dice) <= tray.pool.size
        return reading.whole or not (more_due and tray.held)


def rethrown(reading: Reading, still_lying: Sequence[int], tray: Tray) -> Reading:
    """A die that was picked up and thrown again takes its own place, if the pool has no other."""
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


def _both(mine: Reading, other: Reading) -> Reading:
    """Two devices agree on the values, which settles those; colours come from who knows them."""
    tower, camera = (mine, other) if mine.source is Source.TOWER else (other, mine)
    coloured = all(die.kind for die in tower.dice)
    return camera if camera.sure and not coloured else tower


def _dispute(first: Reading, second: Reading) -> str:
    def told(reading: Reading) -> str:
        return f"{reading.source} read {' '.join(str(die.value) for die in reading.dice)}"

    return f"The {told(first)}, but the {told(second)}: please check."
