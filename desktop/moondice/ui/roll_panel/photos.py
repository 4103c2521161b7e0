"""Opening, dropping and pasting a photo of dice."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from moondice.ui.desk import Desk

_FILTER = "Photos (*.jpg *.jpeg *.png *.webp *.heic *.heif);;All files (*)"


def read_dropped(desk: Desk, data: QMimeData) -> None:
    paths = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
    if paths:
        desk.photos.read(Path(paths[0]))
    elif data.hasImage():
        desk.photos.read(partial(_as_png, QImage(data.imageData())))
    else:
        desk.tell("That is not a picture. Copy a photo of dice, or its file.", bad=True)


def paste_photo(desk: Desk) -> None:
    read_dropped(desk, QGuiApplication.clipboard().mimeData() or QMimeData())


def pick_photo(desk: Desk) -> None:
    window = QApplication.activeWindow()
    if name := QFileDialog.getOpenFileName(window, "A photo of dice", "", _FILTER)[0]:
        desk.photos.read(Path(name))


def _as_png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stubs want bytes, Qt does not
    return bytes(buffer.data().data())
