"""A device's state, in the status bar."""

from math import ceil
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter

from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Action, Pressable
from moondice.ui.widgets.paint import ink, paint_box, paint_text, text_width
from moondice.ui.widgets.text import Policy
from moondice.ui.widgets.theme import Tone

State = Literal["off", "waiting", "on", "trouble"]

_TONES: dict[State, Tone] = {
    "off": "rim",
    "waiting": "partial",
    "on": "success",
    "trouble": "failure",
}


class Lamp(Pressable):
    """A device's light and its state in words. The light is filled only when all is well."""

    def __init__(self, on_click: Action | None = None) -> None:
        super().__init__(on_click)
        self._text = ""
        self.state: State = "off"
        self._urgent = False
        self.setSizePolicy(Policy.Maximum, Policy.Fixed)

    def text(self) -> str:
        return self._text

    def set_state(self, text: str, state: State) -> None:
        if (text, state) != (self._text, self.state):
            self._text, self.state = text, state
            self.setAccessibleName(text)
            self.updateGeometry()
            self.update()

    def set_urgent(self, urgent: bool) -> None:
        if urgent != self._urgent:
            self._urgent = urgent
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(ceil(text_width(self._text, theme.font("small"))) + 22, 22)

    def paint(self, painter: QPainter) -> None:
        paint_box(painter, self.rect(), "raised" if self.hovered else None, radius=5)
        tone = _TONES[self.state]
        ink(painter, tone if self.state == "on" else None, tone, 1.4)
        painter.drawEllipse(QPointF(9, self.height() / 2), 3, 3)
        words = QRectF(self.rect()).adjusted(17, 0, -3, 0)
        paint_text(
            painter,
            words,
            self._text,
            theme.font("small"),
            "failure" if self.state == "trouble" else "partial" if self._urgent else "quiet",
        )
