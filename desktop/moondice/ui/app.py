"""Puts the window together from its parts, and runs it."""

import logging
import os
import signal
import sys
from importlib.resources import files
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from platformdirs import user_documents_path, user_log_path
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from moondice.ui import fairness, hacks, help, variants
from moondice.ui.characters import page as characters
from moondice.ui.crew import page as crew
from moondice.ui.desk import Desk
from moondice.ui.evening import checklist
from moondice.ui.factions import page as factions
from moondice.ui.files import commands as file_commands
from moondice.ui.journal import page as journal
from moondice.ui.panel import commands as dice_commands
from moondice.ui.prefs import Prefs
from moondice.ui.reference import page as reference
from moondice.ui.screen import controls as second_screen
from moondice.ui.sheets import packs
from moondice.ui.shell import appearance, campaigns, settings
from moondice.ui.shell.window import MainWindow
from moondice.ui.sources import controls as sensors
from moondice.ui.table import page as table

# Pages, menus, Settings and the status bar all keep this order.
PARTS = (
    campaigns.install,
    table.install,
    checklist.install,
    characters.install,
    crew.install,
    factions.install,
    journal.install,
    reference.install,
    dice_commands.install,
    variants.install,
    hacks.install,
    sensors.install,
    second_screen.install,
    packs.install,
    appearance.install,
    fairness.install,
    file_commands.install,
    settings.install,
    help.install,
)


def make_window(prefs: Prefs, folder: Path) -> MainWindow:
    desk = Desk(prefs, folder)
    for install in PARTS:
        install(desk)
    window = MainWindow(desk)
    desk.setParent(window)
    return window


def reopen(desk: Desk, path: Path | None = None) -> None:
    """Open the campaign that was asked for, or else the last one."""
    if wanted := path or next(iter(campaigns.recent(desk)), None):
        desk.open(wanted)


def run(path: Path | None) -> int:
    prefs = Prefs.of_this_user()
    if (size := prefs.get("appearance", appearance.Appearance).text_size) != 100:
        os.environ.setdefault("QT_SCALE_FACTOR", str(size / 100))
    app = QApplication(["moondice"])
    app.setDesktopFileName("moondice")
    app.setWindowIcon(QIcon(str(files("moondice_resources") / "icon.svg")))
    window = make_window(prefs, user_documents_path() / "Moondice")
    survive_bugs(window.desk, user_log_path("moondice") / "moondice.log")
    # Every move is on the disk already, so Ctrl+C may simply end the app.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.resize(window.size().boundedTo(window.screen().availableSize()))
    reopen(window.desk, path)
    window.show()
    return app.exec()


def survive_bugs(desk: Desk, log_file: Path) -> None:
    """From now on a bug is logged and owned up to, and the app goes on."""
    log, where = logging.getLogger("moondice"), f"in {log_file}"
    try:
        log_file.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_file, maxBytes=500_000, backupCount=1, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        log.addHandler(handler)
    except OSError:
        where = "on standard error"

    def own_up(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        log.error("A bug", exc_info=(kind, error, trace))
        desk.tell(f"Moondice hit a bug. Your campaign is safe. The details are {where}.", bad=True)

    sys.excepthook = own_up
