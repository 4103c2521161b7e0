"""What the rules reference adds to the window."""

from functools import partial

from moondice.ui.desk import Desk
from moondice.ui.pages.rules.gm_screen import GmScreen
from moondice.ui.pages.rules.page import SEARCH, RulesPage
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    desk.parts.pages["Rules"] = partial(RulesPage, desk)
    desk.parts.fill("gm screen", partial(GmScreen, desk))
    look_up = partial(desk.show_page, "Rules", SEARCH)
    desk.parts.commands.append(
        Command("Look up a rule", look_up, menu="Help", keys="/", asks_words=True)
    )
