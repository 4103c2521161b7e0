"""A tower made of software. It speaks the real protocol, through the real decoder."""

from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from random import Random

from moondice.devices.tower.wire import READ_TIMEOUT
from moondice.rules.dice import Pool, throw_pool, write_dice


class DemoWire:
    """Stands where a serial port would, and sends a throw whenever `drop` is called."""

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = rng or Random()
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._seq = count(1)

    def drop(self, pool: Pool | None = None) -> None:
        """Throw this pool, or a handful if none is due."""
        pool = pool or Pool(dice=self._rng.randint(1, 4), moon=self._rng.randint(0, 1))
        dice = write_dice(throw_pool(pool, self._rng).dice)
        self._lines.put(f"ROLL {next(self._seq)} {dice}\r\n".encode())

    def read(self) -> bytes:
        with suppress(Empty):
            return self._lines.get(timeout=READ_TIMEOUT)
        return b""

    def ask(self, baud: int) -> None:
        self._lines.put(b"HELLO moondice 1 Demo tower\r\n")

    def read_backlog(self) -> bytes:
        return b""

    def close(self) -> None:
        """There is nothing to release."""
