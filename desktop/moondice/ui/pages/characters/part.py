"""What the characters' sheets add to the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.rules.frozen import Id
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.titles import NEW
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    desk.parts.pages["Characters"] = partial(_page, desk)
    desk.parts.fill("character sheet", partial(_recipes, desk))
    guide = partial(desk.show_page, "Characters", NEW)
    desk.parts.commands.append(Command("New character", guide, menu="Play"))


def _page(desk: Desk) -> QWidget:
    from moondice.ui.pages.characters.page import CharactersPage

    return CharactersPage(desk)


def _recipes(desk: Desk, who: Id) -> QWidget:
    from moondice.ui.pages.shared.records import Recipes

    return Recipes(desk, who)
