"""One line that drops over the page: to name something new, or to find anything."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Action, Pressable
from moondice.ui.widgets.layout import Card, Keyed, column
from moondice.ui.widgets.paint import RIGHT, paint_box, paint_text, text_width
from moondice.ui.widgets.text import Field, Label, is_for_typing

_MOST_FOUND = 9


class QuickLine(NamedTuple):
    """A line that the bar lists, and what choosing it does."""

    title: str
    kind: str
    run: Action


# Gives the lines for the words typed so far.
Lister = Callable[[str], Sequence[QuickLine]]


class _FoundLine(Pressable):
    def __init__(self, on_click: Action) -> None:
        super().__init__(on_click)
        self.found: QuickLine | None = None
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedHeight(29)

    def paint(self, painter: QPainter) -> None:
        if self.found:
            fill: theme.Tone | None = "chosen" if self.isChecked() else None
            paint_box(painter, self.rect(), fill or ("card" if self.hovered else None), radius=5)
            inside, small = QRectF(self.rect()).adjusted(8, 0, -8, 0), theme.font("small")
            paint_text(painter, inside, self.found.kind, small, "text" if fill else "quiet", RIGHT)
            inside.setRight(inside.right() - text_width(self.found.kind, small) - 12)
            paint_text(painter, inside, self.found.title, theme.font("body"))


class QuickBar(Card):
    """A pop-up text line that asks for words, searches by name, or catches stray typing."""

    resized = Signal()

    def __init__(self) -> None:
        super().__init__(fill="raised")
        self._on_enter: Callable[[str], object] | None = None
        self._lister: Lister | None = None
        self._preview: Callable[[str], str] | None = None
        self._first_leads = True
        # By label, what had been typed when a click elsewhere closed the bar.
        self._unfinished: dict[str, str] = {}
        self.found: list[QuickLine] = []
        self._chosen: int | None = None
        self._came_from: QWidget | None = None
        self._label = Label("", tone="quiet")
        self.field = Field()
        self.field.setFont(theme.font("body", 20))
        self.field.returnPressed.connect(self._enter)
        self.field.textChanged.connect(self._search)
        self.field.left.connect(self._give_up)
        self.field.installEventFilter(self)
        self._lines = Keyed(column(gap=0), self._make_line, reuse=True)
        self._remark = Label("", tone="quiet", wrap=True)
        found = column(self._lines.layout, self._remark, gap=0)
        self.setLayout(column(self._label, self.field, found, gap=4, pad=12))
        self.set_edge("rim")
        self.hide()

    def ask(
        self,
        label: str,
        on_enter: Callable[[str], object],
        preview: Callable[[str], str] | None = None,
    ) -> None:
        self._on_enter, self._lister, self._preview = on_enter, None, preview
        self._open(label, self._unfinished.pop(label, ""))
        self.field.selectAll()

    def find_with(self, make_lister: Callable[[], Lister]) -> None:
        self._on_enter, self._lister, self._preview = None, None, None
        self._first_leads = True
        self._open("Find a character, clock, faction, rule or command")
        # Make the lister after opening: taking the focus may submit another field's words, and so
        # change the game.
        self._lister = make_lister()
        self._search()

    def offer(self, label: str, words: str, lister: Lister) -> None:
        """Open with `words` already typed. Enter does nothing until a line has been chosen."""
        self._on_enter, self._lister, self._preview = None, lister, None
        self._first_leads = False
        self._open(label, words)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        step = (event.key() == Qt.Key.Key_Down) - (event.key() == Qt.Key.Key_Up)
        if event.type() == QEvent.Type.ShortcutOverride:
            if step:
                event.accept()  # or Down would take a roll's third choice
            return bool(step)
        if event.key() == Qt.Key.Key_Escape:
            self._close()
            return True
        if step and self.found:
            self._mark(0 if self._chosen is None else (self._chosen + step) % len(self.found))
        return bool(step)

    def _open(self, label: str, words: str = "") -> None:
        if self.isHidden():
            self._came_from = self.window().focusWidget()
        self._label.set_text(label)
        self.field.setAccessibleName(label)
        self.field.setText(words)
        self.show()
        self.raise_()
        self._search()
        self.field.setFocus()

    def _search(self) -> None:
        words = self.field.text()
        self.found = list(self._lister(words)[:_MOST_FOUND]) if self._lister else []
        for place, line in self._lines.show(range(len(self.found))).items():
            line.found = self.found[place]
            line.setAccessibleName(line.found.title)
            line.show()
            line.update()
        if self._lister and not self.found:
            self._remark.show_text("Nothing goes by that name just now.")
        else:
            self._remark.show_text(self._preview(words) if self._preview else "")
        self._mark(0 if self.found and self._first_leads else None)
        if layout := self.layout():
            layout.activate()  # or the bar would keep the height of the previous list
        self.resized.emit()

    def _make_line(self, place: int) -> _FoundLine:
        return _FoundLine(partial(self._go, place))

    def _mark(self, chosen: int | None) -> None:
        self._chosen = chosen
        for place, line in self._lines.widgets.items():
            line.setChecked(place == chosen)
        # The focus stays in the field, so that is where a screen reader hears what Enter will do.
        outcome = self._remark.text() if chosen is None else self.found[chosen].title
        self.field.setAccessibleDescription(outcome)

    def _give_up(self) -> None:
        """Close when the focus leaves the field, unless it went to another window."""
        if self.isActiveWindow():
            self._unfinished[self._label.text()] = self.field.text()
            self.hide()

    def _enter(self) -> None:
        on_enter, words = self._on_enter, self.field.text()
        if on_enter is None:
            if self._chosen is not None:
                self._go(self._chosen)
            return
        label, preview = self._label.text(), self._preview
        self._close()
        if on_enter(words) is False:
            self.ask(label, on_enter, preview)
            self.field.setText(words)

    def _go(self, place: int) -> None:
        found = self.found[place]
        self._close()
        found.run()

    def _close(self) -> None:
        # Hiding a focused field would pass the focus to the next, which swallows one-key commands.
        self.field.clearFocus()
        self.hide()
        self._unfinished.pop(self._label.text(), None)
        back = self._came_from
        if back and isValid(back) and back.isVisible() and not is_for_typing(back):
            back.setFocus()
