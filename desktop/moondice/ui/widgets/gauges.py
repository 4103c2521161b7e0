"""Tracks, dots and clocks that are set by clicking them."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider

from moondice.ui.widgets.buttons import paint_focus
from moondice.ui.widgets.focus import letter_of, note_focus, was_clicked
from moondice.ui.widgets.paint import (
    MOST_BOXES,
    box_pitch,
    paint_clock,
    paint_dots,
    paint_track,
    smooth,
)
from moondice.ui.widgets.text import Policy
from moondice.ui.widgets.theme import Tone

_MOST_IN_QT = 2**31 - 1
_NUMBER_ROOM = 6  # the width, in boxes, of a track that is written as a number
_STEPS = {
    Qt.Key.Key_Plus: 1,
    Qt.Key.Key_Equal: 1,
    Qt.Key.Key_Space: 1,
    Qt.Key.Key_Up: 1,
    Qt.Key.Key_Minus: -1,
    Qt.Key.Key_Down: -1,
}


class Gauge(QAbstractSlider):
    """Segments that fill. A click fills up to one; a click on the last filled one clears it.

    It is a slider so that a screen reader can read its value and range, and set it.
    """

    def __init__(self, name: str, on_set: Callable[[int], object] | None, tone: Tone) -> None:
        super().__init__()
        self.name, self.on_set, self.tone = name, on_set, tone
        self.filled = self.segments = 0
        self._showing = False
        self.setSizePolicy(Policy.Maximum, Policy.Fixed)
        if on_set:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def set_value(self, filled: int, segments: int) -> None:
        self.setAccessibleName(f"{self.name}: {self.describe(filled, segments)}")
        if segments != self.segments:
            self.updateGeometry()
        if (filled, segments) != (self.filled, self.segments):
            self.filled, self.segments = filled, segments
            self._show_value()

    @property
    def _drawn(self) -> int:
        """How many segments there are to click. Too long a track is written as a number."""
        return self.segments if self.segments <= MOST_BOXES else 0

    def limits(self) -> tuple[int, int]:
        return 0, max(self.filled, self.segments)

    def describe(self, filled: int, segments: int) -> str:
        return f"{filled} of {segments}"

    def segment_at(self, point: QPointF) -> int:
        """The index of the segment under `point`, counted from 0."""
        raise NotImplementedError

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth(self) as painter:
            self.paint(painter)
            paint_focus(painter, self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.on_set and self._drawn:
            touched = max(1, min(self.segments, self.segment_at(event.position()) + 1))
            self.on_set(touched - (touched == self.filled))
        else:
            super().mousePressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        note_focus(self, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = next((step for key, step in _STEPS.items() if key == event.key()), 0)
        if not (step and self.on_set) or (was_clicked(self) and letter_of(event)):
            event.ignore()
        elif self.minimum() <= self.filled + step <= self.maximum():
            self.on_set(self.filled + step)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the page

    def sliderChange(self, change: QAbstractSlider.SliderChange) -> None:
        """Pass a screen reader's value to `on_set`, and keep the old one until `set_value`."""
        if not self._showing and (wanted := self.value()) != self.filled:
            self._show_value()
            if self.on_set:
                self.on_set(wanted)

    def _show_value(self) -> None:
        self._showing = True
        low, high = self.limits()
        self.setRange(low, min(high, _MOST_IN_QT))
        self.setValue(min(self.filled, _MOST_IN_QT))
        self._showing = False
        self.update()


class Track(Gauge):
    """Slanted boxes: stress, heat, xp."""

    def __init__(
        self,
        name: str,
        on_set: Callable[[int], object] | None = None,
        *,
        height: int = 20,
        tone: Tone = "ember",
    ) -> None:
        super().__init__(name, on_set, tone)
        self._height = height

    def set_height(self, height: int) -> None:
        self._height = height
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(round(self._height * (0.88 * self._room() + 0.2)), self._height + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(6 * self._room(), self._height + 2)

    def segment_at(self, point: QPointF) -> int:
        return int((point.x() - self._height * 0.04) / box_pitch(self._area(), self.segments))

    def paint(self, painter: QPainter) -> None:
        paint_track(painter, self._area(), self.segments, self.filled, self.tone)

    def _room(self) -> int:
        return min(self.segments, self._drawn or _NUMBER_ROOM)

    def _area(self) -> QRectF:
        return QRectF(0, 1, self.width(), self._height)


class Dots(Gauge):
    """A row of dots, as for a rating."""

    def __init__(
        self,
        name: str,
        on_set: Callable[[int], object] | None = None,
        *,
        pitch: int = 17,
        tone: Tone = "text",
    ) -> None:
        super().__init__(name, on_set, tone)
        self._pitch = pitch
        self.setSizePolicy(Policy.Fixed, Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(self._pitch * self.segments, self._pitch + 3)

    def segment_at(self, point: QPointF) -> int:
        return int(point.x() / self._pitch)

    def paint(self, painter: QPainter) -> None:
        paint_dots(painter, self.rect(), self.segments, self.filled, self.tone)


class ClockFace(Gauge):
    """A circle of wedges, which fill clockwise from the top."""

    def __init__(
        self,
        name: str,
        on_set: Callable[[int], object] | None = None,
        *,
        side: int = 88,
        tone: Tone = "ember",
    ) -> None:
        super().__init__(name, on_set, tone)
        self.setFixedSize(side, side)

    def segment_at(self, point: QPointF) -> int:
        away = point - QRectF(self.rect()).center()
        return int(math.atan2(away.x(), -away.y()) % math.tau / math.tau * self.segments)

    def paint(self, painter: QPainter) -> None:
        paint_clock(painter, self.rect(), self.segments, self.filled, self.tone)
