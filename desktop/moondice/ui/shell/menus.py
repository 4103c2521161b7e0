"""The menu bar, which lists every part's commands and gives them their keys."""

from typing import get_args

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from moondice.ui.desk import Desk
from moondice.ui.parts import Command, Menu
from moondice.ui.widgets.buttons import menu_words, native_keys


class MenuBar(QMenuBar):
    """A line for each command. Those that need a campaign are disabled until one is open."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._playing_only: list[QAction] = []
        for name in get_args(Menu):
            menu = QMenu(f"&{name}", self)  # Alt and its first letter open it
            menu.addActions([self._line(one) for one in desk.parts.commands if one.menu == name])
            self.addMenu(menu)
        desk.opened.connect(self._enable)
        self._enable()

    def _line(self, command: Command) -> QAction:
        action = QAction(menu_words(command.title), self)
        keys = [QKeySequence(command.keys)]
        if command.usual_keys:
            keys += [one for one in QKeySequence.keyBindings(command.usual_keys) if one not in keys]
        if command.has_typing_key:
            # Show the key but do not bind it: `Keyboard` runs the command if nobody is typing.
            # Brackets on a Mac, whose menu bar would bind whatever follows a tab as a shortcut.
            form = "{} ({})" if self.isNativeMenuBar() else "{}\t{}"
            action.setText(form.format(action.text(), native_keys(command.keys)))
        else:
            action.setShortcuts(keys)
        if command.menu == "Go":
            # A Mac would move “Settings” to the application's menu, and change its key.
            action.setMenuRole(QAction.MenuRole.NoRole)
        action.triggered.connect(lambda: command.run())
        if command.needs_campaign:
            self._playing_only.append(action)
        return action

    def _enable(self) -> None:
        for action in self._playing_only:
            action.setEnabled(self._desk.file is not None)
