"""The GM's window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from moondice.rules.frozen import Id
from moondice.ui.desk import Desk
from moondice.ui.parts import Command
from moondice.ui.roll_panel.panel import RollPanel
from moondice.ui.shell import placement
from moondice.ui.shell.files.dropping import may_drop, take_dropped
from moondice.ui.shell.keyboard import Keyboard
from moondice.ui.shell.menus import MenuBar
from moondice.ui.shell.quick import QuickBar
from moondice.ui.shell.rail import Rail
from moondice.ui.shell.status import NoticeBar, StatusBar
from moondice.ui.widgets import style_sheet, theme
from moondice.ui.widgets.focus import next_stop, show_in_scroll, step_back
from moondice.ui.widgets.layout import WhenShown, boxed, column, divider, row


class MainWindow(QMainWindow):
    """The list of pages, the open page and the roll panel; or with no campaign, the welcome."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.pages: dict[str, QWidget] = {}
        self._pages = QStackedWidget()
        self.rail = Rail(desk, desk.parts.pages)
        self.panel = RollPanel(desk)
        self.status = StatusBar(desk, self.find_anything)
        self._welcome = WhenShown(self._make_welcome)
        self._stage = QStackedWidget()
        self._stage.addWidget(self._welcome)
        self._stage.addWidget(self._pages)
        self.notices = NoticeBar(desk)
        # A notice takes room from the page, since floating over it could cover a button.
        middle = column(self.notices, gap=0)
        middle.insertWidget(0, self._stage, 1)
        self._edge = divider(upright=True)
        across = row(self.rail, middle, self._edge, self.panel, gap=0)
        self.setCentralWidget(boxed(column(across, self.status, gap=0)))
        self.quick = QuickBar()
        self.quick.setParent(self)
        self.quick.hide()
        self.keyboard = Keyboard(self, desk, self.panel, self.quick)
        self.quick.resized.connect(self._place_quick_bar)
        desk.parts.commands += self._commands()
        self.setMenuBar(MenuBar(desk))
        self.setAcceptDrops(True)
        # So that a click on the background leaves a text field.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumSize(*theme.SMALLEST_WINDOW)
        self.resize(*theme.USUAL_WINDOW)
        desk.opened.connect(self._show_campaign)
        desk.noticed.connect(self.notices.say)
        desk.page_wanted.connect(self.show_page)
        desk.words_wanted.connect(self.quick.ask)
        desk.phones_changed.connect(self._guard_against_phones)
        self._show_campaign()

    @property
    def welcome(self) -> QWidget:
        return self._welcome.content

    def show_page(self, name: str, subject: Id = "") -> None:
        if name not in self.pages:
            self.pages[name] = self.desk.parts.pages[name]()
            self._pages.addWidget(self.pages[name])
        self.setFocus()
        self._pages.setCurrentWidget(self.pages[name])
        self.rail.mark(name)
        reveal: Callable[[Id], None] | None = getattr(self.pages[name], "reveal", None)
        if subject and reveal:
            reveal(subject)

    def find_anything(self) -> None:
        from moondice.ui.shell.finding import Finder

        self.quick.find_with(lambda: Finder(self.desk, self.panel.prompts).lines)

    def setVisible(self, visible: bool) -> None:
        if visible:
            # No sooner: under a style sheet, Qt restyles a widget for each layout that it joins.
            style_sheet.apply()
        super().setVisible(visible)

    def focusNextPrevChild(self, next: bool) -> bool:
        current = self.focusWidget()
        if current and not (current.isVisible() and current.isEnabled()):
            step_back(current)
            return False
        start = current if current and current is not self else self._tab_start()
        stop = next_stop(self, start, next)
        if stop:
            stop.setFocus(Qt.FocusReason.TabFocusReason)
            show_in_scroll(stop)
        return stop is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.keyboard.take(event):
            return
        if event.key() == Qt.Key.Key_Escape and self.notices.isVisible():
            self.notices.hide()
        elif event.key() == Qt.Key.Key_Escape and self.desk.file:
            self.desk.dice.put_away()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if may_drop(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        take_dropped(self.desk, event.mimeData())
        event.acceptProposedAction()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_quick_bar()

    def closeEvent(self, event: QCloseEvent) -> None:
        if typing := QApplication.focusWidget():
            typing.clearFocus()  # which commits what was typed
        if self.isVisible():
            placement.remember(self, self.desk.prefs)
        self.hide()
        self.desk.close()
        super().closeEvent(event)

    def _guard_against_phones(self) -> None:
        """From when the phones first come on, keep their moves from spoiling the GM's."""
        if self.desk.phones and self.desk.phones.on:
            from moondice.ui.shell.overtaking import Overtaking
            from moondice.ui.shell.unfinished import Unfinished

            self.desk.phones_changed.disconnect(self._guard_against_phones)
            Overtaking(self, self.desk, self.panel)
            Unfinished(self, self.desk, self.panel, self.keyboard.hold)

    def _make_welcome(self) -> QWidget:
        from moondice.ui.shell.welcome import Welcome

        return Welcome(self.desk)

    def _list_keys(self) -> None:
        from moondice.ui.shell.keys import KeyList

        KeyList(self, self.desk.parts.commands).show()

    def _tab_start(self) -> QWidget:
        """Where Tab begins: a notice with buttons, else the open roll or prompt, else the page."""
        if self.notices.isVisible() and self.notices.notice.actions:
            return self.notices
        if self.desk.game.campaign.roll or self.panel.prompts.views.widgets:
            return self.panel
        return self._pages

    def _show_campaign(self) -> None:
        file = self.desk.file
        self.setWindowTitle(f"{file.path.stem} – Moondice" if file else "Moondice")
        self._stage.setCurrentWidget(self._pages if file else self._welcome)
        for widget in (self.rail, self._edge, self.panel, self.status):
            widget.setVisible(file is not None)
        if file:
            self.show_page("Table")

    def _place_quick_bar(self) -> None:
        left = theme.RAIL_WIDTH if self.desk.file else 0
        room = self.width() - left - (theme.PANEL_WIDTH if self.desk.file else 0)
        width = min(560, room - 2 * theme.PAD)
        height = max(self.quick.heightForWidth(width), self.quick.minimumSizeHint().height())
        self.quick.setGeometry(left + (room - width) // 2, 70, width, height)

    def _commands(self) -> list[Command]:
        desk, anytime = self.desk, partial(Command, needs_campaign=False)
        redo = QKeySequence.StandardKey.Redo
        return [
            Command("Undo", desk.undo, menu="Edit", keys="Ctrl+Z"),
            Command("Redo", desk.redo, menu="Edit", keys="Ctrl+Shift+Z", usual_keys=redo),
            anytime("Find anything", self.find_anything, menu="Go", keys="Ctrl+K"),
            *(
                Command(name, partial(desk.show_page, name), menu="Go", keys=f"Ctrl+{number}")
                for number, name in enumerate(desk.parts.pages, 1)
            ),
            anytime("Keys", self._list_keys, menu="Help", keys="?"),
            anytime("Quit", self.close, menu="File", keys="Ctrl+Q"),
        ]
