"""Choosing what to import."""

from PySide6.QtGui import QGuiApplication

from moondice.ui.desk import Desk
from moondice.ui.shell.files import dialogs

_KINDS = "What can be imported (*.json *.db *.xlsx *.xls *.ods *.csv *.tsv *.txt *.md *.toml)"


def pick(desk: Desk) -> None:
    if paths := dialogs.where_from(desk, "Import", _KINDS):
        desk.host.importing.offer(paths)


def paste(desk: Desk) -> None:
    text = QGuiApplication.clipboard().text()
    if text.strip():
        desk.host.importing.offer_text(text)
    else:
        desk.tell("Copy the rows in your spreadsheet first, with their header.", bad=True)
