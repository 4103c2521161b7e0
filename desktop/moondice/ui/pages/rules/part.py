"""What the rules reference adds to the window."""

from collections.abc import Iterator
from functools import partial

from moondice.rules.core.handbook.reference import reference
from moondice.ui.desk import Desk
from moondice.ui.pages.rules.gm_screen import GmScreen
from moondice.ui.pages.rules.page import SEARCH, RulesPage
from moondice.ui.parts import Command, Found, Rank


def install(desk: Desk) -> None:
    desk.parts.pages["Rules"] = partial(RulesPage, desk)
    desk.parts.fill("gm screen", partial(GmScreen, desk))
    look_up = partial(desk.show_page, "Rules", SEARCH)
    desk.parts.commands.append(
        Command("Look up a rule", look_up, menu="Help", keys="/", asks_words=True)
    )
    desk.parts.finders.append(partial(_findable, desk))


def _findable(desk: Desk) -> Iterator[Found]:
    for entry in reference(desk.game):
        show = partial(desk.show_page, "Rules", entry.title)
        yield Found(entry.title, "rule", show, Rank.TO_READ)
