"""What the rules reference adds to the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.pages.shared.titles import SEARCH
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    desk.parts.pages["Rules"] = partial(_page, desk)
    desk.parts.fill("gm screen", partial(_gm_screen, desk))
    look_up = partial(desk.show_page, "Rules", SEARCH)
    desk.parts.commands.append(
        Command("Look up a rule", look_up, menu="Help", keys="/", asks_words=True)
    )


def _page(desk: Desk) -> QWidget:
    from moondice.ui.pages.rules.page import RulesPage

    return RulesPage(desk)


def _gm_screen(desk: Desk) -> QWidget:
    from moondice.ui.pages.rules.gm_screen import GmScreen

    return GmScreen(desk)
