"""Stops a click or a key that was meant for something which a phone has just changed."""

from dataclasses import dataclass, field
from time import monotonic
from typing import Literal

from PySide6.QtCore import QEvent, QMargins, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QCursor, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from moondice.ui.desk import Desk
from moondice.ui.roll_panel.panel import RollPanel
from moondice.ui.widgets.focus import letter_of
from moondice.ui.widgets.gauges import Gauge
from moondice.ui.widgets.text import is_enter, is_for_typing

REACTION = 0.6  # seconds that the GM needs to notice a change and hold back a click or a key
_REACH = QMargins(120, 120, 120, 120)  # how far the pointer may travel in that time
OVERTAKEN = "A phone changed that just now, so nothing was done. Look, and try again."

_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
_KEYS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Down)


# Groups of keys, by what they act on: the roll on show, its choices, or what Enter would confirm.
Keys = Literal["roll", "arrows", "enter"]


@dataclass
class Glimpse:
    """The controls near the pointer before a phone's move, and the keys that it affected."""

    at: float
    controls: list[tuple[QRect, object]]
    keys: set[Keys] = field(default_factory=set)


class Overtaking(QObject):
    """An event filter that refuses a click or a key whose target a phone has just changed.

    It is installed only for a moment after a phone's move, so it slows no other click.
    """

    def __init__(self, window: QWidget, desk: Desk, panel: RollPanel) -> None:
        super().__init__(window)
        self._window, self._desk, self._panel = window, desk, panel
        self._glimpses: list[Glimpse] = []
        self._meant: dict[Keys, object] = {}
        self._ending = QTimer(self, singleShot=True, interval=round(REACTION * 1000))
        self._ending.timeout.connect(self._lapse)
        desk.phone_acting.connect(self._glimpse)
        desk.phone_acted.connect(self._compare_keys)
        desk.changed.connect(self._follow)
        desk.page_wanted.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent | QKeyEvent) or not isinstance(watched, QWidget):
            return False
        if watched.window() is not self._window:
            return False
        if isinstance(event, QKeyEvent):
            return event.type() in _KEYS and self._judge_key(event)
        released = event.type() == QEvent.Type.MouseButtonRelease
        if not (released or event.type() in _PRESSES):
            return False
        if self._has_changed_at(watched.mapTo(self._window, event.position().toPoint())):
            return self._refuse() if released else True
        if released:
            self._glimpses.clear()  # whatever changes next is the GM's own doing
        return False

    def _glimpse(self) -> None:
        pointer = self._window.mapFromGlobal(QCursor.pos())
        near = self._controls_in(self._window, QPoint(), QRect(pointer, pointer) + _REACH)
        self._glimpses = [*self._recent(), Glimpse(monotonic(), near)]
        self._meant = self._meanings()
        self._ending.start()
        if app := QApplication.instance():
            app.installEventFilter(self)

    def _compare_keys(self) -> None:
        """Note the keys whose effect the phone changed. Skip any that had no effect before."""
        now = self._meanings()
        for newest in self._glimpses[-1:]:
            newest.keys = {keys for keys, was in self._meant.items() if was and was != now[keys]}

    def _recent(self) -> list[Glimpse]:
        return [one for one in self._glimpses if monotonic() - one.at < REACTION]

    def _follow(self) -> None:
        """Stop guarding once the GM has made a move or opened a page."""
        if self._glimpses and not self._desk.from_phone:
            self._glimpses.clear()

    def _lapse(self) -> None:
        if self._recent():
            self._ending.start()
        elif app := QApplication.instance():
            app.removeEventFilter(self)

    def _refuse(self) -> bool:
        self._glimpses.clear()
        self._desk.tell(OVERTAKEN)
        return True

    def _controls_in(self, holder: QWidget, at: QPoint, area: QRect) -> list[tuple[QRect, object]]:
        found: list[tuple[QRect, object]] = []
        for child in holder.children():
            if isinstance(child, QWidget) and child.isVisible() and not child.isWindow():
                place = child.geometry().translated(at)
                if not place.intersects(area):
                    continue
                if isinstance(child, QAbstractButton | Gauge):
                    found.append((place, self._meaning_of(child)))
                else:
                    found += self._controls_in(child, place.topLeft(), area & place)
        return found

    def _meaning_of(self, control: QWidget) -> object:
        on = isinstance(control, QAbstractButton) and control.isChecked()
        roll, prompt = self._panel.roll, self._panel.prompts.view_holding(control)
        subject = prompt.title.text() if prompt else roll.holds(control) and roll.serial
        return control, control.accessibleName(), on, subject

    def _has_changed_at(self, point: QPoint) -> bool:
        under = self._window.childAt(point)
        now = self._meaning_of(under) if under else None
        were = [was for one in self._recent() for at, was in one.controls if at.contains(point)]
        return any(was != now for was in were)

    def _meanings(self) -> dict[Keys, object]:
        view, focus = self._panel.roll, self._window.focusWidget()
        choices = [one.label for one in view.choices.offers]
        enter: object = view.lying and (view.serial, view.lying)
        if prompt := self._panel.prompts.view_holding(focus):
            enter = prompt, prompt.title.text(), [one.label for one in prompt.options.offers[:1]]
        if isinstance(focus, QAbstractButton) and self._window.testAttribute(
            Qt.WidgetAttribute.WA_KeyboardFocusChange
        ):
            enter = enter, self._meaning_of(focus)
        roll = view.serial is not None and (view.serial, view.thrown)
        return {"roll": roll, "arrows": choices and (view.serial, choices), "enter": enter}

    def _judge_key(self, event: QKeyEvent) -> bool:
        focus, key = self._window.focusWidget(), event.key()
        rolls = key == Qt.Key.Key_R and Qt.KeyboardModifier.ControlModifier in event.modifiers()
        digit = letter_of(event).isdigit()
        if is_for_typing(focus) and not rolls:
            meaning = "enter" if is_enter(event) and self._panel.prompts.view_holding(focus) else ""
        elif rolls or digit or key in (Qt.Key.Key_Escape, Qt.Key.Key_Backspace, Qt.Key.Key_H):
            meaning = "roll"
        else:
            meaning = "enter" if is_enter(event) else "arrows" if key in _ARROWS else ""
        if not any(meaning in one.keys for one in self._recent()):
            for one in self._glimpses:
                one.controls = []  # the GM's own key may change the controls, so stop guarding them
            return False
        if digit:
            # Let the digit be typed. The next Enter will warn, instead of submitting the dice.
            self._panel.roll.dice.overtaken = True
            return False
        event.accept()  # or a shortcut would take the key
        return event.type() == QEvent.Type.ShortcutOverride or self._refuse()
