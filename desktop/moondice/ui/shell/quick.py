"""One line that drops over the page: to name something new, or to find anything."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from moondice.ui import theme
from moondice.ui.parts import Found, Rank
from moondice.ui.widgets.buttons import Action, Pressable
from moondice.ui.widgets.layout import Card, column
from moondice.ui.widgets.paint import RIGHT, paint_box, paint_text, text_width
from moondice.ui.widgets.text import Field, Label, is_for_typing

_MOST_FOUND = 9


def matching(everything: Sequence[Found], words: str) -> list[Found]:
    """Every word must occur. Titles that begin with them come first, and moves before rules."""
    wanted = words.casefold().split()
    found = [
        one for one in everything if all(w in f"{one.title} {one.kind}".casefold() for w in wanted)
    ]
    start = " ".join(wanted)

    def order(one: Found) -> tuple[int, ...]:
        title = one.title.casefold().rstrip("…")
        begins, to_read = title.startswith(start), one.rank is Rank.TO_READ
        length = 0 if one.rank is Rank.IN_HAND else len(title)
        return not begins, to_read, title != start, one.rank, length

    return sorted(found, key=order) if wanted else found


class _FoundLine(Pressable):
    def __init__(self, on_click: Action) -> None:
        super().__init__(on_click)
        self.found: Found | None = None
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
    resized = Signal()

    def __init__(self) -> None:
        super().__init__(fill="raised")
        self._on_enter: Callable[[str], object] | None = None
        self._everything: Sequence[Found] = ()
        self.found: list[Found] = []
        self._chosen = 0
        self._came_from: QWidget | None = None
        self._question = Label("", tone="quiet")
        self.field = Field()
        self.field.setFont(theme.font("body", 20))
        self.field.returnPressed.connect(self._enter)
        self.field.textChanged.connect(self._search)
        self.field.left.connect(self._give_up)
        self.field.installEventFilter(self)
        self._lines = [_FoundLine(partial(self._go, place)) for place in range(_MOST_FOUND)]
        self._nothing = Label("", tone="quiet")
        found = column(*self._lines, self._nothing, gap=0)
        self.setLayout(column(self._question, self.field, found, gap=4, pad=12))
        self.set_edge("rim")
        self.hide()

    def ask(self, question: str, on_enter: Callable[[str], object]) -> None:
        self._open(question, on_enter, ())

    def find_among(self, everything: Sequence[Found]) -> None:
        self._open("Find a character, clock, faction, rule or command", None, everything)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self._close()
            return True
        if self.found:
            step = (event.key() == Qt.Key.Key_Down) - (event.key() == Qt.Key.Key_Up)
            self._mark((self._chosen + step) % len(self.found))
        return False

    def _open(
        self, question: str, on_enter: Callable[[str], object] | None, everything: Sequence[Found]
    ) -> None:
        self._on_enter, self._everything = on_enter, everything
        if self.isHidden():
            self._came_from = self.window().focusWidget()
        self._question.set_text(question)
        self.field.setAccessibleName(question)
        self.field.clear()
        self.show()
        self.raise_()
        self._search()
        self.field.setFocus()

    def _search(self) -> None:
        self.found = matching(self._everything, self.field.text())[:_MOST_FOUND]
        for place, line in enumerate(self._lines):
            line.found = self.found[place] if place < len(self.found) else None
            line.setAccessibleName(line.found.title if line.found else "")
            line.setVisible(line.found is not None)
            line.update()
        none = self._everything and not self.found
        self._nothing.show_text("Nothing goes by that name just now." if none else "")
        self._mark(0)
        self.resized.emit()

    def _mark(self, chosen: int) -> None:
        self._chosen = chosen
        for place, line in enumerate(self._lines):
            line.setChecked(place == chosen)
        # The focus stays in the field, so that is where a screen reader hears what Enter will do.
        self.field.setAccessibleDescription(self.found[chosen].title if self.found else "")

    def _give_up(self) -> None:
        """A glance at another window keeps what was typed."""
        if self.isActiveWindow():
            self.hide()

    def _enter(self) -> None:
        on_enter, words = self._on_enter, self.field.text()
        if on_enter is None:
            self._go(self._chosen)
            return
        question = self._question.text()
        self._close()
        if on_enter(words) is False:
            self.ask(question, on_enter)
            self.field.setText(words)

    def _go(self, place: int) -> None:
        if place < len(self.found):
            self._close()
            self.found[place].run()

    def _close(self) -> None:
        # Or Qt would hand the focus to the next field, where it would swallow one-key commands.
        self.field.clearFocus()
        self.hide()
        back = self._came_from
        if back and isValid(back) and back.isVisible() and not is_for_typing(back):
            back.setFocus()
