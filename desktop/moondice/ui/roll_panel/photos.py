"""Opening, dropping and pasting a picture, which may be a photo of dice."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage

from moondice.host.photos import PhotoSource
from moondice.rules.errors import RuleError
from moondice.ui.desk import Desk
from moondice.ui.widgets.file_dialogs import ask_for_file

PICTURE_SUFFIXES = {
    ".jpg",
    ".jpeg",
    ".png",
    ".webp",
    ".heic",
    ".heif",
    ".gif",
    ".bmp",
    ".tif",
    ".tiff",
}
PICTURE_FILES = f"Pictures (*{' *'.join(sorted(PICTURE_SUFFIXES))})"


def pictures_in(data: QMimeData) -> list[PhotoSource]:
    if paths := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
        return [Path(path) for path in paths]
    if data.hasImage():
        return [partial(_as_png, QImage(data.imageData()))]
    raise RuleError("That is not a picture. Copy the picture itself, or its file.")


def on_clipboard() -> QMimeData:
    return QGuiApplication.clipboard().mimeData() or QMimeData()


def read_dropped(desk: Desk, data: QMimeData) -> None:
    """Take a dropped picture as a photo of dice if a roll is open, and otherwise as a handout."""
    desk.attempt(lambda: desk.host.handouts.take(pictures_in(data)))


def paste_picture(desk: Desk) -> None:
    data = on_clipboard()
    # A spreadsheet copies a picture of its cells as well as their text.
    if "\t" in data.text() and not data.hasUrls():
        desk.host.importing.offer_text(data.text())
    else:
        read_dropped(desk, data)


def paste_photo(desk: Desk) -> None:
    desk.attempt(lambda: desk.photos.read(pictures_in(on_clipboard())[0]))


def pick_photo(desk: Desk) -> None:
    if path := ask_for_file("A photo of dice", PICTURE_FILES):
        desk.photos.read(path)


def _as_png(image: QImage) -> bytes:
    from PySide6.QtCore import QBuffer

    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stubs wrongly ask for bytes
    return bytes(buffer.data().data())
