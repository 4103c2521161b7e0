"""The list of pages down the left."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter

from moondice.ui.desk import Desk
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Action, Pressable
from moondice.ui.widgets.layout import STRETCH, Card, column
from moondice.ui.widgets.paint import CENTRE, paint_text
from moondice.ui.widgets.text import Label


class PageButton(Pressable):
    """The button that opens one page."""

    def __init__(self, name: str, on_click: Action) -> None:
        super().__init__(on_click)
        self.setText(name)
        self.setCheckable(True)
        # The buttons shrink in a short window, so that the widgets below them still fit.
        self.setMinimumHeight(28)

    def sizeHint(self) -> QSize:
        return QSize(theme.RAIL_WIDTH, 37)

    def paint(self, painter: QPainter) -> None:
        if self.isChecked() or self.hovered:
            painter.fillRect(self.rect(), theme.colour("card"))
        if self.isChecked():
            painter.fillRect(QRect(0, 0, 3, self.height()), theme.colour("ember"))
        tone: theme.Tone = "text" if self.isChecked() else "quiet"
        paint_text(
            painter, self.rect().adjusted(17, 0, 0, 0), self.text(), theme.font("body"), tone
        )


class Rail(Card):
    """The pages' buttons, above the widgets of the place "rail"."""

    def __init__(self, desk: Desk, pages: Iterable[str]) -> None:
        super().__init__(fill="rail", radius=0)
        self.buttons = {name: PageButton(name, partial(desk.show_page, name)) for name in pages}
        name = Label("Moondice", "name", align=CENTRE)
        layout = column(14, name, 18, *self.buttons.values(), STRETCH, gap=0)
        for widget in desk.parts.widgets_for("rail"):
            layout.addWidget(widget, 0, Qt.AlignmentFlag.AlignHCenter)
        layout.addSpacing(6)
        self.setLayout(layout)
        self.setFixedWidth(theme.RAIL_WIDTH)

    def mark(self, page: str) -> None:
        for name, button in self.buttons.items():
            button.setChecked(name == page)
