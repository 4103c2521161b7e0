"""What Help adds to the window."""

from functools import partial
from typing import cast

from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.parts import Command
from moondice.ui.shell.manual.about import show_about
from moondice.ui.shell.manual.pages import show_manual


def install(desk: Desk) -> None:
    def window() -> QWidget:
        """The desk's parent, which is made after the parts are installed."""
        return cast(QWidget, desk.parent())

    command = partial(Command, menu="Help", needs_campaign=False)
    desk.parts.commands += [
        command("Manual", lambda: show_manual(window()), keys="F1"),
        command("About Moondice", lambda: show_about(window())),
    ]
