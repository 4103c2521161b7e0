"""Words to read and words to edit. Whatever a user typed is shown as plain text."""

import html
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QLabel, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import (
    LEFT,
    elided,
    line_height,
    overhang,
    paint_box,
    paint_text,
    smooth,
    text_width,
    wrapped_height,
)
from moondice.ui.widgets.style_sheet import fonts_kept
from moondice.ui.widgets.theme import Role, Tone

Policy = QSizePolicy.Policy


# True while a text box commits its words. The host keeps such a move even if the file cannot be
# written, since typing is harder to repeat than a click.
handing_over_words = ContextVar("handing_over_words", default=False)


def hand_over(words: str, to: Callable[[str], object]) -> None:
    """Pass typed words to `to`, marking its move as one to keep if the file cannot be written."""
    token = handing_over_words.set(True)
    try:
        to(words)
    finally:
        handing_over_words.reset(token)


@lru_cache(maxsize=256)
def plain_tip(text: str) -> str:
    """Escape `text` as HTML for a tooltip, since Qt would otherwise guess whether it is HTML."""
    style = "white-space: pre-wrap; color: palette(text); padding: 5px 8px"
    return f"<table><td style='{style}'>{html.escape(text)}</td></table>" if text else ""


def set_tip(widget: QWidget, text: str) -> None:
    if (tip := plain_tip(text)) != widget.toolTip():
        widget.setToolTip(tip)


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def is_for_typing(widget: QWidget | None) -> bool:
    return isinstance(widget, QLineEdit | QPlainTextEdit)


class Label(QLabel):
    """Plain text: one line that shortens with an ellipsis, or with `wrap` a paragraph."""

    def __init__(
        self,
        text: str = "",
        role: Role = "body",
        tone: Tone = "text",
        *,
        wrap: bool = False,
        align: Qt.AlignmentFlag = LEFT,
    ) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap, alignment=align)
        self._text, self._tone = "", tone
        self.setProperty("tone", tone)  # the style sheet colours it by this
        self.setFont(theme.font(role))
        self.setSizePolicy(Policy.Preferred, Policy.Preferred if wrap else Policy.Fixed)
        self.set_text(text)

    def text(self) -> str:
        """The whole text, even if it is shown shortened."""
        return self._text

    def set_text(self, text: str, tone: Tone | None = None) -> None:
        if tone and tone != self._tone:
            self._tone = tone
            self.setProperty("tone", tone)
            if self.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
                with fonts_kept([self]):
                    self.style().polish(self)
                self.update()
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self._fit_text()
            self.updateGeometry()

    def set_role(self, role: Role, pixels: int = 0) -> None:
        if (font := theme.font(role, pixels)) != self.font():
            self.setFont(font)
            self._fit_text()

    def show_text(self, text: str, tone: Tone | None = None) -> None:
        """Set the text, and take up no room when there is none."""
        self.set_text(text, tone)
        self.setVisible(bool(text))

    def sizeHint(self) -> QSize:
        """Measures the whole text. Qt's own would measure the shortened text."""
        width = (
            ceil(text_width(self._text, self.font())) + overhang(self._text[:1], self.font()) + 1
        )
        return QSize(min(width, 360) if self.wordWrap() else width, self.minimumSizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, ceil(line_height(self.font())))

    def heightForWidth(self, width: int) -> int:
        return ceil(wrapped_height(self._text, self.font(), width)) if self.wordWrap() else -1

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_text()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.wordWrap():
            super().paintEvent(event)
            return
        # Qt would cut off a word that is wider than the label, and space the lines more widely.
        with smooth(self) as painter:
            painter.translate(self.contentsMargins().left(), 0)
            style = (self.font(), self._tone, self.alignment())
            paint_text(painter, self.rect(), self._text, *style, wrap=True)

    def _fit_text(self) -> None:
        font, at_left = self.font(), Qt.AlignmentFlag.AlignLeft in self.alignment()
        self.setContentsMargins(overhang(self._text[:1], font) if at_left else 0, 0, 0, 0)
        room = self.contentsRect().width()
        self.setText(self._text if self.wordWrap() else elided(self._text, font, room))


