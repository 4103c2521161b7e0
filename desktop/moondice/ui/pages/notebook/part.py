"""What the notebook adds to the window."""

from functools import partial

from moondice.ui.desk import Desk
from moondice.ui.pages.notebook.beside import PageBeside
from moondice.ui.pages.notebook.page import NotebookPage, ask_for_page
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    desk.parts.pages["Notebook"] = partial(NotebookPage, desk)
    desk.parts.fill("beside the table", partial(PageBeside, desk))
    desk.parts.commands.append(
        Command("New notebook page", partial(ask_for_page, desk), menu="Play", asks_words=True)
    )
