"""Rows, columns, cards, and lists of widgets that follow a list of keys."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPaintEvent, QRegion, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import paint_box, smooth
from moondice.ui.widgets.theme import Tone

K = TypeVar("K", bound=Hashable)
W = TypeVar("W", bound=QWidget)
B = TypeVar("B", bound=QBoxLayout)

# In a row or column, STRETCH takes up the spare room, and a number is a space of that size.
STRETCH = None
Piece = QWidget | QLayout | int | None

_LEEWAY = 4


def row(*pieces: Piece, gap: int = theme.GAP, pad: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), pieces, gap, pad)


def column(*pieces: Piece, gap: int = theme.GAP, pad: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), pieces, gap, pad)


def _filled(layout: B, pieces: Iterable[Piece], gap: int, pad: int) -> B:
    layout.setSpacing(gap)
    layout.setContentsMargins(pad, pad, pad, pad)
    for piece in pieces:
        if isinstance(piece, QWidget):
            layout.addWidget(piece)
        elif isinstance(piece, QLayout):
            layout.addLayout(piece)
        elif piece is STRETCH:
            layout.addStretch(1)
        else:
            layout.addSpacing(piece)
    return layout


def boxed(layout: QLayout) -> QWidget:
    """A layout as a widget, so that it can be hidden."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


@contextmanager
def laid_out_once(widgets: Iterable[QWidget | None]) -> Iterator[None]:
    """Suspend these widgets' layouts during the block, then run them once. List inner ones first.

    Left alone, Qt lays out every ancestor for each widget that is shown, squeezing and so
    repainting everything beside it.
    """
    held = [(one, layout) for one in widgets if one and (layout := one.layout()) is not None]
    for _, layout in held:
        layout.setEnabled(False)
    try:
        yield
    finally:
        for widget, layout in held:
            layout.setEnabled(True)
            widget.updateGeometry()
        for _, layout in reversed(held):
            layout.activate()


def hold_size(widget: QWidget) -> None:
    """Fix a widget's size with room to spare, so that a new digit does not lay the page out."""
    hint = widget.sizeHint()
    spare = widget.maximumWidth() - hint.width()
    if not 0 <= spare <= 2 * _LEEWAY or widget.maximumHeight() != hint.height():
        widget.setFixedSize(hint.width() + _LEEWAY, hint.height())


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


class WhenShown(QWidget):
    """Stands in for a widget that is not made until it is first seen."""

    def __init__(self, make: Callable[[], QWidget]) -> None:
        super().__init__()
        self._make = make

    @cached_property
    def content(self) -> QWidget:
        content = self._make()
        self.setLayout(column(content))
        self.updateGeometry()  # or the parent layout would still give this widget no room
        return content

    def showEvent(self, event: QShowEvent) -> None:
        self.content.show()


class Card(QWidget):
    """A rounded surface."""

    def __init__(
        self, layout: QLayout | None = None, fill: Tone | None = "card", radius: int = theme.RADIUS
    ) -> None:
        super().__init__()
        self._fill, self._radius = fill, radius
        self._edge: tuple[Tone | None, bool] = (None, False)
        # With this, Qt does not paint what lies behind the card.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, bool(fill) and not radius)
        if layout is not None:
            self.setLayout(layout)

    def set_edge(self, tone: Tone | None, dashed: bool = False) -> None:
        if (tone, dashed) != self._edge:
            self._edge = (tone, dashed)
            self.update(QRegion(self.rect()) - self._inside())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self._fill or self._edge[0]):
            return
        edge, dashed = self._edge
        with smooth(self) as painter:
            # Most repaints are behind one child, where a plain fill is quicker than curves.
            if self._radius and not self._inside().contains(event.rect()):
                paint_box(
                    painter, self.rect(), self._fill, edge, radius=self._radius, dashed=dashed
                )
            elif self._fill:
                painter.fillRect(event.rect(), theme.colour(self._fill))

    def _inside(self) -> QRect:
        return self.rect().adjusted(4, 4, -4, -4)


def divider(upright: bool = False) -> QWidget:
    line = Card(fill="line", radius=0)
    (line.setFixedWidth if upright else line.setFixedHeight)(1)
    return line


