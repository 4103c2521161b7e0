"""Lines of dice that mean nothing until the tower has fallen quiet."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from moondice.devices.tower.meanings import (
    FLOODED,
    NOISE,
    AwaitingQuiet,
    Heard,
    Meaning,
    Rejected,
    Thrown,
)
from moondice.rules.dice import MOST_DICE

# Seconds of silence that end a run. Just over 1, so a countdown paced by `delay(1000)` is one run.
QUIET = 1.05


class SettlingRun:
    """Lines like `DICE:`, which are printed over and over while dice settle. The last stands."""

    def __init__(self) -> None:
        self._last: Heard | None = None
        self._in_doubt = False

    def add(self, line: str, throw: Thrown) -> Meaning:
        self._last, self._in_doubt = Heard(line, throw), False
        return AwaitingQuiet()

    def interrupt(self, heard: Heard) -> None:
        """A line that could not be read may have held the last faces."""
        unreadable = isinstance(heard.meaning, Rejected) or heard.meaning == NOISE
        self._in_doubt |= unreadable or heard.line.lower().startswith("dice:")

    def doubt(self) -> None:
        self._in_doubt = True

    def result(self) -> Heard:
        assert self._last and isinstance(self._last.meaning, Thrown)
        throw = self._last.meaning
        return Heard(self._last.line, replace(throw, sure=throw.sure and not self._in_doubt))


class NumberRun:
    """Lines of bare numbers. Any other line near them suggests a countdown or a sensor."""

    def __init__(self) -> None:
        self._lines: deque[tuple[str, Thrown]] = deque(maxlen=MOST_DICE)
        self._in_doubt = self._overrun = False

    def add(self, line: str, throw: Thrown) -> Meaning:
        self._overrun = len(self._lines) == MOST_DICE
        self._lines.append((line, throw))
        return FLOODED if self._overrun else AwaitingQuiet()

    def interrupt(self, heard: Heard) -> None:
        self._in_doubt = True

    def doubt(self) -> None:
        self._in_doubt = True

    def result(self) -> Heard:
        # A line of several dice is the throw, and the numbers round it a countdown or a sum.
        several = [(line, throw) for line, throw in self._lines if len(throw.dice) > 1]
        line, throw = (several or self._lines)[-1]
        throws = [throw for _, throw in self._lines]
        if self._overrun:
            return Heard(line, replace(throw, sure=False) if several else FLOODED)
        if len(throws) == 1:
            return Heard(line, replace(throw, sure=throw.sure and not self._in_doubt))
        parts = tuple(replace(throw, sure=False) for throw in throws)
        if several:
            alternatives = [throw.alternative for throw in throws if throw.alternative]
            other = _joined(alternatives) if len(alternatives) == len(throws) else None
            return Heard(line, replace(throw, sure=False, alternative=other, parts=parts))
        joined = _joined(throws)
        counts_down = [die.value for die in joined.dice] == list(range(len(throws), 0, -1))
        sure = joined.sure and not (self._in_doubt or counts_down)
        lines = " / ".join(line for line, _ in self._lines)
        return Heard(lines, replace(joined, sure=sure, parts=parts))


def _joined(throws: Sequence[Thrown]) -> Thrown:
    """Dice that came one to a line, as one throw."""
    dice = tuple(die for throw in throws for die in throw.dice)
    return replace(throws[0], dice=dice, sure=all(throw.sure for throw in throws))
