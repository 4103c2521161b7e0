"""The pieces of a guided set-up: numbered steps, and the dice of its test throw."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from moondice.devices.reading import ReadDie
from moondice.rules.dice import Die, write_dice
from moondice.ui import theme
from moondice.ui.widgets.layout import STRETCH, Piece, boxed, column, row
from moondice.ui.widgets.paint import CENTRE, ink, paint_die, paint_text, smooth
from moondice.ui.widgets.text import Label, Policy

_BADGE, _DIE = 24, 40


class Step(QWidget):
    """Its number becomes a tick once it is done."""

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
        self.setAccessibleName(f"Step {self._number}{', done' * done}: {self._title.text()}")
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


class DiceStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.dice: list[Die] = []
        self._unsure: list[bool] = []
        self.setFixedHeight(_DIE)
        self.setSizePolicy(Policy.Expanding, Policy.Fixed)

    def show_dice(self, dice: Sequence[ReadDie]) -> None:
        self.dice = [Die(value=die.value, kind=die.kind or "ordinary") for die in dice]
        self._unsure = [not die.sure for die in dice]
        self.setAccessibleName(write_dice(self.dice))
        self.setVisible(bool(dice))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(_DIE, self.width() / max(1, len(self.dice)))
        with smooth(self) as painter:
            for place, die in enumerate(self.dice):
                ring: theme.Tone | None = "partial" if self._unsure[place] else None
                paint_die(painter, QRectF(place * side, 0, side, side), die, ring)


def captioned(title: Label, widget: QWidget) -> QWidget:
    """A setting with its small heading to the left."""
    title.setFixedSize(72, theme.CHIP_HEIGHT)
    line = row(gap=2)
    line.addWidget(title, 0, Qt.AlignmentFlag.AlignTop)
    line.addWidget(widget, 1)
    return boxed(line)
