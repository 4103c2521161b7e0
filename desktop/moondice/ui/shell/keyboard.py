"""Handles the keys that no widget took."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from moondice.ui.desk import Desk
from moondice.ui.parts import Command
from moondice.ui.roll_panel.panel import RollPanel
from moondice.ui.shell.key_sorter import PAUSE_MS, KeySorter, Stroke
from moondice.ui.shell.quick import QuickBar, QuickLine
from moondice.ui.widgets.focus import letter_of
from moondice.ui.widgets.text import Field, is_enter, is_for_typing

_STRAY = "Nothing asked for these words. Choose where they go, or press Esc."


class Keyboard(QObject):
    """Runs one-key commands, starts typed dice, and catches words typed outside any field."""

    def __init__(self, window: QWidget, desk: Desk, panel: RollPanel, quick: QuickBar) -> None:
        super().__init__(window)
        self._desk, self._panel, self._quick = desk, panel, quick
        self.sorter = KeySorter(panel.roll.dice.start_typing, self._catch)
        self._pausing = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pausing.timeout.connect(self.sorter.pause)
        quick.field.installEventFilter(self)

    def take(self, event: QKeyEvent) -> bool:
        """Handle a key, and give whether it was used."""
        stroke = self._stroke(event)
        typing = QApplication.focusWidget()
        if stroke and typing and is_for_typing(typing):
            return False
        if self._desk.file is None:
            if stroke and stroke.command and not stroke.command.needs_campaign:
                stroke.command.run()
            return stroke is not None
        if event.isAutoRepeat():
            return True
        if stroke:
            self._pausing.start()
            self.sorter.press(stroke)
        elif self.sorter.held and event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Escape):
            self.sorter.held = None
        elif event.key() == Qt.Key.Key_Backspace and (command := self._command("Backspace")):
            command.run()
        elif is_enter(event):
            self.sorter.pause()
            self._desk.dice.accept()
        else:
            return False
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            stroke = self._stroke(event)
            return stroke is not None and self.sorter.runs_on(stroke)
        return False

    def _stroke(self, event: QKeyEvent) -> Stroke | None:
        if not (letter := letter_of(event)):
            return None
        shifted = letter.isalpha() and Qt.KeyboardModifier.ShiftModifier in event.modifiers()
        keys = f"Shift+{letter.upper()}" if shifted else letter.upper()
        command = self._command(keys)
        if command and command.takes_dice and self._desk.dice.tray.held:
            command = None
        return Stroke(letter, event.timestamp(), command)

    def _command(self, keys: str) -> Command | None:
        return next((one for one in self._desk.parts.commands if one.keys == keys), None)

    def hold(self, label: str, words: str) -> None:
        """Put the words in the quick bar, where the GM can finish them and choose where they go."""
        self._quick.offer(label, words, partial(self._homes, None))

    def _catch(self, words: str, begun: Command | None) -> None:
        self._quick.offer(_STRAY, words, partial(self._homes, begun))

    def _homes(self, begun: Command | None, words: str) -> list[QuickLine]:
        """Where stray words can be sent: to a waiting field, or to a command that asks for words.

        `begun` is the command that their first letter ran, if any.
        """
        homes = [
            QuickLine(field.placeholderText(), "question", partial(_type_into, field, words))
            for field in self._panel.unanswered()
        ]
        if begun:
            title = f"{begun.title}: {words[1:].strip()}"
            homes.insert(0, QuickLine(title, "", partial(self._answer, begun, words[1:].strip())))
        return homes + [
            QuickLine(f"{one.title}: {words}", "", partial(self._answer, one, words))
            for one in reversed(self._desk.parts.commands)
            if one.menu == "Play" and one.asks_words and len(one.keys) == 1
        ]

    def _answer(self, command: Command, words: str) -> None:
        command.run()
        if isinstance(field := QApplication.focusWidget(), Field):
            _type_into(field, words)


def _type_into(field: Field, words: str) -> None:
    field.setFocus()
    field.selectAll()
    field.insert(words)
