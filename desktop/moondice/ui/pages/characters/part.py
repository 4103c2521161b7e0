"""What the characters' sheets add to the window."""

from functools import partial

from moondice.ui.desk import Desk
from moondice.ui.parts import Command, later

NEW = "new"


def install(desk: Desk) -> None:
    desk.parts.pages["Characters"] = later("pages.characters.page:CharactersPage", desk)
    guide = partial(desk.show_page, "Characters", NEW)
    desk.parts.commands.append(Command("New character", guide, menu="Play"))
