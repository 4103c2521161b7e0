"""Small named values for a crowded line."""

from collections.abc import Callable, Iterable
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QKeyEvent, QPainter

from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import MenuItem, Pressable, pop_menu
from moondice.ui.widgets.focus import was_clicked
from moondice.ui.widgets.paint import MOST_BOXES, RIGHT, paint_box, paint_text, text_width
from moondice.ui.widgets.text import Policy
from moondice.ui.widgets.theme import Tone

_REACH = 8
_BOX = 10


class Tag(Pressable):
    """A name with a value, or with a box to mark. Given a menu, a click opens it."""

    def __init__(self, name: str, menu: Callable[[], Iterable[MenuItem]] | None = None) -> None:
        super().__init__((lambda: pop_menu(self, menu())) if menu else None)
        self._name, self._text = name, ""
        self._tone: Tone = "text"
        self.setAccessibleName(name)
        self.setSizePolicy(Policy.Maximum, Policy.Fixed)

    def text(self) -> str:
        return self._text

    def set_text(self, text: str, tone: Tone = "text") -> None:
        if (text, tone) != (self._text, self._tone):
            self._text, self._tone = text, tone
            self.setAccessibleName(f"{self._name}: {text}")
            self.updateGeometry()
            self.update()

    def set_marked(self, marked: bool) -> None:
        self.setCheckable(True)
        self.setChecked(marked)

    def sizeHint(self) -> QSize:
        return QSize(
            ceil(text_width(self._name, theme.font("caps")) + self._value_width() + 13), 22
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(ceil(self._value_width()) + 24, 22)

    def paint(self, painter: QPainter) -> None:
        paint_box(painter, self.rect(), "raised" if self.hovered else None, radius=5)
        inside = QRectF(self.rect()).adjusted(4, 0, -4, 0)
        name = inside.adjusted(0, 1, -self._value_width() - 2, 1)
        paint_text(painter, name, self._name, theme.font("caps"), "quiet")
        paint_text(painter, inside, self._text, theme.font("body"), self._tone, RIGHT)
        if self.isCheckable():
            box = QRectF(inside.right() - _BOX, inside.center().y() - _BOX / 2, _BOX, _BOX)
            marked = self.isChecked()
            paint_box(
                painter, box, "ember" if marked else None, None if marked else "rim", radius=2
            )

    def _value_width(self) -> float:
        return text_width(self._text, theme.font("body")) if self._text else _BOX


class NamedNumber(Tag):
    """A named number. A click lists the numbers near it; the − and + keys step through them."""

    def __init__(self, name: str, on_set: Callable[[int], object]) -> None:
        super().__init__(name, self._values)
        self._on_set = on_set
        self.value = 0
        self._high: int | None = None

    def set_value(self, value: int, high: int | None = None, text: str = "") -> None:
        self.value, self._high = value, high
        self.set_text(text or str(value))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {"-": -1, "+": 1, "=": 1}.get(event.text(), 0)
        if step and not was_clicked(self) and self.value + step in self._range():
            self._on_set(self.value + step)
        else:
            super().keyPressEvent(event)

    def _range(self) -> range:
        if self._high is not None and self._high <= MOST_BOXES:
            return range(self._high + 1)
        return range(max(0, self.value - _REACH), self.value + _REACH + 1)

    def _values(self) -> list[MenuItem]:
        return [
            (f"{self._name} {one}", None if one == self.value else partial(self._on_set, one))
            for one in self._range()
        ]
