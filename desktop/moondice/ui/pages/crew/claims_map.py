"""The claims map, with a button for each claim."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from moondice.rules.core.crew.claims import Chart, Square
from moondice.ui.widgets.buttons import Action, Pressable
from moondice.ui.widgets.claims import paint_paths, paint_square, rows_high, square_rect
from moondice.ui.widgets.paint import (
    smooth,
)
from moondice.ui.widgets.text import Policy, set_tip

_ROW_HEIGHT = 108


class SquareButton(Pressable):
    """One claim on the map."""

    def __init__(self, parent: QWidget, square: Square, on_click: Action) -> None:
        super().__init__(on_click)
        self.square = square
        self.setParent(parent)

    def paint(self, painter: QPainter) -> None:
        paint_square(painter, QRectF(self.rect()), self.square, self.hovered)


class ClaimsMap(QWidget):
    """The claims and the paths between them. A click reports the square's number."""

    def __init__(self, on_click: Callable[[int], object]) -> None:
        super().__init__()
        self._on_click, self._chart = on_click, Chart((), ())
        self.buttons: dict[int, SquareButton] = {}
        self.setAccessibleName("Claims map")
        self.setSizePolicy(Policy.Ignored, Policy.Fixed)

    def show_chart(self, chart: Chart) -> None:
        if chart == self._chart:
            return
        self._chart, shown = chart, {square.number: square for square in chart.squares}
        for number, square in shown.items():
            if number not in self.buttons:
                self.buttons[number] = SquareButton(self, square, partial(self._on_click, number))
            button = self.buttons[number]
            button.square = square
            state = "held" if square.held else "in reach" if square.in_reach else "out of reach"
            button.setAccessibleName(f"{square.name}: {state}")
            button.setAccessibleDescription(square.note)
            set_tip(button, f"{square.name}: {state}\n{square.note}".strip())
        for number, button in self.buttons.items():
            button.setVisible(number in shown)
        self.updateGeometry()
        self._arrange()

    def sizeHint(self) -> QSize:
        return QSize(600, _ROW_HEIGHT * rows_high(self._chart))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth(self) as painter:
            paint_paths(painter, self.rect(), self._chart)

    def _arrange(self) -> None:
        for square in self._chart.squares:
            rect = square_rect(self._chart, self.rect(), square.number)
            self.buttons[square.number].setGeometry(rect.toRect())
        self.update()
