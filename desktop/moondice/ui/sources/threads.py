"""Brings the callbacks of the devices' threads into Qt's event loop."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from moondice.host.threads import DeviceLister, LinkRunner
from moondice.ui.desk import Desk

T = TypeVar("T")


class MainThread(QObject):
    """Its `post` is the host's way back to the main thread."""

    _posted = Signal(object, float)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def post(self, call: Callable[[], object], delay: float = 0.0) -> None:
        self._posted.emit(call, delay)

    def _call(self, call: Callable[[], object], delay: float) -> None:
        if delay:
            QTimer.singleShot(round(delay * 1000), self, call)
        else:
            call()


class Runner(LinkRunner):
    """A link runner that lets go of its device when the app ends."""

    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__(name, MainThread(desk).post)
        desk.closing.connect(self.close)


class Lister(QObject, Generic[T]):
    """A device lister that announces its changes by a signal, and stops when the app ends."""

    changed = Signal()

    def __init__(self, desk: Desk, list_devices: Callable[[], Sequence[T]]) -> None:
        super().__init__(desk)
        self._lister = DeviceLister(list_devices, MainThread(self).post, self.changed.emit)
        self.start, self.stop = self._lister.start, self._lister.stop
        desk.closing.connect(self._lister.close)

    @property
    def devices(self) -> Sequence[T] | None:
        return self._lister.devices
