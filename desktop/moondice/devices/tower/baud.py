"""Tell a wrong baud rate from what arrives."""

from collections.abc import Sequence

from moondice.devices.tower.lines import count_noise
from moondice.devices.tower.meanings import (
    OTHER_FORM,
    UNKNOWN,
    AwaitingQuiet,
    Heard,
    Hello,
    Thrown,
    Trigger,
)

# The faster rate is tried first: listening too fast gives plenty of noise, so it is soon noticed,
# while listening too slowly gives hardly any.
BAUDS = (115200, 9600)

_LEAST_NOISE = 3
_LEAST_TEXT = 8
# A board that has just been reset gets this long to follow its noise with a real line.
_PATIENCE = 1.0


def other_baud(baud: int) -> int:
    return BAUDS[baud == BAUDS[0]]


class BaudJudge:
    """Decides from the lines that arrive whether a connection's baud rate is right."""

    def __init__(self, counts_from: float = 0.0) -> None:
        self.proven = False
        self._counts_from = counts_from
        self._noise = 0
        self._noisy_since = 0.0

    @property
    def _is_noisy(self) -> bool:
        return not self.proven and self._noise >= _LEAST_NOISE

    def hear(self, data: bytes, heard: Sequence[Heard], now: float) -> None:
        if not self._is_noisy:
            self._noisy_since = now
        if now >= self._counts_from:
            self._noise += count_noise(data)
        for line in heard:
            if isinstance(line.meaning, Hello | Thrown | Trigger | AwaitingQuiet):
                self.proven = True
            elif line.meaning in (UNKNOWN, OTHER_FORM) and len(line.line) >= _LEAST_TEXT:
                self._noise = 0

    def is_wrong(self, now: float) -> bool:
        return self._is_noisy and now - self._noisy_since >= _PATIENCE
