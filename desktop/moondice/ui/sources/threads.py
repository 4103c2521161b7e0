"""Devices live on threads of their own, so that the window never waits for one."""

import logging
import threading
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from PySide6.QtCore import QObject, Qt, QTimer, Signal

_LIST_EVERY_MS = 2000
_LONGEST_GOODBYE = 3.0


class Link(Protocol):
    def run(self) -> None: ...

    def stop(self) -> None: ...


class Runner(QObject):
    """Runs one link at a time, and brings its callbacks to the window's thread."""

    _called = Signal(object)

    def __init__(self, parent: QObject, name: str) -> None:
        super().__init__(parent)
        self._name = name
        self._link: Link | None = None
        self._thread: threading.Thread | None = None
        self._turn = 0
        self._called.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def relay(self, slot: Callable[..., object]) -> Callable[..., None]:
        """A callback for the next link. What that says after it is stopped goes unheard."""
        turn = self._turn
        return lambda *args: self._called.emit((turn, slot, args))

    def start(self, link: Link) -> None:
        before = self._thread

        def run() -> None:
            if before:
                before.join()  # It may still hold the very same device.
            link.run()

        self._link, self._thread = link, threading.Thread(target=run, name=self._name, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._turn += 1
        if self._link:
            self._link.stop()
        self._link = None

    def close(self) -> None:
        self.stop()
        if self._thread:
            self._thread.join(_LONGEST_GOODBYE)

    def _call(self, call: tuple[int, Callable[..., object], tuple[Any, ...]]) -> None:
        turn, slot, args = call
        if turn == self._turn:
            slot(*args)


class Lister(QObject):
    """Keeps a list of devices fresh while somebody is looking at it."""

    changed = Signal()
    _listed = Signal(object)

    def __init__(self, parent: QObject, list_devices: Callable[[], Sequence[Any]]) -> None:
        super().__init__(parent)
        self.devices: Sequence[Any] | None = None
        self._list = list_devices
        self._thread: threading.Thread | None = None
        self._timer = QTimer(self, interval=_LIST_EVERY_MS)
        self._timer.timeout.connect(self._look)
        self._listed.connect(self._take, Qt.ConnectionType.QueuedConnection)

    def start(self) -> None:
        self._timer.start()
        self._look()

    def stop(self) -> None:
        self._timer.stop()

    def close(self) -> None:
        self.stop()
        if self._thread:
            self._thread.join(_LONGEST_GOODBYE)

    def _look(self) -> None:
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._run, name="device list", daemon=True)
            self._thread.start()

    def _run(self) -> None:
        try:
            self._listed.emit(self._list())
        except (OSError, ImportError) as error:
            logging.getLogger(__name__).warning("Cannot list devices: %s", error)
            self._listed.emit([])

    def _take(self, devices: Sequence[Any]) -> None:
        if devices != self.devices:
            self.devices = devices
            self.changed.emit()
