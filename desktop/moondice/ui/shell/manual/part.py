"""What Help adds to the window."""

from functools import partial
from typing import cast

from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    def window() -> QWidget:
        """The main window. Looked up late, since it is made after the parts are installed."""
        return cast(QWidget, desk.parent())

    def manual() -> None:
        from moondice.ui.shell.manual.pages import show_manual

        show_manual(window())

    def about() -> None:
        from moondice.ui.shell.manual.about import show_about

        show_about(window())

    command = partial(Command, menu="Help", needs_campaign=False)
    desk.parts.commands += [
        command("Manual", manual, keys="F1"),
        command("About Moondice", about),
    ]
