"""Asking for a picture or a letter, which can be done from any page."""

from moondice.rules.core.table.handouts import add_letter
from moondice.ui.desk import Desk
from moondice.ui.roll_panel.photos import PICTURE_FILES
from moondice.ui.widgets.file_dialogs import ask_for_files

TITLE = "Handouts"


def pick_pictures(desk: Desk) -> None:
    desk.host.handouts.add(ask_for_files("Pictures to show", PICTURE_FILES))


def ask_for_letter(desk: Desk) -> None:
    def begin(name: str) -> bool:
        if begun := desk.do(add_letter, name):
            desk.show_page(TITLE, list(desk.game.campaign.handouts)[-1])
        return begun

    desk.ask_words("A name for the letter, which players never see", begin)
