"""Keeps the displays from sleeping while the table is watching one."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from typing import Any

from PySide6.QtCore import QObject

from moondice.ui.desk import Desk
from moondice.ui.screen.second import SecondScreen


def presenting() -> AbstractContextManager[Any]:
    from wakepy import keep

    mode: AbstractContextManager[Any] = keep.presenting(on_fail="pass")
    return mode


class Wakefulness(QObject):
    """Asking the desktop can take a moment, so it is done off the window's thread."""

    def __init__(self, desk: Desk, screen: SecondScreen) -> None:
        super().__init__(desk)
        self._screen, self._awake = screen, False
        self._held = ExitStack()
        self._worker = ThreadPoolExecutor(1, "awake")
        screen.changed.connect(self._follow)
        desk.closing.connect(self._stop)

    def _follow(self) -> None:
        self._set(self._screen.window.isVisible() and self._screen.monitor is not None)

    def _set(self, awake: bool) -> None:
        if awake != self._awake:
            self._awake = awake
            self._worker.submit(self._hold if awake else self._held.close)

    def _hold(self) -> None:
        self._held.enter_context(presenting())

    def _stop(self) -> None:
        self._set(False)
        self._worker.shutdown()
