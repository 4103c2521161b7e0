"""A picture that the GM can zoom, pan and stick pins in."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from moondice.rules.core.table import handouts
from moondice.rules.frozen import Id
from moondice.rules.model.handout import Framing
from moondice.rules.views.handout import SeenHandout
from moondice.ui.desk import Desk
from moondice.ui.second_screen.handout import paint_picture, picture_area, pin_point
from moondice.ui.widgets.buttons import MenuItem, paint_focus, pop_menu
from moondice.ui.widgets.paint import smooth

ZOOM_STEP = 1.25
_PIN_LETTERS, _REACH, _LEAST_DRAG = 15, 16, 5
_SETTLE_MS = 250
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class MapView(QWidget):
    """A picture with pins. A drag or zoom shows at once, and is saved as one move when it ends."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._id = desk, ""
        self.seen = self._stored = SeenHandout()
        self._pressed: QPointF | None = None
        self._pressed_frame = self.seen.frame
        self._held: int | None = None  # the pin that was pressed
        self._dragged = False
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self.settle)
        desk.opened.connect(self._forget)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(120)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName("The picture. The arrow keys pan it.")

    @property
    def area(self) -> QRectF:
        return picture_area(QRectF(self.rect()), self.seen)

    def show_picture(self, id: Id, seen: SeenHandout) -> None:
        """Show the stored picture. If it has not changed, do nothing, so that a drag carries on."""
        if (id, seen) != (self._id, self._stored):
            known = self.seen.data if seen.picture == self.seen.picture else b""
            data = known or self._desk.campaign.picture(seen.picture) or b""
            self._forget()
            self._id, self._stored = id, replace(seen, data=data)
            self._draw(self._stored)

    def zoom(self, times: float) -> None:
        frame = self.seen.frame
        self._frame_soon(Framing.near(frame.x, frame.y, frame.zoom * times))

    def show_all(self) -> None:
        self._frame_soon(Framing())

    def settle(self) -> None:
        """Submit any zoom or pan that is on screen but not yet saved."""
        self._settling.stop()
        handout = self._desk.game.campaign.handouts.get(self._id)
        still_there = handout and handout.picture == self.seen.picture
        if still_there and self.seen.frame != self._stored.frame:
            self._submit(partial(self._desk.do, handouts.frame_picture, self._id, self.seen.frame))

    def ask_for_pin(self, at: QPointF | None = None) -> None:
        """Ask for a new pin's name. The pin goes at `at`, or else in the middle of the view."""
        id, (x, y) = self._id, self._picture_fractions(self.area.center() if at is None else at)
        self.settle()
        self._desk.ask_words(
            "The pin’s name. It is hidden until you show it",
            lambda name: self._desk.do(handouts.add_pin, id, name, x, y),
        )

    def pin_menu(self, place: int) -> list[MenuItem]:
        desk, id, pin = self._desk, self._id, self.seen.pins[place]
        show = partial(desk.do, handouts.show_pin, id, place, not pin.shown)
        rename = desk.doing(handouts.rename_pin, id, place)
        return [
            ("Hide it from the players" if pin.shown else "Show it to the players", show),
            ("Rename it…", partial(desk.ask_words, f"A new name for {pin.name}", rename)),
            ("Remove it", partial(desk.do, handouts.remove_pin, id, place)),
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth(self) as painter:
            paint_picture(painter, QRectF(self.rect()), self.seen, _PIN_LETTERS)
            paint_focus(painter, self)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Zoom, keeping the same spot of the picture under the pointer."""
        frame, (x, y) = self.seen.frame, self._picture_fractions(event.position())
        zoom = Framing.near(x, y, frame.zoom * ZOOM_STEP ** (event.angleDelta().y() / 120)).zoom
        closer = frame.zoom / zoom
        self._frame_soon(Framing.near(x + (frame.x - x) * closer, y + (frame.y - y) * closer, zoom))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if way := _ARROWS.get(Qt.Key(event.key())):
            frame, step = self.seen.frame, 0.1 / self.seen.frame.zoom
            self._frame_soon(
                Framing.near(frame.x + way[0] * step, frame.y + way[1] * step, frame.zoom)
            )
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.settle()
        self._pressed, self._pressed_frame = event.position(), self.seen.frame
        self._held, self._dragged = self._pin_at(event.position()), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        by, frame, area = event.position() - self._pressed, self._pressed_frame, self.area
        self._dragged = self._dragged or by.manhattanLength() >= _LEAST_DRAG
        if self._dragged and self._held is None:
            x, y = by.x() / area.width() / frame.zoom, by.y() / area.height() / frame.zoom
            self._draw(replace(self.seen, frame=Framing.near(frame.x - x, frame.y - y, frame.zoom)))
        elif self._dragged and self._held is not None:
            pins, (x, y) = list(self.seen.pins), self._picture_fractions(event.position())
            pins[self._held] = pins[self._held].but(x=x, y=y)
            self._draw(replace(self.seen, pins=tuple(pins)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        place, self._held, self._pressed = self._held, None, None
        if place is None:
            self.settle()
        elif self._dragged:
            pin = self.seen.pins[place]
            self._submit(partial(self._desk.do, handouts.move_pin, self._id, place, pin.x, pin.y))
        else:
            pop_menu(self, self.pin_menu(place), event.globalPosition().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.area.contains(event.position()) and self._pin_at(event.position()) is None:
            self.ask_for_pin(event.position())

    def hideEvent(self, event: QHideEvent) -> None:
        self.settle()

    def _submit(self, do: Callable[[], bool]) -> None:
        if not do():
            self._draw(self._stored)

    def _frame_soon(self, frame: Framing) -> None:
        self._draw(replace(self.seen, frame=frame))
        self._settling.start()

    def _draw(self, seen: SeenHandout) -> None:
        self.seen = seen
        self.update()

    def _forget(self) -> None:
        self._settling.stop()
        self._id, self._pressed, self._held = "", None, None

    def _picture_fractions(self, at: QPointF) -> tuple[float, float]:
        """`at`, clamped to the view, as fractions of the whole picture's width and height."""
        area, frame = self.area, self.seen.frame

        def along(middle: float, offset: float) -> float:
            return max(0, min(1, middle + max(-0.499, min(0.499, offset)) / frame.zoom))

        by = at - area.center()
        return along(frame.x, by.x() / area.width()), along(frame.y, by.y() / area.height())

    def _pin_at(self, at: QPointF) -> int | None:
        area, frame = self.area, self.seen.frame
        distances = {
            place: (pin_point(area, frame, pin) - at).manhattanLength()
            for place, pin in enumerate(self.seen.pins)
            if frame.holds(pin)
        }
        near = [place for place, distance in distances.items() if distance <= _REACH]
        return min(near, key=distances.__getitem__, default=None)
