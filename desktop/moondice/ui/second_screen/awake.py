"""Keeps the displays from sleeping while the table is watching one."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from typing import Any


def presenting() -> AbstractContextManager[Any]:
    from wakepy import keep

    mode: AbstractContextManager[Any] = keep.presenting(on_fail="pass")
    return mode


class Wakefulness:
    """Asks the desktop to keep the displays on. That can be slow, so it has its own thread."""

    def __init__(self) -> None:
        self._awake, self._held = False, ExitStack()
        self._worker = ThreadPoolExecutor(1, "awake")

    def set(self, awake: bool) -> None:
        if awake != self._awake:
            self._awake = awake
            self._worker.submit(self._hold if awake else self._held.close)

    def stop(self) -> None:
        self.set(False)
        self._worker.shutdown()

    def _hold(self) -> None:
        self._held.enter_context(presenting())
