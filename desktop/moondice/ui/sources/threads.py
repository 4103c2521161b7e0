"""Devices live on threads of their own, so that the window never waits for one."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from moondice.ui.desk import Desk

T = TypeVar("T")

# In seconds.
_LIST_EVERY, _LONGEST_GOODBYE = 2.0, 3.0


class Link(Protocol):
    def run(self) -> None: ...

    def stop(self) -> None: ...


class Runner(QObject):
    """Runs one link at a time until the app ends, and brings its callbacks to the window."""

    _called = Signal(object)

    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__(desk)
        self._name = name
        self._link: Link | None = None
        self._thread: threading.Thread | None = None
        self._turn = 0
        self._called.connect(self._call, Qt.ConnectionType.QueuedConnection)
        desk.closing.connect(self._close)

    def relay(self, slot: Callable[..., object]) -> Callable[..., None]:
        """A callback for the next link. What that says after it is stopped goes unheard."""
        turn = self._turn
        return lambda *args: self._called.emit((turn, slot, args))

    def relay_newest(self, slot: Callable[[T], object]) -> Callable[[T], None]:
        """Likewise, for news that goes stale: a busy window skips it, and never queues it."""
        newest: deque[T] = deque(maxlen=1)
        wake = self.relay(lambda: newest and slot(newest.pop()))

        def put(news: T) -> None:
            newest.append(news)
            wake()

        return put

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

    def _close(self) -> None:
        self.stop()
        if self._thread:
            self._thread.join(_LONGEST_GOODBYE)

    def _call(self, call: tuple[int, Callable[..., object], tuple[Any, ...]]) -> None:
        turn, slot, args = call
        if turn == self._turn:
            slot(*args)


class Lister(QObject, Generic[T]):
    """Keeps a list of devices fresh while somebody is looking at it."""

    changed = Signal()

    def __init__(self, desk: Desk, list_devices: Callable[[], Sequence[T]]) -> None:
        super().__init__(desk)
        self.devices: Sequence[T] | None = None
        self._list = list_devices
        self._runner = Runner(desk, "device list")

    def start(self) -> None:
        self._runner.stop()
        self._runner.start(_Listing(self._list, self._runner.relay(self._take)))

    def stop(self) -> None:
        self._runner.stop()

    def _take(self, devices: Sequence[T]) -> None:
        if devices != self.devices:
            self.devices = devices
            self.changed.emit()


class _Listing:
    def __init__(self, list_devices: Callable[[], object], tell: Callable[[object], None]) -> None:
        self._list, self._tell = list_devices, tell
        self._stopped = threading.Event()

    def run(self) -> None:
        while not self._stopped.is_set():
            try:
                self._tell(self._list())
            except Exception as error:
                logging.getLogger(__name__).warning("Cannot list devices: %s", error)
                self._tell([])
            self._stopped.wait(_LIST_EVERY)

    def stop(self) -> None:
        self._stopped.set()
