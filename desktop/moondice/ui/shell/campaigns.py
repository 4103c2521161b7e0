"""The File menu's commands for starting and opening campaigns."""

from functools import partial

from moondice.host.campaigns import SUFFIX
from moondice.ui.desk import Desk
from moondice.ui.parts import Command
from moondice.ui.widgets.file_dialogs import ask_for_file


def install(desk: Desk) -> None:
    anytime = partial(Command, menu="File", needs_campaign=False)
    desk.parts.commands += [
        anytime("New campaign…", partial(desk.use, None), keys="Ctrl+N"),
        anytime("Open a campaign…", partial(pick, desk), keys="Ctrl+O"),
        anytime("Open a fresh sample", desk.campaigns.open_sample),
    ]


def pick(desk: Desk) -> None:
    if path := ask_for_file("Open a campaign", f"Moondice campaigns (*{SUFFIX})", desk.folder):
        desk.open(path)
