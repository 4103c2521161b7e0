"""What the handouts add to the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.pages.handouts.asking import TITLE, ask_for_letter, pick_pictures
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    desk.parts.pages[TITLE] = partial(_page, desk)
    command, screen = partial(Command, menu="Screen"), desk.screen
    desk.parts.commands += [
        command("Put up the factions’ standing", partial(screen.put_up, "factions"), keys="F9"),
        command("Take the handout down, or show it again", screen.toggle_handout, keys="F4"),
        command("Add a picture to show…", partial(pick_pictures, desk)),
        command("Write a letter", partial(ask_for_letter, desk), asks_words=True),
    ]


def _page(desk: Desk) -> QWidget:
    from moondice.ui.pages.handouts.page import HandoutsPage

    return HandoutsPage(desk)
