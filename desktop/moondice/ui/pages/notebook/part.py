"""What the notebook adds to the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.pages.notebook.asking import ask_for_page
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    desk.parts.pages["Notebook"] = partial(_page, desk)
    desk.parts.fill("beside the table", partial(_beside, desk))
    desk.parts.commands.append(
        Command("New notebook page", partial(ask_for_page, desk), menu="Play", asks_words=True)
    )


def _page(desk: Desk) -> QWidget:
    from moondice.ui.pages.notebook.page import NotebookPage

    return NotebookPage(desk)


def _beside(desk: Desk) -> QWidget:
    from moondice.ui.pages.notebook.beside import PageBeside

    return PageBeside(desk)