def heading(text: str) -> Label:
    return Label(text, "caps", "quiet")


def paragraph(text: str = "", tone: Tone = "quiet") -> Label:
    return Label(text, "body", tone, wrap=True)


class Field(QLineEdit):
    """A box to type in. Escape leaves it."""

    left = Signal()

    def __init__(self, placeholder: str = "") -> None:
        super().__init__()
        self.setPlaceholderText(placeholder)
        self.setAccessibleName(placeholder)
        self.setFont(theme.font("body"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.escape()
            return
        super().keyPressEvent(event)
        if is_enter(event):
            event.accept()  # or the window would get Enter too, and accept the dice

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.left.emit()

    def escape(self) -> None:
        self.clearFocus()


class Search(Field):
    """A field that filters a list. Enter leaves it, so that the one-key commands work again."""

    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholder)
        self.returnPressed.connect(self.clearFocus)


class Editable(Field):
    """A field that looks like a label until clicked. Enter or leaving commits; Escape cancels."""

    def __init__(
        self,
        on_edit: Callable[[str], object],
        placeholder: str,
        role: Role = "body",
        *,
        quiet: bool = False,
    ) -> None:
        super().__init__(placeholder)
        self._on_edit, self._value = on_edit, ""
        self.setFont(theme.font(role))
        self._tone: Tone = "quiet" if quiet else "text"
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(Policy.Preferred, Policy.Fixed)
        self.editingFinished.connect(self._commit)
        self.returnPressed.connect(self.clearFocus)
        self.textChanged.connect(self.updateGeometry)

    def set_text(self, text: str) -> None:
        """Show the stored value. Typing is kept, even if a phone changes that value meanwhile."""
        if text != self._value:
            self._value = text
            if not (self.hasFocus() and self.isModified()):
                self._revert()

    def escape(self) -> None:
        self._revert()
        super().escape()

    def sizeHint(self) -> QSize:
        width = text_width(self.text() or self.placeholderText(), self.font())
        return QSize(ceil(width) + 10, self.minimumSizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(40, self.fontMetrics().height() + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            super().paintEvent(event)
            return
        # A line edit would cut a long name short in the middle of a letter.
        text, line = self.text() or self.placeholderText(), self.fontMetrics().height()
        # Round the position as QLineEdit does, or the words would jump when clicked.
        words = QRect(3, (self.height() - line + 1) // 2, self.width() - 6, line)
        with smooth(self) as painter:
            paint_box(painter, self.rect(), None, "line" if self.underMouse() else None, radius=6)
            paint_text(painter, words, text, self.font(), self._tone if self.text() else "quiet")

    def _commit(self) -> None:
        if self.text() != self._value:
            typed = self.text()
            # If the edit is refused, the stored value is what stays on show.
            self._revert()
            hand_over(typed, self._on_edit)

    def _revert(self) -> None:
        self.setText(self._value)
        self.setCursorPosition(0)


class Notes(QPlainTextEdit):
    """A box for several lines of text, which are committed on leaving it."""

    def __init__(self, on_edit: Callable[[str], object], placeholder: str, lines: int = 4) -> None:
        super().__init__()
        self._on_edit, self._value = on_edit, ""
        self.setFont(theme.font("body"))
        self.setPlaceholderText(placeholder)
        self.setAccessibleName(placeholder)
        self.setTabChangesFocus(True)
        self.setFixedHeight(self.fontMetrics().lineSpacing() * lines + 18)

    def set_text(self, text: str) -> None:
        if text != self._value:
            self._value = text
            typing = self.hasFocus() and self.document().isModified()
            if text != self.toPlainText() and not typing:
                self.setPlainText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clearFocus()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._commit()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._commit()

    def _commit(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            # If the edit is refused, the next refresh puts the stored words back on show.
            self._value = self.toPlainText()
            hand_over(self._value, self._on_edit)
