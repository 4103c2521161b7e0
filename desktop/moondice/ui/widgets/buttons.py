"""Buttons, chips, steppers and pop-up menus."""

from collections.abc import Callable, Iterable, Mapping
from math import ceil
from typing import Literal
from weakref import WeakKeyDictionary

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QFont,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget
from shiboken6 import isValid

from moondice.ui.widgets import theme
from moondice.ui.widgets.focus import note_focus, was_clicked
from moondice.ui.widgets.layout import Flow, Keyed, row
from moondice.ui.widgets.paint import (
    CENTRE,
    elided_in_middle,
    ink,
    key_width,
    paint_box,
    paint_key,
    paint_text,
    smooth,
    text_width,
)
from moondice.ui.widgets.text import Label, Policy, is_enter, set_tip
from moondice.ui.widgets.theme import Role, Tone

Action = Callable[[], object]
# A menu's line: its words and what it does. No action greys it out; no words make a separator.
MenuItem = tuple[str, Action | None]
Look = Literal["chip", "plain", "primary"]

_MENU_OPENERS: WeakKeyDictionary[QMenu, QWidget] = WeakKeyDictionary()


def paint_focus(painter: QPainter, widget: QWidget, radius: float = 5) -> None:
    """Paint a ring round the focused widget, but only while the keyboard is being used."""
    by_keys = Qt.WidgetAttribute.WA_KeyboardFocusChange
    if widget.hasFocus() and widget.window().testAttribute(by_keys):
        paint_box(painter, widget.rect(), None, "warning", radius=radius, width=2)


def menu_words(text: str) -> str:
    """Keep a user's ampersand from becoming an accelerator."""
    return text.replace("&", "&&").replace("\t", " ")


