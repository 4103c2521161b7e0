"""The File menu's commands for starting and opening campaigns."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog

from moondice.host.campaigns import SUFFIX
from moondice.ui.desk import Desk
from moondice.ui.parts import Command

_FILTER = f"Moondice campaigns (*{SUFFIX});;All files (*)"


def install(desk: Desk) -> None:
    anytime = partial(Command, menu="File", needs_campaign=False)
    desk.parts.commands += [
        anytime("New campaign…", partial(desk.use, None), keys="Ctrl+N"),
        anytime("Open a campaign…", partial(pick, desk), keys="Ctrl+O"),
        anytime("Open a fresh sample", desk.campaigns.open_sample),
    ]


def pick(desk: Desk) -> None:
    window = QApplication.activeWindow()
    name, _ = QFileDialog.getOpenFileName(window, "Open a campaign", str(desk.folder), _FILTER)
    if name:
        desk.open(Path(name))
