"""A box that is ticked once something is done."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from moondice.ui.widgets import paint


def paint_tick(painter: QPainter, box: QRectF, done: bool) -> None:
    unit = box.width() / 18
    if not done:
        paint.paint_box(painter, box, None, "rim", radius=4 * unit, width=unit)
        return
    paint.paint_box(painter, box, "ember", radius=4 * unit)
    paint.ink(painter, None, "ground", 2.2 * unit)
    stroke = [(4, 9.5), (7.5, 13), (14, 5)]
    painter.drawPolyline([box.topLeft() + QPointF(x, y) * unit for x, y in stroke])


class Tick(QWidget):
    """A tick box that only shows: it cannot be clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.done = False
        self.setFixedSize(18, 18)

    def set_done(self, done: bool) -> None:
        self.setAccessibleName("Done" if done else "To do")
        if done != self.done:
            self.done = done
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with paint.smooth(self) as painter:
            paint_tick(painter, QRectF(self.rect()), self.done)
