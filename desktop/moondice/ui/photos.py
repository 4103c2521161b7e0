"""Dice from a photo that is opened, dropped or pasted. Reading happens off the window's thread."""

from concurrent.futures import Future, ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QMimeData, QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from moondice.devices.photos.logo import Logo
from moondice.rules.errors import RuleError
from moondice.ui.dice_feed import Picture

if TYPE_CHECKING:
    from moondice.devices.photos.photo import PhotoReading
    from moondice.devices.photos.reader_bridge import Colours, Snapshot
    from moondice.ui.desk import Desk

_FILTER = "Photos (*.jpg *.jpeg *.png *.webp *.heic *.heif);;All files (*)"


def image_of(snapshot: "Snapshot") -> QImage:
    size = (snapshot.width, snapshot.height, snapshot.width * 3)
    return QImage(snapshot.rgb, *size, QImage.Format.Format_RGB888).copy()


def _read(source: Path | QImage, colours: "Colours | None", logo: Logo | None) -> "PhotoReading":
    from moondice.devices.photos.photo import read_photo

    if isinstance(source, Path):
        return read_photo(source, colours, logo)
    buffer = QBuffer()
    source.save(buffer, "PNG")  # type: ignore[call-overload]  # the stubs want bytes, Qt does not
    return read_photo(bytes(buffer.data().data()), colours, logo)


class Photos(QObject):
    """Reads the newest photo that was given, and hands its dice to the tray."""

    busy_changed = Signal()
    _finished = Signal(object)

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self._desk = desk
        self._worker = ThreadPoolExecutor(1, "photos")
        self._newest: Future[PhotoReading] | None = None
        self._finished.connect(self._take, Qt.ConnectionType.QueuedConnection)
        desk.opened.connect(self._drop)
        desk.closing.connect(self._stop)

    @property
    def busy(self) -> bool:
        return self._newest is not None

    def read(self, source: Path | QImage) -> None:
        from moondice.devices.camera.setup import CameraSetup

        taught = self._desk.prefs.get("camera", CameraSetup).colours
        self._newest = self._worker.submit(_read, source, taught, self._desk.dice.logo.value)
        self._newest.add_done_callback(self._finished.emit)
        self.busy_changed.emit()

    def read_dropped(self, data: QMimeData) -> None:
        paths = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
        if paths:
            self.read(Path(paths[0]))
        elif data.hasImage():
            self.read(QImage(data.imageData()))
        else:
            self._desk.tell("That is not a picture. Copy a photo of dice, or its file.", bad=True)

    def paste(self) -> None:
        self.read_dropped(QGuiApplication.clipboard().mimeData() or QMimeData())

    def pick(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            QApplication.activeWindow(), "A photo of dice", "", _FILTER
        )
        if name:
            self.read(Path(name))

    def read_sample(self) -> None:
        self.read(Path(str(files("moondice_resources") / "photos" / "prowl.jpg")))

    def _take(self, future: "Future[PhotoReading]") -> None:
        if future is self._newest:
            self._drop()
            self._desk.attempt(lambda: self._pass_on(future.result()))

    def _pass_on(self, photo: "PhotoReading") -> None:
        reading = photo.reading
        if not reading.dice:
            raise RuleError("No dice were found in that picture.")
        sure = reading.sure and all(die.sure for die in reading.dice)
        caption = "Photo · sure" if sure else "Photo · unsure"
        self._desk.dice.add(reading, Picture(image_of(photo.picture), reading.dice, caption))

    def _drop(self) -> None:
        self._newest = None
        self.busy_changed.emit()

    def _stop(self) -> None:
        self._newest = None
        self._worker.shutdown(cancel_futures=True)