def pop_menu(under: QWidget, items: Iterable[MenuItem], at: QPoint | None = None) -> QMenu:
    # The window owns the menu, because choosing a line may delete the widget `under`.
    menu = QMenu(under.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    _MENU_OPENERS[menu] = under
    for words, action in items:
        if not words:
            menu.addSeparator()
        elif action:
            menu.addAction(menu_words(words)).triggered.connect(lambda _=False, do=action: do())
        else:
            menu.addAction(menu_words(words)).setEnabled(False)
    menu.popup(at or under.mapToGlobal(under.rect().bottomLeft()))
    return menu


def opened_from(menu: QMenu) -> QWidget | None:
    source = _MENU_OPENERS.get(menu)
    return source if source and isValid(source) else None


def native_keys(keys: str) -> str:
    """A shortcut as this system writes it: “Ctrl+Z” is “⌘Z” on a Mac."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


class Pressable(QAbstractButton):
    """A button that paints itself in `paint`."""

    _tabbed_to = _held = False

    def __init__(self, on_click: Action | None = None) -> None:
        super().__init__()
        self.on_click = on_click
        self.clicked.connect(self._clicked)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def hovered(self) -> bool:
        return self.underMouse() and self.isEnabled()

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth(self) as painter:
            self.paint(painter)
            paint_focus(painter, self, self.corner())

    def corner(self) -> float:
        return 5

    # Qt's own handlers repaint on the press and on the release, though our buttons look the same.
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = event.button() == Qt.MouseButton.LeftButton
        event.setAccepted(self._held)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held = self._held, False
        if held and self.rect().contains(event.position().toPoint()):
            self.click()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        note_focus(self, event)
        self._tabbed_to = event.reason() == Qt.FocusReason.TabFocusReason

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter presses the button only if it was reached by Tab. Otherwise Enter accepts the dice.
        if is_enter(event) and self._tabbed_to:
            self.click()
        elif event.key() == Qt.Key.Key_Space and was_clicked(self):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def nextCheckState(self) -> None:
        """Do not toggle on a click: the move may be refused. The view sets the state afterwards."""

    def _clicked(self) -> None:
        if self.on_click:
            self.on_click()


class Chip(Pressable):
    """A pill, filled when it is on. The plain look has no outline."""

    def __init__(
        self,
        text: str = "",
        on_click: Action | None = None,
        *,
        look: Look = "chip",
        tone: Tone | None = None,
        role: Role = "body",
        key: str = "",
        tip: str = "",
    ) -> None:
        super().__init__(on_click)
        self.look, self.tone, self._role = look, tone, role
        self._key = native_keys(key) if "+" in key else key
        self.drops = False
        self._text = ""
        self.setSizePolicy(Policy.Maximum, Policy.Fixed)
        self.set_text(text)
        set_tip(self, tip)

    def text(self) -> str:
        return self._text

    def set_text(self, text: str) -> None:
        # Avoid setText, which would take “&” for an accelerator.
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.updateGeometry()
            self.update()

    def set_look(self, look: Look, tone: Tone | None = None) -> None:
        if (look, tone) != (self.look, self.tone):
            self.look, self.tone = look, tone
            self.update()

    def set_on(self, on: bool) -> None:
        self.setCheckable(True)
        self.setChecked(on)

    def sizeHint(self) -> QSize:
        # Room for bold, so that a row does not shift when one of its chips is chosen.
        plain = self.look == "plain"
        width = text_width(self._text, self._font(not plain)) + self._trail() + 2 * self._pad()
        lower = 6 if plain else 4 if self._role == "small" else 0
        return QSize(ceil(width), theme.CHIP_HEIGHT - lower)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(48, theme.CHIP_HEIGHT))

    def corner(self) -> float:
        return 5 if self.look == "plain" else self.height() / 2

    def paint(self, painter: QPainter) -> None:
        rect, plain, pad = QRectF(self.rect()), self.look == "plain", self._pad()
        lit = self.isChecked() or (self.look == "primary" and self.isEnabled())
        fill, edge, tone = self._tones(lit)
        paint_box(painter, rect, fill, edge, radius=self.corner())
        tone = tone if self.isEnabled() else "rim"
        right, middle = rect.right() - pad, rect.height() / 2
        words = rect.adjusted(pad, 0, -pad - self._trail(), 0)
        font = self._font(lit and not plain)
        # Shorten the middle, since a label's end often says what it does, as in “… protects”.
        text = self._text if plain else elided_in_middle(self._text, font, words.width())
        paint_text(painter, words, text, font, tone, CENTRE)
        if self._key:
            paint_key(painter, right, middle, self._key, "ground" if tone == "ground" else "quiet")
        elif self.drops:
            ink(painter, tone)
            corners = [(-8, -2), (0, -2), (-4, 3)]
            painter.drawPolygon([QPointF(right + x, middle + y) for x, y in corners])

    def _tones(self, lit: bool) -> tuple[Tone | None, Tone | None, Tone]:
        """The tones of its fill, its edge and its words."""
        hovered = self.hovered
        fill: Tone | None = "raised" if hovered else None
        if self.look == "plain":
            return fill, None, self.tone or ("text" if hovered or lit else "quiet")
        if lit:
            return self.tone or "text", None, "ground"
        words: Tone = "text" if hovered or not self.isCheckable() else "quiet"
        return fill, "rim" if hovered else "line", self.tone or words

    def _font(self, bold: bool) -> QFont:
        return theme.font("strong" if bold and self._role == "body" else self._role)

    def _pad(self) -> int:
        return 4 if self.look == "plain" else 10

    def _trail(self) -> float:
        return key_width(self._key) + 6 if self._key else 13 if self.drops else 0


class MenuChip(Chip):
    """Opens a menu, whose lines are worked out at that moment."""

    def __init__(
        self,
        text: str,
        items: Callable[[], Iterable[MenuItem]],
        *,
        look: Look = "chip",
        role: Role = "body",
    ) -> None:
        super().__init__(text, lambda: pop_menu(self, self.items()), look=look, role=role)
        self.items = items
        self.drops = True


class Chips(QWidget):
    """One choice among a few."""

    def __init__(self, on_pick: Callable[[str], object]) -> None:
        super().__init__()
        self.chips: Keyed[str, Chip] = Keyed(
            Flow(self, gap=5), lambda value: Chip(on_click=lambda: on_pick(value))
        )

    def set_options(self, options: Mapping[str, str], chosen: str | None) -> None:
        for value, chip in self.chips.show(options).items():
            chip.set_text(options[value])
            chip.set_on(value == chosen)


class Stepper(QWidget):
    """A number between a minus and a plus. The − and + keys work too."""

    def __init__(self, name: str, on_set: Callable[[int], object], *, named: bool = True) -> None:
        super().__init__()
        self.value, self._name, self._on_set = 0, name, on_set
        self.less = Chip("−", lambda: on_set(self.value - 1), look="plain", role="lead")
        self.more = Chip("+", lambda: on_set(self.value + 1), look="plain", role="lead")
        self.less.setAccessibleName(f"Less {name}")
        self.more.setAccessibleName(f"More {name}")
        self._number = Label("", "strong", align=CENTRE)
        self._number.setMinimumWidth(16)
        caption = [Label(name, tone="quiet")] if named else []
        self.setLayout(row(*caption, self.less, self._number, self.more, gap=3))
        self.setSizePolicy(Policy.Maximum, Policy.Fixed)

    def set_value(self, value: int, low: int = 0, high: int = 999, text: str = "") -> None:
        self.value = value
        self._number.set_text(text or str(value).replace("-", "−"))
        self.setAccessibleName(f"{self._name}: {self._number.text()}")
        self.less.setEnabled(value > low)
        self.more.setEnabled(value < high)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        button = {"-": self.less, "+": self.more, "=": self.more}.get(event.text())
        if button and not was_clicked(self.focusWidget()):
            button.click()
        else:
            super().keyPressEvent(event)
