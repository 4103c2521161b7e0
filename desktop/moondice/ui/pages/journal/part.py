"""What the journal adds to the window."""

from functools import partial

from moondice.ui.desk import Desk
from moondice.ui.pages.journal.page import NOTE_KEY, JournalPage, ask_for_note
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    desk.parts.pages["Journal"] = partial(JournalPage, desk)
    note = partial(ask_for_note, desk)
    desk.parts.commands.append(
        Command("New journal note", note, menu="Play", keys=NOTE_KEY, asks_words=True)
    )
