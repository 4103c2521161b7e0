"""Asking where a file is, or should go."""

import os
from pathlib import Path

# Importing QFileDialog itself would make PySide6 build that class at launch, which is slow.
from PySide6 import QtWidgets


def ask_for_file(title: str, kinds: str, folder: Path | str = "") -> Path | None:
    """`kinds` is a filter in Qt's form, such as "Pictures (*.jpg *.png)"."""
    window = QtWidgets.QApplication.activeWindow()
    name, _ = QtWidgets.QFileDialog.getOpenFileName(window, title, str(folder), _or_any(kinds))
    return Path(name) if name else None


def ask_for_files(title: str, kinds: str, folder: Path | str = "") -> list[Path]:
    window = QtWidgets.QApplication.activeWindow()
    names, _ = QtWidgets.QFileDialog.getOpenFileNames(window, title, str(folder), _or_any(kinds))
    return list(map(Path, names))


def ask_where_to(title: str, suggested: Path, *, replace: bool = True) -> Path | None:
    """Ask where to save, and add a missing suffix. `replace` asks before overwriting a file."""
    dialog = QtWidgets.QFileDialog(
        QtWidgets.QApplication.activeWindow(), title, str(suggested.parent)
    )
    dialog.setAcceptMode(dialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(f"*{suggested.suffix}")
    dialog.setOption(dialog.Option.DontConfirmOverwrite, not replace)
    dialog.selectFile(suggested.name)
    typed = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if typed is None or typed.suffix:
        return typed
    chosen = typed.with_suffix(suggested.suffix)
    # The dialog asked only about the name as it was typed, so it must ask about this one too.
    return ask_where_to(title, chosen) if replace and os.path.lexists(chosen) else chosen


def _or_any(kinds: str) -> str:
    return f"{kinds};;All files (*)"
