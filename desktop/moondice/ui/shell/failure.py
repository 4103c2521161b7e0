"""The parts of reporting a failed start that need Qt."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QMessageLogContext, Qt, QtMsgType, qInstallMessageHandler


@contextmanager
def before_abort(last_words: Callable[[str], object]) -> Iterator[None]:
    """Qt ends the process if it cannot draw. `last_words` first gets everything that Qt said."""
    said: list[str] = []

    def hear(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        said.append(message)
        if kind != QtMsgType.QtFatalMsg:
            print(message, file=sys.stderr)
            return
        try:
            last_words("\n".join(said))
        finally:
            os._exit(1)

    previous = qInstallMessageHandler(hear)
    try:
        yield
    finally:
        qInstallMessageHandler(previous)


def show_failure(title: str, message: str) -> None:
    from PySide6.QtWidgets import QApplication, QMessageBox

    _app = QApplication.instance() or QApplication(["moondice"])
    box = QMessageBox(QMessageBox.Icon.Critical, title, message)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.exec()
