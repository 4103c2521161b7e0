"""Asking where a file is, or should go."""

import os
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFileDialog

from moondice.ui.desk import Desk


def where_from(desk: Desk, title: str, kinds: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(
        QApplication.activeWindow(), title, str(desk.folder), f"{kinds};;All files (*)"
    )
    return list(map(Path, names))


def where_to(title: str, suggested: Path, *, replace: bool = True) -> Path | None:
    """Ask where to save, and add a missing suffix. `replace` asks before overwriting a file."""
    dialog = QFileDialog(QApplication.activeWindow(), title, str(suggested.parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(f"*{suggested.suffix}")
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replace)
    dialog.selectFile(suggested.name)
    typed = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if typed is None or typed.suffix:
        return typed
    chosen = typed.with_suffix(suggested.suffix)
    # The dialog asked only about the name as it was typed, so it must ask about this one too.
    return where_to(title, chosen) if replace and os.path.lexists(chosen) else chosen


def show_in_system(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))
