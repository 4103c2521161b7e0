"""A QR code, dark on light in either theme, since that is what cameras expect."""

from collections.abc import Sequence
from math import hypot

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

Rows = Sequence[Sequence[bool]]  # True for a dark square; includes the light margin


def paint_qr(painter: QPainter, rect: QRectF, rows: Rows) -> None:
    """Paint the code as large as fits, with a whole number of screen pixels to each square."""
    size, to_pixels = len(rows), painter.deviceTransform()
    scale = hypot(to_pixels.m11(), to_pixels.m12())
    fits = min(rect.width(), rect.height()) * scale / size
    side = size * (int(fits) or fits) / scale
    square = QRectF(0, 0, side, side)
    square.moveCenter(rect.center())
    shades = bytes(0 if dark else 255 for row in rows for dark in row)
    image = QImage(shades, size, size, size, QImage.Format.Format_Grayscale8)
    painter.save()
    painter.setRenderHints(painter.renderHints(), False)  # smoothing would blur the squares
    painter.drawImage(square, image, QRectF(image.rect()), Qt.ImageConversionFlag.AutoColor)
    painter.restore()


class QrCode(QWidget):
    """A QR code of a fixed size."""

    def __init__(self, name: str, side: int) -> None:
        super().__init__()
        self._rows: Rows = ()
        self.setAccessibleName(name)
        self.setFixedSize(side, side)

    def show_rows(self, rows: Rows) -> None:
        self._rows = rows
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._rows:
            with QPainter(self) as painter:
                paint_qr(painter, QRectF(self.rect()), self._rows)
