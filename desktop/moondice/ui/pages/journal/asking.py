"""Asking for a note, which can be done from any page."""

from moondice.rules.core.table.notes import write_note
from moondice.ui.desk import Desk

NOTE_KEY = "J"


def ask_for_note(desk: Desk) -> None:
    caption = "A note in the journal, which players never see"
    desk.ask_words(caption, lambda words: desk.do(write_note, words))
