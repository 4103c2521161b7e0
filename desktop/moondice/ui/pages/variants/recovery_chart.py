"""A chart that compares the healing clock with the harm stack, to help a table choose."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from moondice.rules.variants.stack import EASIER
from moondice.rules.variants.stack.comparison import (
    HARM_LEVELS,
    HEALER_DICE,
    by_the_clock,
    by_the_stack,
)
from moondice.ui.desk import Desk
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.layout import column
from moondice.ui.widgets.paint import paint_box, paint_text, smooth
from moondice.ui.widgets.text import Label

_NAMES, _NUMBER, _LINE, _WIDEST = 128, 40, 19, 640


class Series(NamedTuple):
    """One way of healing, and how many downtime activities it takes."""

    name: str
    activities: list[float]  # for each level of harm
    is_stack: bool = False


class Bars(QWidget):
    """A line of bars for each series, with a bar for each level of harm."""

    def __init__(self) -> None:
        super().__init__()
        self.series: list[Series] = []
        self.setMaximumWidth(_WIDEST)
        self.setFixedHeight(_LINE * (len(HEALER_DICE) + 2) + 4)

    def set_series(self, series: list[Series]) -> None:
        self.series = series
        lines = (f"{s.name}: {', '.join(f'{n:.1f}' for n in s.activities)}" for s in series)
        self.setAccessibleName("; ".join(lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = (self.width() - _NAMES) / len(HARM_LEVELS)
        longest = max((n for one in self.series for n in one.activities), default=1)
        with smooth(self) as painter:
            for index, level in enumerate(HARM_LEVELS):
                head = QRectF(_NAMES + index * pitch, 0, pitch, _LINE)
                paint_text(painter, head, f"Level {level}", theme.font("caps"), "quiet")
            for line, one in enumerate(self.series, 1):
                self._paint_series(painter, one, line * _LINE, pitch, (pitch - _NUMBER) / longest)

    def _paint_series(
        self, painter: QPainter, series: Series, top: float, pitch: float, scale: float
    ) -> None:
        font = theme.font("small")
        tone: theme.Tone = "text" if series.is_stack else "quiet"
        paint_text(painter, QRectF(0, top, _NAMES, _LINE), series.name, font, tone)
        for index, activities in enumerate(series.activities):
            bar = QRectF(_NAMES + index * pitch, top + 5, activities * scale, _LINE - 9)
            paint_box(painter, bar, "ember" if series.is_stack else "rim", radius=2)
            number = f"{activities:.{0 if series.is_stack else 1}f}"
            paint_text(painter, QRectF(bar.right() + 5, top, _NUMBER, _LINE), number, font, tone)


class RecoveryChart(View):
    """Compares how long harm takes to heal by the clock and by the stack."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.bars = Bars()
        caption = "Activities to clear one harm: the clock’s mean, and the stack before any bonus."
        self.setLayout(column(4, Label(caption, "small", wrap=True), self.bars, gap=2))

    def refresh(self) -> None:
        easier = EASIER.id in self.game.table.variants
        clocks = [
            Series(f"Clock, {dice}d healer", [float(by_the_clock(dice, n)) for n in HARM_LEVELS])
            for dice in HEALER_DICE
        ]
        steps: list[float] = [by_the_stack(level, easier) for level in HARM_LEVELS]
        self.bars.set_series([*clocks, Series("Easier stack" if easier else "Stack", steps, True)])
