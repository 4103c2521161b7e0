"""One entry of the journal."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from moondice.campaign.history.journal import Entry
from moondice.rules.core.table.notes import note_in
from moondice.rules.dice import Die, Source, Throw, write_dice
from moondice.rules.engine.game import Game
from moondice.rules.engine.roll_kind import kind_of_roll
from moondice.rules.words import dotted
from moondice.ui.widgets import theme
from moondice.ui.widgets.layout import Card, Flow, column, row
from moondice.ui.widgets.paint import paint_die, smooth
from moondice.ui.widgets.text import Label
from moondice.ui.widgets.theme import Tone

_DIE = 24
_SOURCES = {
    Source.CLICKED: "clicked",
    Source.TYPED: "typed",
    Source.ROLLED: "rolled by the app",
    Source.PHOTO: "read from a photo",
}


def provenance(throw: Throw) -> str:
    """How the dice were entered, in words (USER-30)."""
    how = [_SOURCES.get(throw.source, f"read by the {throw.source}")]
    if throw.called:
        how.append("best die called")
    if throw.corrected:
        how.append("corrected")
    return ", ".join(how)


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

    def __init__(self, game: Game, entry: Entry) -> None:
        receipt, note = entry.receipt, note_in(entry.receipt)
        roll = receipt.roll
        super().__init__(fill="card" if entry.stands and (note or roll) else None)
        self.set_edge(None if entry.stands else "line", dashed=True)

        def toned(tone: Tone) -> Tone:
            return tone if entry.stands else "quiet"

        words = column(gap=1)
        if roll and roll.result and roll.throw:
            kind = kind_of_roll(game, roll) if roll.kind in game.rules.rolls else None
            outcome = theme.outcome_tone(
                roll.result.choice.outcome if kind and kind.graded else None
            )
            line = Flow(gap=10)
            line.addWidget(Label(roll.result.title, "name", toned("text")))
            line.addWidget(_Dice(roll.throw.dice))
            line.addWidget(Label(roll.result.headline, "name", toned(outcome)))
            line.addWidget(Label(provenance(roll.throw), "small", "quiet"))
            words.addLayout(line)
        else:
            words.addWidget(Label(note or receipt.title, "body", toned("text"), wrap=True))
        for said in receipt.lines:
            text = said.text + (" (secret)" if said.secret and not receipt.secret else "")
            words.addWidget(
                Label(text, "small", toned("moon" if said.silver else "quiet"), wrap=True)
            )

        time = Label(f"{entry.when:%H:%M}", "small", "quiet")
        time.setFixedSize(42, _DIE if roll else 20)
        private = "GM’s note" if note else "secret" if receipt.secret else ""
        fate = "undone" if entry.undone else "amended since" if entry.superseded else ""
        mark = Label(dotted(private, fate), "caps", "warning")
        mark.setFixedSize(mark.sizeHint().width(), time.height())
        layout = row(time, words, mark)
        layout.setStretch(1, 1)
        for edge in (time, mark):
            layout.setAlignment(edge, Qt.AlignmentFlag.AlignTop)
        above = 6 if note or roll else 2
        layout.setContentsMargins(10, above, 10, above)
        self.setLayout(layout)
