"""Choosing what to import."""

from PySide6.QtGui import QGuiApplication

from moondice.ui.desk import Desk
from moondice.ui.widgets import file_dialogs

_KINDS = "What can be imported (*.json *.db *.xlsx *.xls *.ods *.csv *.tsv *.txt *.md *.toml)"


def pick(desk: Desk) -> None:
    if paths := file_dialogs.ask_for_files("Import", _KINDS, desk.folder):
        desk.host.importing.offer(paths)


def paste(desk: Desk) -> None:
    text = QGuiApplication.clipboard().text()
    if text.strip():
        desk.host.importing.offer_text(text)
    else:
        desk.tell("Copy the rows in your spreadsheet first, with their header.", bad=True)
