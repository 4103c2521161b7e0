"""Where a tower's lines wait for the window. However fast they come, it stays small."""

import threading
from collections import deque
from collections.abc import Sequence

from moondice.devices.tower.meanings import (
    FLOODED,
    AwaitingQuiet,
    Heard,
    Ignored,
    Rejected,
    Thrown,
    Trigger,
)

# How long lines wait before they are taken, in seconds: enough to see that a flood is starting.
HOLD = 0.005
_KEPT = 60
# No table throws more often than this in a second, even counting dice one by one.
_FLOOD = 20
_CALM_AFTER = 1.0


class Inbox:
    """Passes lines from the tower's thread to the main one, and rejects a flood of throws."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._heard: list[Heard] = []
        self._throws: deque[float] = deque(maxlen=_FLOOD + 1)
        self._flooded_until = float("-inf")

    def put(self, heard: Sequence[Heard], now: float) -> bool:
        """Says whether the main thread needs waking: it does not if lines were waiting already."""
        with self._lock:
            was_empty = not self._heard
            self._heard += heard
            throws = sum(map(_is_throw, heard))
            self._throws.extend([now] * min(throws, _FLOOD + 1))
            rushed = len(self._throws) > _FLOOD and now - self._throws[0] < 1.0
            if throws and (rushed or now < self._flooded_until):
                self._flooded_until = now + _CALM_AFTER
                self._heard = [Heard(h.line, FLOODED) if _is_throw(h) else h for h in self._heard]
            self._trim()
            return was_empty and bool(self._heard)

    def may_be_a_flood(self, now: float) -> bool:
        """Whether throws are arriving so fast that taking them should wait."""
        with self._lock:
            recent = [at for at in self._throws if now - at < 2 * HOLD]
            return len(recent) > 1 and now >= self._flooded_until

    def take(self) -> list[Heard]:
        with self._lock:
            heard, self._heard = self._heard, []
        return heard

    def _trim(self) -> None:
        """Drop the oldest chatter, and the oldest throws only if that is not enough."""
        if len(self._heard) > _KEPT:
            old, recent = self._heard[:-_KEPT], self._heard[-_KEPT:]
            telling = [
                h for h in old if not isinstance(h.meaning, Ignored | AwaitingQuiet | Rejected)
            ]
            self._heard = telling[-_KEPT:] + recent


def _is_throw(heard: Heard) -> bool:
    return isinstance(heard.meaning, Thrown | Trigger)
