"""What Help adds to the window."""

from functools import partial

from moondice.ui.desk import Desk
from moondice.ui.parts import Command, later


def install(desk: Desk) -> None:
    manual, about = later("shell.manual.pages:show_manual"), later("shell.manual.about:show_about")
    command = partial(Command, menu="Help", needs_campaign=False)
    desk.parts.commands += [
        command("Manual", lambda: manual(desk.parent()), keys="F1"),
        command("About Moondice", lambda: about(desk.parent())),
    ]
