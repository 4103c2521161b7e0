"""A row of the Factions page's list, which opens to show a faction's or person's details."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QWidget

from moondice.rules.core.crew.factions import STATUSES
from moondice.rules.frozen import Id
from moondice.rules.model.clock import Clock
from moondice.rules.words import signed
from moondice.ui.desk import Desk
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Action, Pressable
from moondice.ui.widgets.gauges import Gauge
from moondice.ui.widgets.layout import Card, Piece, column, row
from moondice.ui.widgets.paint import ink, paint_box, paint_clock, paint_text, text_width
from moondice.ui.widgets.text import Policy

_PITCH, _CLOCK = 16, 24
_HEADLINE_HEIGHT, _PAD = 34, 2
ROW_HEIGHT = _HEADLINE_HEIGHT + 2 * _PAD  # of a closed row
SCALE_WIDTH = _PITCH * len(STATUSES)


class StatusScale(Gauge):
    """A faction's status, from −3 to +3, as bars that fill outward from the middle."""

    def __init__(self, on_set: Callable[[int], object]) -> None:
        super().__init__("Status", on_set, "ember")
        self.setFixedSize(SCALE_WIDTH, 24)

    def set_status(self, status: int) -> None:
        self.set_value(status, len(STATUSES))

    def limits(self) -> tuple[int, int]:
        return min(STATUSES), max(STATUSES)

    def describe(self, filled: int, segments: int) -> str:
        return signed(filled)

    def segment_at(self, point: QPointF) -> int:
        return max(0, min(len(STATUSES) - 1, int(point.x() / _PITCH)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.on_set:
            self.on_set(STATUSES[self.segment_at(event.position())])

    def paint(self, painter: QPainter) -> None:
        for index, status in enumerate(STATUSES):
            lit = 0 < status <= self.filled or self.filled <= status < 0
            ink(
                painter,
                ("success" if status > 0 else "ember") if lit else "empty" if status else "rim",
            )
            high = 6 + 4 * abs(status)
            painter.drawRoundedRect(
                QRectF(index * _PITCH + 2, 12 - high / 2, _PITCH - 4, high), 2, 2
            )


class Headline(Pressable):
    """The clickable part of a row: a name, a short description, and up to four small clocks."""

    def __init__(self, on_click: Action) -> None:
        super().__init__(on_click)
        self.name = self.aside = ""
        self.clocks: Sequence[Clock] = ()
        self.setSizePolicy(Policy.Ignored, Policy.Fixed)

    def show_line(self, name: str, aside: str = "", clocks: Sequence[Clock] = ()) -> None:
        self.name, self.aside, self.clocks = name, aside, clocks[:4]
        self.setAccessibleName(name)
        self.setAccessibleDescription(aside)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, _HEADLINE_HEIGHT)

    def paint(self, painter: QPainter) -> None:
        paint_box(painter, self.rect(), "raised" if self.hovered else None, radius=6)
        words = QRectF(self.rect()).adjusted(8, 0, -6 - len(self.clocks) * (_CLOCK + 3), 0)
        paint_text(painter, words, self.name, theme.font("name"))
        for index, clock in enumerate(self.clocks):
            face = QRectF(words.right() + 3 + index * (_CLOCK + 3), 5, _CLOCK, _CLOCK)
            paint_clock(painter, face, clock.size, clock.filled, clock.colour)
        words.setLeft(words.left() + text_width(self.name, theme.font("name")) + 10)
        if words.width() > 30:
            paint_text(painter, words.translated(0, 1), self.aside, theme.font("small"), "quiet")


class ListRow(View):
    """One faction's or person's line. Its details are made only while it is open."""

    def __init__(self, desk: Desk, id: Id, on_click: Callable[[Id], object]) -> None:
        super().__init__(desk, id)
        self.headline = Headline(lambda: on_click(id))
        self.details: QWidget | None = None

    def lay_out(self, *cells: Piece) -> None:
        line = row(*cells, 4, gap=6, pad=_PAD)
        line.insertWidget(0, self.headline, 1)
        self._card = Card(line)
        self._layout = column(self._card, gap=6)
        self.setLayout(self._layout)

    def make_details(self) -> QWidget:
        raise NotImplementedError

    def set_open(self, is_open: bool) -> None:
        self._card.set_edge("ember" if is_open else None)
        if is_open and self.details is None:
            self.details = self.make_details()
            self._layout.addWidget(self.details)
        elif self.details and not is_open:
            self.details.hide()
            self.details.deleteLater()
            self.details = None
