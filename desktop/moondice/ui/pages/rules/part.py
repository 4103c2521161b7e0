"""What the rules reference adds to the window."""

from collections.abc import Iterator
from functools import partial

from moondice.rules.core.handbook.reference import reference
from moondice.ui.desk import Desk
from moondice.ui.parts import Command, Found, Rank, later

SEARCH = "\0search"


def install(desk: Desk) -> None:
    desk.parts.pages["Rules"] = later("pages.rules.page:RulesPage", desk)
    desk.parts.fill("gm screen", later("pages.rules.gm_screen:GmScreen", desk))
    look_up = partial(desk.show_page, "Rules", SEARCH)
    desk.parts.commands.append(
        Command("Look up a rule", look_up, menu="Help", keys="/", asks_words=True)
    )
    desk.parts.finders.append(partial(_findable, desk))


def _findable(desk: Desk) -> Iterator[Found]:
    for entry in reference(desk.game):
        show = partial(desk.show_page, "Rules", entry.title)
        yield Found(entry.title, "rule", show, Rank.TO_READ)
