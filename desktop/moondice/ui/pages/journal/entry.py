"""One entry of the journal."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from moondice.campaign.history.journal import Entry
from moondice.rules.core.table.notes import NOTE, note_entry, note_in
from moondice.rules.dice import Die, Source, Throw, write_dice
from moondice.rules.engine.roll_kind import kind_of_roll
from moondice.rules.model.pending import Roll
from moondice.rules.words import dotted
from moondice.ui.desk import Desk
from moondice.ui.pages.journal.correction import Correction
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.layout import Card, Flow, column, row
from moondice.ui.widgets.paint import paint_die, smooth
from moondice.ui.widgets.text import Editable, Label
from moondice.ui.widgets.theme import Tone

_DIE = 24
_SOURCES = {
    Source.CLICKED: "clicked",
    Source.TYPED: "typed",
    Source.ROLLED: "rolled by the app",
    Source.PHOTO: "read from a photo",
}


def provenance(throw: Throw) -> str:
    """How the dice were entered, in words."""
    how = [_SOURCES.get(throw.source, f"read by the {throw.source}")]
    if throw.called:
        how.append("best die called")
    if throw.corrected:
        how.append("corrected")
    return ", ".join(how)


def stakes(roll: Roll) -> str:
    """A roll's position and effect. File format 1 kept them only as set, before any bonus."""
    if roll.result and roll.result.detail:
        return roll.result.detail.text
    position, effect = roll.settings.get("position"), roll.settings.get("effect")
    return f"Set at {position}, {effect}" if position and effect else ""


class _Dice(QWidget):
    def __init__(self, dice: Sequence[Die]) -> None:
        super().__init__()
        self._dice = dice
        self.setFixedHeight(_DIE)
        self.setMinimumWidth(len(dice) * _DIE)
        self.setAccessibleName(write_dice(dice))

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(_DIE, self.width() / len(self._dice))
        with smooth(self) as painter:
            for index, die in enumerate(self._dice):
                paint_die(painter, QRectF(index * side, 0, side, _DIE), die)


class EntryRow(Card):
    """A roll, a change or a note, with its time. It is dimmed once undone or amended."""

    def __init__(self, desk: Desk, entry: Entry) -> None:
        game, receipt, note = desk.game, entry.receipt, note_in(entry.receipt)
        roll = receipt.roll
        super().__init__(fill="card" if entry.stands and (note or roll) else None)
        self._desk, self._entry = desk, entry
        self.editor: Editable | None = None
        self.correction: Correction | None = None
        self.set_edge(None if entry.stands else "line", dashed=True)

        def toned(tone: Tone) -> Tone:
            return tone if entry.stands else "quiet"

        words = self._words = column(gap=1)
        if roll and roll.result and roll.throw:
            kind = kind_of_roll(game, roll) if roll.kind in game.rules.rolls else None
            outcome = theme.outcome_tone(
                roll.result.choice.outcome if kind and kind.graded else None
            )
            line = Flow(gap=10)
            line.addWidget(Label(roll.result.title, "name", toned("text")))
            line.addWidget(_Dice(roll.throw.dice))
            line.addWidget(Label(roll.result.headline, "name", toned(outcome)))
            if at_stake := stakes(roll):
                line.addWidget(Label(at_stake, "body", toned("text")))
            line.addWidget(Label(provenance(roll.throw), "small", "quiet"))
            words.addLayout(line)
            for told in roll.result.story:
                words.addWidget(Label(told.text, "body", toned("text"), wrap=True))
        else:
            words.addWidget(Label(note or receipt.title, "body", toned("text"), wrap=True))
        for said in receipt.lines:
            text = said.text + (" (secret)" if said.secret and not receipt.secret else "")
            words.addWidget(
                Label(text, "small", toned("moon" if said.silver else "quiet"), wrap=True)
            )
        if entry.note:
            words.addWidget(Label(NOTE + entry.note, "body", toned("warning"), wrap=True))

        time = Label(f"{entry.when:%H:%M}", "small", "quiet")
        time.setFixedSize(42, _DIE if roll else 20)
        private = "GM’s note" if note else "secret" if receipt.secret else ""
        phone = "from a phone" if receipt.by_phone else ""
        fate = "undone" if entry.undone else "amended since" if entry.superseded else ""
        mark = Label(dotted(phone, private, fate), "caps", "warning")
        mark.setFixedSize(mark.sizeHint().width(), time.height())
        layout = row(time, words, mark)
        layout.setStretch(1, 1)
        tools = []
        if entry.stands:
            if roll and roll.result and roll.throw:
                tools.append(Chip("Correct", self._correct, look="plain", role="small"))
            label = "Edit note" if note or entry.note else "Note"
            tools.append(Chip(label, self._write, look="plain", role="small"))
        for tool in tools:
            tool.setFixedSize(tool.sizeHint().width(), time.height())
            layout.addWidget(tool)
        for edge in (time, mark, *tools):
            layout.setAlignment(edge, Qt.AlignmentFlag.AlignTop)
        above = 6 if note or roll else 2
        layout.setContentsMargins(10, above, 10, above)
        self.setLayout(layout)

    def _write(self) -> None:
        if self.editor is None:
            self.editor = Editable(self._save_note, "A note, which players never see")
            self.editor.left.connect(self.editor.hide)
            self._words.addWidget(self.editor)
        self.editor.set_text(note_in(self._entry.receipt) or self._entry.note)
        self.editor.show()
        self.editor.setFocus()
        self.editor.end(False)

    def _save_note(self, words: str) -> None:
        receipt = self._entry.receipt
        if note_in(receipt) and not words.strip():
            self._desk.tell("A note needs some words.", bad=True)
        else:
            serial = receipt.roll.serial if receipt.roll else 0
            self._desk.do(note_entry, self._entry.id, words, serial)

    def _correct(self) -> None:
        if self.correction is None and self._entry.receipt.roll:
            self.correction = Correction(self._desk, self._entry.id, self._entry.receipt.roll)
            self._words.addWidget(self.correction)
        if self.correction:
            self.correction.open()
