"""Asking for a picture or a letter, which can be done from any page."""

from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog

from moondice.rules.core.table.handouts import add_letter
from moondice.ui.desk import Desk
from moondice.ui.roll_panel.photos import PICTURE_FILES

TITLE = "Handouts"


def pick_pictures(desk: Desk) -> None:
    window = QApplication.activeWindow()
    names = QFileDialog.getOpenFileNames(window, "Pictures to show", "", PICTURE_FILES)[0]
    desk.host.handouts.add([Path(name) for name in names])


def ask_for_letter(desk: Desk) -> None:
    def begin(name: str) -> bool:
        if begun := desk.do(add_letter, name):
            desk.show_page(TITLE, list(desk.game.campaign.handouts)[-1])
        return begun

    desk.ask_words("A name for the letter, which players never see", begin)
