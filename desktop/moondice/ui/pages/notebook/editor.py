"""The text box in which a notebook page is written."""

import re
from collections.abc import Callable, Iterable

from PySide6.QtCore import QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit

from moondice.ui.widgets import theme
from moondice.ui.widgets.text import hand_over, is_enter

SAVE_AFTER_MS = 5000
_OPEN_LINK = re.compile(r"\[\[([^\[\]]*)$")
_HINT = "Write here. # starts a heading, - a list and > a quotation. Type [[ for a link."


class PageEditor(QPlainTextEdit):
    """A text box that saves when left, and every few seconds of typing. `[[` suggests links."""

    finished = Signal()

    def __init__(self, save: Callable[[str], bool], names: Callable[[], Iterable[str]]) -> None:
        super().__init__()
        self._save, self._names = save, names
        self._stored, self._saving = "", False
        self.setFont(theme.font("body"))
        self.setPlaceholderText(_HINT)
        self.setAccessibleName("The page’s text")
        self.setTabChangesFocus(True)
        self._listed = QStringListModel(self)
        self.completer = QCompleter(self._listed, self)
        self.completer.setWidget(self)
        self.completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.completer.activated.connect(self._complete)
        self.timer = QTimer(self, singleShot=True, interval=SAVE_AFTER_MS)
        self.timer.timeout.connect(self.save)
        self.modificationChanged.connect(self._save_soon)

    def set_text(self, text: str) -> None:
        """Show the stored text, unless that would replace words that are not yet saved."""
        changed, self._stored = text != self._stored, text
        if changed and not (self._saving or self.document().isModified()):
            self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)

    def save(self) -> bool:
        """Save any edits, and say whether all is saved. Refused text stays for another try."""
        if self.document().isModified() and not self._saving:
            self._saving = True
            try:
                hand_over(self.toPlainText(), self._hand_in)
            finally:
                self._saving = False
        return not self.document().isModified()

    def begin_link(self) -> None:
        """Type `[[` to begin a link. Any selected text becomes the start of the link's name."""
        self.setFocus()
        self.insertPlainText("[[" + self.textCursor().selectedText())
        self._suggest()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completer.popup()
        choosing = is_enter(event) or event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Escape)
        if choosing and popup and popup.isVisible():
            event.ignore()  # so that the completer handles the key
        elif event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        else:
            super().keyPressEvent(event)
            self._suggest()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.save()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.save()

    def _hand_in(self, words: str) -> None:
        if self._save(words):
            self.document().setModified(False)

    def _save_soon(self, modified: bool) -> None:
        if modified:
            self.timer.start()

    def _open_link(self) -> tuple[QTextCursor, str] | None:
        """A selection of the text between an unclosed `[[` and the cursor, and that text."""
        cursor = self.textCursor()
        cursor.clearSelection()
        end = cursor.position()
        cursor.movePosition(cursor.MoveOperation.StartOfBlock, cursor.MoveMode.KeepAnchor)
        found = _OPEN_LINK.search(cursor.selectedText())
        if not found or re.match(r"[^\[]*\]\]", cursor.block().text()[found.end() :]):
            return None
        cursor.setPosition(end)
        # Qt's positions count UTF-16 units.
        cursor.setPosition(end - len(found[1].encode("utf-16-le")) // 2, cursor.MoveMode.KeepAnchor)
        return cursor, found[1]

    def _suggest(self) -> None:
        popup, link = self.completer.popup(), self._open_link()
        if popup is None:
            return
        if link is None:
            popup.hide()
            return
        if not popup.isVisible():
            self._listed.setStringList(sorted(self._names(), key=str.casefold))
        self.completer.setCompletionPrefix(link[1])
        place = self.cursorRect()
        place.setWidth(260)
        self.completer.complete(place)
        popup.setCurrentIndex(self.completer.completionModel().index(0, 0))

    def _complete(self, name: str) -> None:
        if link := self._open_link():
            link[0].insertText(f"{name}]]")
