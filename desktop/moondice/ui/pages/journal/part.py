"""What the journal adds to the window."""

from moondice.ui.desk import Desk
from moondice.ui.parts import Command, later

NOTE_KEY = "J"


def install(desk: Desk) -> None:
    desk.parts.pages["Journal"] = later("pages.journal.page:JournalPage", desk)
    note = later("pages.journal.page:ask_for_note", desk)
    desk.parts.commands.append(
        Command("New journal note", note, menu="Play", keys=NOTE_KEY, asks_words=True)
    )
