"""Puts the window together from its parts, and shows it."""

import signal
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_documents_path, user_log_path
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from moondice.host.prefs import Prefs
from moondice.ui.desk import Desk
from moondice.ui.pages.characters import part as characters
from moondice.ui.pages.crew import part as crew
from moondice.ui.pages.factions import part as factions
from moondice.ui.pages.handouts import part as handouts
from moondice.ui.pages.journal import part as journal
from moondice.ui.pages.notebook import part as notebook
from moondice.ui.pages.rules import part as reference
from moondice.ui.pages.settings import appearance as appearance_settings
from moondice.ui.pages.settings import part as settings
from moondice.ui.pages.table import part as table
from moondice.ui.pages.variants import part as variants
from moondice.ui.phone_side import part as phones
from moondice.ui.roll_panel import part as panel
from moondice.ui.second_screen import part as screen
from moondice.ui.shell import appearance, campaigns, placement
from moondice.ui.shell.application import Application
from moondice.ui.shell.bugs import survive_bugs
from moondice.ui.shell.files import part as files
from moondice.ui.shell.manual import part as manual
from moondice.ui.shell.window import MainWindow
from moondice.ui.sources import part as sources

if TYPE_CHECKING:
    from moondice.host.phone_switch import MakeSwitch

# Pages, menus, Settings and the status bar all keep this order.
PARTS = (
    campaigns,
    table,
    characters,
    crew,
    factions,
    journal,
    reference,
    panel,
    variants,
    sources,
    phones,
    screen,
    appearance_settings,
    files,
    settings,
    notebook,
    handouts,
    manual,
)


def make_window(prefs: Prefs, folder: Path, make_switch: "MakeSwitch | None" = None) -> MainWindow:
    """Without `make_switch`, the window has no support for phones."""
    desk = Desk(prefs, folder, make_switch)
    for part in PARTS:
        part.install(desk)
    window = MainWindow(desk)
    desk.setParent(window)
    return window


def reopen(desk: Desk, path: Path | None = None) -> None:
    """Open the campaign that was asked for, or else the last one."""
    if wanted := path or next(iter(desk.campaigns.recent()), None):
        desk.open(wanted)


def start(
    path: Path | None, make_switch: "MakeSwitch | None" = None
) -> tuple[QApplication, MainWindow]:
    """Make the application and show its window, but do not run the event loop."""
    prefs = Prefs.of_this_user()
    with appearance.text_scaled(prefs):
        app = Application(["moondice", "-style", "fusion"])
    app.setDesktopFileName("moondice")
    app.setWindowIcon(QIcon(str(resources.files("moondice_resources") / "icon.svg")))
    window = make_window(prefs, user_documents_path() / "Moondice", make_switch)
    survive_bugs(window.desk, user_log_path("moondice") / "moondice.log")
    # Every move is on the disk already, so Ctrl+C may simply end the app.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    placement.restore(window, prefs)
    reopen(window.desk, path)
    app.file_given.connect(window.desk.open)
    window.show()
    return app, window
