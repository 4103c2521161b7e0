"""Works the real window as a user would."""

import warnings

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QScrollArea

from moondice.ui.second_screen.second import SecondScreen
from moondice.ui.widgets.text import Label


def settle():
    for _ in range(3):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def scroll_to(widget):
    """Nobody can click what is out of sight, and a menu opened from there is cut short."""
    holder = widget.parentWidget()
    while holder and widget.visibleRegion().isEmpty():
        if isinstance(holder, QScrollArea):
            holder.ensureWidgetVisible(widget)
        holder = holder.parentWidget()


class Driver:
    """`moves` counts clicks and keys, for the promises on how few a task takes."""

    def __init__(self, window):
        self.window, self.desk = window, window.desk
        self.panel, self.roll = window.panel, window.panel.roll
        self.second = self.desk.findChild(SecondScreen)
        self.moves = 0

    @property
    def game(self):
        return self.desk.game

    @property
    def table(self):
        return self.window.pages["Table"]

    @property
    def notice(self):
        return self.window.notices.notice.text if self.window.notices.isVisible() else ""

    def named(self, name):
        return next(e for e in self.game.campaign.entities() if getattr(e, "name", "") == name)

    def card(self, name):
        return self.table.cards[self.named(name).id]

    def tile(self, name):
        return self.table.clocks.tiles[self.named(name).id]

    def page(self, name):
        self.click(self.window.rail.buttons[name])
        return self.window.pages[name]

    def button(self, words, within=None):
        """The first visible button whose words start so."""
        buttons = [
            b for b in (within or self.window).findChildren(QAbstractButton) if b.isVisible()
        ]
        names = [button.accessibleName() or button.text() for button in buttons]
        found = [b for b, name in zip(buttons, names, strict=True) if name.startswith(words)]
        assert found, f"no “{words}” among {names}"
        return found[0]

    def label(self, words, within=None):
        """The visible label that says just this."""
        labels = (within or self.window).findChildren(Label)
        return next(label for label in labels if label.isVisible() and label.text() == words)

    def words(self, within=None):
        """Every visible label, a line each."""
        labels = (within or self.window).findChildren(Label)
        return "\n".join(label.text() for label in labels if label.isVisible())

    def click(self, target, within=None, at=None):
        """Click a widget, or the button with these words."""
        widget = self.button(target, within) if isinstance(target, str) else target
        assert widget.isVisible()
        scroll_to(widget)
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or widget.rect().center())
        self._moved()

    def click_box(self, track, box):
        """Click a box of a track or a row of dots, counted from 1."""
        across = track.width() * (box - 0.5) / track.segments
        self.click(track, at=QPoint(int(across), track.height() // 2))

    def pick(self, words):
        """Choose a line of the open menu."""
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        lines = [action for action in menu.actions() if action.text().startswith(words)]
        assert lines, f"no “{words}” among {[action.text() for action in menu.actions()]}"
        menu.setActiveAction(lines[0])
        # Not by mouse: Qt ignores a click on a line that happens to open under the pointer.
        QTest.keyClick(menu, Qt.Key.Key_Return)
        self._moved()
        assert QApplication.activePopupWidget() is not menu, f"“{words}” could not be chosen"
        self._activate()

    def press(self, keys):
        """One key, such as "Ctrl+Z" or "Return", through the window's shortcuts and focus."""
        combination = QKeySequence(keys)[0]
        self._activate()
        handle = self.window.windowHandle()
        QTest.keyClick(handle, combination.key(), combination.keyboardModifiers())
        self.window.keyboard.sorter.pause()  # the hand is lifted, without waiting for the timer
        self._moved()

    def type(self, text, enter=True):
        self._activate()
        for letter in text:
            target = QApplication.focusWidget() or self.window
            QTest.sendKeyEvent(
                QTest.KeyAction.Click, target, Qt.Key.Key_unknown, letter, Qt.KeyboardModifier(0)
            )
        if enter:
            self.press("Return")

    def action(self, name, trait):
        self.click(self.card(name).ratings.buttons[trait])

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
        # Qt 6.8 takes only a whole point, which later versions deprecate.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            QApplication.sendEvent(self.window, QDragEnterEvent(QPoint(9, 9), *how))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(9, 9), *how))

    def _activate(self):
        if QApplication.activeWindow() is not self.window:
            self.window.activateWindow()
            settle()

    def _moved(self):
        self.moves += 1
        settle()
