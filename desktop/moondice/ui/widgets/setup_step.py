"""A numbered step of a guided set-up."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from moondice.ui.widgets import theme
from moondice.ui.widgets.layout import STRETCH, Piece, boxed, column, row
from moondice.ui.widgets.paint import CENTRE, ink, paint_text, smooth
from moondice.ui.widgets.text import Label

_BADGE = 24


class SetupStep(QWidget):
    """A numbered title over its controls. The number becomes a tick once the step is done."""

    def __init__(self, number: int, title: str, *pieces: Piece) -> None:
        super().__init__()
        self.done, self._number = False, number
        self._title = Label(title, "lead")
        self._title.setFixedHeight(_BADGE)
        self._body = boxed(column(*pieces))
        self.setLayout(row(_BADGE + 10, column(self._title, self._body, STRETCH, gap=7)))

    def show_progress(self, reached: bool, done: bool) -> None:
        """A step that is not yet reached shows only its title."""
        self.done = done
        self._title.set_text(self._title.text(), "text" if reached else "quiet")
        self._body.setVisible(reached)
        self.setAccessibleName(
            f"Step {self._number}{', done' if done else ''}: {self._title.text()}"
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        badge = QRectF(1, 1, _BADGE - 2, _BADGE - 2)
        with smooth(self) as painter:
            ink(painter, "success" if self.done else None, None if self.done else "rim")
            painter.drawEllipse(badge)
            if self.done:
                ink(painter, None, "ground", 2)
                painter.drawPolyline([QPointF(7, 12.5), QPointF(10.5, 16), QPointF(17, 8.5)])
            else:
                paint_text(painter, badge, str(self._number), theme.font("small"), "quiet", CENTRE)