class Cell(NamedTuple):
    """Where a layout puts one item, from the layout's own corner."""

    item: QLayoutItem
    left: int
    top: int
    wide: int
    high: int


class FlowCells(NamedTuple):
    """Where all of a layout's items go at one width, and the height that they take."""

    cells: list[Cell]
    height: int


class Flow(QLayout):
    """A layout that wraps from left to right. With `cell`, equal columns at least that wide."""

    def __init__(self, parent: QWidget | None = None, gap: int = theme.GAP, cell: int = 0) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []
        self._gap, self._cell = gap, cell
        # Cached by width, since Qt asks many times between one change and the next.
        self._arrangements: dict[int, FlowCells] = {}
        self.setContentsMargins(0, 0, 0, 0)

    def set_cell(self, cell: int) -> None:
        self._cell = cell
        self.invalidate()

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self._arrangements = {}

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._arrangements = {}
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def invalidate(self) -> None:
        self._arrangements = {}
        super().invalidate()

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Horizontal

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._arrangement(width).height

    def sizeHint(self) -> QSize:
        hints = [item.sizeHint() for item in self._items if not item.isEmpty()]
        width = sum((self._cell or hint.width()) + self._gap for hint in hints) - self._gap
        return QSize(max(0, width), max((hint.height() for hint in hints), default=0))

    def minimumSize(self) -> QSize:
        return QSize(0, 0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        x, y = rect.x(), rect.y()
        for item, left, top, wide, high in self._arrangement(rect.width()).cells:
            item.setGeometry(QRect(x + left, y + top, wide, high))

    def _arrangement(self, width: int) -> FlowCells:
        if width not in self._arrangements:
            self._arrangements[width] = self._arrange(width)
        return self._arrangements[width]

    def _arrange(self, width: int) -> FlowCells:
        cells, top = [], 0
        for line in self._lines(width):
            tallest = max(one.high for one in line)
            for one in line:
                high = tallest if self._cell else one.high
                cells.append(one._replace(top=top + (tallest - high) // 2, high=high))
            top += tallest + self._gap
        return FlowCells(cells, max(0, top - self._gap))

    def _lines(self, width: int) -> list[list[Cell]]:
        columns = max(1, (width + self._gap) // max(1, self._cell + self._gap))
        cell = (width + self._gap) // columns - self._gap
        lines: list[list[Cell]] = []
        left = 0
        for item in self._items:
            if item.isEmpty():
                continue
            hint = item.sizeHint()
            wide = cell if self._cell else min(hint.width(), width)
            if not lines or (left and left + wide > width):
                lines.append([])
                left = 0
            high = item.heightForWidth(wide) if item.hasHeightForWidth() else hint.height()
            lines[-1].append(Cell(item, left, 0, wide, high))
            left += wide + self._gap
        return lines


class Keyed(Generic[K, W]):
    """Keeps a layout of its own filled with one widget for each key.

    Widgets whose keys remain are kept, and so are their focus and half-typed text.
    With `reuse`, for keys that keep coming back, the others are only hidden.
    """

    def __init__(self, layout: QLayout, make: Callable[[K], W], *, reuse: bool = False) -> None:
        self.layout, self._make, self._reuse = layout, make, reuse
        self._spare: dict[K, W] = {}
        self.widgets: dict[K, W] = {}

    def __getitem__(self, key: K) -> W:
        return self.widgets[key]

    def show(self, keys: Iterable[K]) -> dict[K, W]:
        wanted, old = list(dict.fromkeys(keys)), self.widgets
        if wanted == list(old):
            return old
        back = {key: self._spare.pop(key) for key in wanted if key in self._spare}
        made = old | back
        self.widgets = {key: made[key] if key in made else self._make(key) for key in wanted}
        # Most lists change only at their ends, so what comes before the first change stays put.
        changes = (n for n, (was, now) in enumerate(zip(old, wanted, strict=False)) if was != now)
        first = next(changes, min(len(old), len(wanted)))
        for key, widget in list(old.items())[first:]:
            self.layout.removeWidget(widget)
            if key not in self.widgets:
                widget.hide()
                if self._reuse:
                    self._spare[key] = widget
                else:
                    widget.deleteLater()
        for widget in list(self.widgets.values())[first:]:
            self.layout.addWidget(widget)
        for widget in back.values():
            widget.show()
        return self.widgets
