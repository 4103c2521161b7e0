"""Puts the window together from its parts, and runs it."""

import logging
import os
import signal
import sys
from importlib import resources
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from platformdirs import user_documents_path, user_log_path
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from moondice.ui.characters import part as characters
from moondice.ui.crew import part as crew
from moondice.ui.desk import Desk
from moondice.ui.evening import part as evening
from moondice.ui.factions import part as factions
from moondice.ui.files import part as files
from moondice.ui.hacks import part as hacks
from moondice.ui.journal import part as journal
from moondice.ui.manual import part as manual
from moondice.ui.panel import part as panel
from moondice.ui.prefs import Prefs
from moondice.ui.reference import part as reference
from moondice.ui.screen import controls as screen
from moondice.ui.settings import part as settings
from moondice.ui.shell import appearance, campaigns
from moondice.ui.shell.window import MainWindow
from moondice.ui.sources import part as sources
from moondice.ui.table import part as table

# Pages, menus, Settings and the status bar all keep this order.
PARTS = (
    campaigns,
    table,
    evening,
    characters,
    crew,
    factions,
    journal,
    reference,
    panel,
    hacks,
    sources,
    screen,
    appearance,
    files,
    settings,
    manual,
)


def make_window(prefs: Prefs, folder: Path) -> MainWindow:
    desk = Desk(prefs, folder)
    for part in PARTS:
        part.install(desk)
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
    app.setWindowIcon(QIcon(str(resources.files("moondice_resources") / "icon.svg")))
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
