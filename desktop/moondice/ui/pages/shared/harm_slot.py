"""One slot for harm, on the usual sheet or in a variant's stack."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Action, Pressable
from moondice.ui.widgets.paint import paint_box, paint_text
from moondice.ui.widgets.text import Policy


class HarmSlot(Pressable):
    """Shows the harm that is written in a slot, or offers to write some."""

    def __init__(self, on_click: Action) -> None:
        super().__init__(on_click)
        self.words = ""
        self.setSizePolicy(Policy.Ignored, Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(90, 26)

    def paint(self, painter: QPainter) -> None:
        fill: theme.Tone = "chosen" if self.words else "raised" if self.hovered else "ground"
        paint_box(painter, self.rect(), fill, "line" if self.hovered else None, radius=5)
        inside = QRectF(self.rect()).adjusted(7, 0, -5, 0)
        if self.words:
            paint_text(painter, inside, self.words, theme.font("body", 15))
        elif self.hovered or self.hasFocus():
            paint_text(painter, inside, "Write harm…", theme.font("body", 15), "quiet")
