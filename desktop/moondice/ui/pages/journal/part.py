"""What the journal adds to the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.pages.journal.asking import NOTE_KEY, ask_for_note
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    desk.parts.pages["Journal"] = partial(_page, desk)
    note = partial(ask_for_note, desk)
    desk.parts.commands.append(
        Command("New journal note", note, menu="Play", keys=NOTE_KEY, asks_words=True)
    )


def _page(desk: Desk) -> QWidget:
    from moondice.ui.pages.journal.page import JournalPage

    return JournalPage(desk)
