"""An on-off switch with its name, and a sentence on what it does."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from moondice.ui.widgets.buttons import Action, Pressable
from moondice.ui.widgets.layout import STRETCH, column, row
from moondice.ui.widgets.paint import ink, paint_box
from moondice.ui.widgets.text import Label
from moondice.ui.widgets.theme import Tone


class Switch(Pressable):
    """An on-off switch. A barred one is dimmed, and can still be clicked to learn why."""

    def __init__(self, name: str, on_click: Action, tone: Tone = "ember") -> None:
        super().__init__(on_click)
        self._tone, self.barred = tone, False
        self.setAccessibleName(name)
        self.setCheckable(True)
        self.setFixedSize(44, 28)

    def corner(self) -> float:
        return self.height() / 2

    def paint(self, painter: QPainter) -> None:
        # The margin is for the focus ring, which would not show against a lit switch.
        rect, on = QRectF(self.rect()).adjusted(3, 3, -3, -3), self.isChecked()
        painter.setOpacity(0.4 if self.barred else 1)
        half = rect.height() / 2
        paint_box(painter, rect, self._tone if on else "ground", None if on else "rim", radius=half)
        ink(painter, "ground" if on else "text" if self.hovered else "rim")
        knob = QPointF(rect.right() - half if on else rect.left() + half, rect.center().y())
        painter.drawEllipse(knob, half - 4, half - 4)
        painter.setOpacity(1)


class SwitchRow(QWidget):
    """A switch beside its name, a sentence on what it does, and any note."""

    def __init__(self, name: str, summary: str, on_click: Action, tone: Tone = "ember") -> None:
        super().__init__()
        self.switch = Switch(name, on_click, tone)
        self.switch.setAccessibleDescription(summary)
        self.note = Label("", "small", wrap=True)
        self.note.hide()
        # Callers may add more widgets to this layout.
        self.body = column(
            Label(name, "strong"), Label(summary, "small", "quiet", wrap=True), self.note, gap=2
        )
        layout = row(gap=7)
        layout.addWidget(self.switch, 0, Qt.AlignmentFlag.AlignTop)
        layout.addLayout(column(3, self.body, STRETCH, gap=0), 1)
        self.setLayout(layout)

    def set_state(self, on: bool, barred: bool = False, note: str = "") -> None:
        self.switch.barred = barred
        self.switch.setChecked(on)
        self.switch.update()
        self.note.show_text(note)
