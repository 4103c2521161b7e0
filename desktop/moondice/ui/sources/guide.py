"""What the camera’s and the tower’s set-ups share."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from moondice.devices.tray.reading import ReadDie
from moondice.rules.dice import Die, write_dice
from moondice.ui.roll_panel.picture import paint_unread_die
from moondice.ui.widgets import theme
from moondice.ui.widgets.layout import boxed, row
from moondice.ui.widgets.paint import paint_die, smooth
from moondice.ui.widgets.text import Label, Policy

_DIE = 40


class DiceStrip(QWidget):
    """The dice of a test throw. Unsure ones are ringed."""

    def __init__(self) -> None:
        super().__init__()
        self.dice: list[Die] = []
        self._read: Sequence[ReadDie] = ()
        self.setFixedHeight(_DIE)
        self.setSizePolicy(Policy.Preferred, Policy.Fixed)

    def show_dice(self, dice: Sequence[ReadDie]) -> None:
        self.dice = [Die(value=die.value, kind=die.kind or "ordinary") for die in dice]
        self._read = dice
        self.setAccessibleName(write_dice(self.dice))
        self.setVisible(bool(dice))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(_DIE * len(self.dice), _DIE)

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(_DIE, self.width() / max(1, len(self.dice)))
        with smooth(self) as painter:
            for place, (die, read) in enumerate(zip(self.dice, self._read, strict=True)):
                square = QRectF(place * side, 0, side, side)
                if read.readable:
                    paint_die(painter, square, die, None if read.sure else "partial")
                else:
                    paint_unread_die(painter, square, "partial")


def captioned(title: Label, widget: QWidget) -> QWidget:
    """A setting with its small heading to the left."""
    title.setFixedSize(72, theme.CHIP_HEIGHT)
    line = row(gap=2)
    line.addWidget(title, 0, Qt.AlignmentFlag.AlignTop)
    line.addWidget(widget, 1)
    return boxed(line)
