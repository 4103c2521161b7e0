"""What a character's player has written on their phone."""

from moondice.rules.core.character.player_notes import write_player_notes
from moondice.rules.frozen import Id
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.sections import Section
from moondice.ui.widgets.text import Notes

_TITLE = "The player’s notes"


class PlayerNotes(Section):
    """The sheet's section for the player's own notes. The player sees any edit by the GM."""

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__(desk, who)
        self.notes = Notes(self._write, "Their player sees this")
        self.notes.setAccessibleName(_TITLE)
        self.lay_out(_TITLE, self.notes)

    def refresh(self) -> None:
        # A phone may change the notes at any moment, which must not wipe what the GM is typing.
        if not (self.notes.hasFocus() and self.notes.document().isModified()):
            self.notes.set_text(self.game.character(self.subject).player_notes)

    def _write(self, text: str) -> None:
        self.desk.do(write_player_notes, self.subject, text)
