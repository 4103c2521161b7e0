"""Handles the GM's open menu and half-typed words when a phone removes what they were for."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QSignalBlocker
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from moondice.ui.desk import Desk
from moondice.ui.roll_panel.panel import RollPanel
from moondice.ui.widgets.buttons import opened_from
from moondice.ui.widgets.text import Field, Notes

_WORDS_KEPT = "A phone has moved on from that. Choose where your words go, or press Esc."
_MENU_GONE = "A phone has moved on from that, so the open menu no longer applies."


class Unfinished(QObject):
    """Keeps typed words and disables an open menu, so that neither acts on the next roll.

    `hold(label, words)` must show the words somewhere that the GM can go on typing.
    """

    def __init__(
        self, window: QWidget, desk: Desk, panel: RollPanel, hold: Callable[[str, str], object]
    ) -> None:
        super().__init__(window)
        self._window, self._desk, self._panel, self._hold = window, desk, panel, hold
        self._typing: tuple[QWidget, str] | None = None
        self._another_roll = False
        desk.phone_acting.connect(self._before)
        desk.phone_acted.connect(self._after)

    def _before(self) -> None:
        view, roll, focus = self._panel.roll, self._desk.dice.roll, self._window.focusWidget()
        self._another_roll = view.serial != (roll.serial if roll else None)
        self._typing = None
        if not focus or not self._panel.isAncestorOf(focus) or focus is view.dice.field:
            return
        if isinstance(focus, Field) and focus.isModified() and focus.text():
            self._typing = focus, focus.text()
            if self._is_for_another_roll(focus):
                with QSignalBlocker(focus):  # or the words would be set on the new roll
                    focus.clear()
                    focus.escape()
        elif isinstance(focus, Notes) and focus.document().isModified():
            self._typing = focus, " ".join(focus.toPlainText().split())

    def _after(self) -> None:
        typing, self._typing = self._typing, None
        if typing and self._has_gone(typing[0]):
            self._hold(_WORDS_KEPT, typing[1])
        menu = QApplication.activePopupWidget()
        source = opened_from(menu) if isinstance(menu, QMenu) else None
        if menu and source and self._has_gone(source):
            # Leave the menu open, so that a click meant for it cannot hit what lies beneath.
            for line in menu.actions():
                line.setEnabled(False)
            self._desk.tell(_MENU_GONE)

    def _is_for_another_roll(self, widget: QWidget) -> bool:
        return self._another_roll and self._panel.roll.holds(widget)

    def _has_gone(self, widget: QWidget) -> bool:
        return not widget.isVisible() or self._is_for_another_roll(widget)
