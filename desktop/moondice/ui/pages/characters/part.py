"""What the characters' sheets add to the window."""

from functools import partial

from moondice.ui.desk import Desk
from moondice.ui.pages.characters.page import NEW, CharactersPage
from moondice.ui.pages.shared.records import Recipes
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    desk.parts.pages["Characters"] = partial(CharactersPage, desk)
    desk.parts.fill("character sheet", partial(Recipes, desk))
    guide = partial(desk.show_page, "Characters", NEW)
    desk.parts.commands.append(Command("New character", guide, menu="Play"))
