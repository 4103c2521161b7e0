"""The form that corrects the record of a roll."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from moondice.rules.core.rolls.story import StorySettings
from moondice.rules.core.table.notes import correct_roll
from moondice.rules.dice import write_dice
from moondice.rules.model.pending import Roll
from moondice.ui.desk import Desk
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.layout import Card, column, row
from moondice.ui.widgets.text import Field, Label, hand_over, heading


class Correction(Card):
    """A field for each thing that the journal says of a roll. Enter in any of them saves."""

    def __init__(self, desk: Desk, entry: int, roll: Roll) -> None:
        assert roll.throw and roll.result
        super().__init__(fill=None)
        self._desk, self._entry, self._roll = desk, entry, roll
        result, story = roll.result, StorySettings.of(roll)
        # In the order of `correct_roll`'s arguments.
        self._recorded = {
            "Roll": result.title,
            "Dice": write_dice(roll.throw.dice),
            "Result": result.headline,
            "Position, effect": result.detail.text if result.detail else "",
            "For": story.purpose,
        }
        if roll.settings.get("bargain"):
            self._recorded["The bargain"] = story.bargain_price
        self.fields = {label: Field() for label in self._recorded}
        grid = QGridLayout()
        for line, (label, field) in enumerate(self.fields.items()):
            field.setAccessibleName(label)
            field.returnPressed.connect(self._save)
            grid.addWidget(heading(label), line, 0)
            grid.addWidget(field, line, 1)
        caveat = Label("This changes only the record, and no sheet.", "small", "quiet", wrap=True)
        buttons = row(Chip("Save", self._save), Chip("Cancel", self._close, look="plain"))
        buttons.addWidget(caveat, 1)
        self.setLayout(column(grid, buttons, gap=6, pad=6))

    def open(self) -> None:
        for label, field in self.fields.items():
            field.setText(self._recorded[label])
        self.show()
        self.fields["Dice"].setFocus()
        self.fields["Dice"].selectAll()

    def _save(self) -> None:
        typed = {label: field.text() for label, field in self.fields.items()}
        if typed == self._recorded:
            self._close()
        else:
            hand_over(typed.pop("Roll"), partial(self._submit, list(typed.values())))

    def _submit(self, rest: list[str], title: str) -> None:
        if self._desk.do(correct_roll, self._entry, self._roll, title, *rest):
            self._close()

    def _close(self) -> None:
        # Otherwise Qt would focus the next field, which would swallow the one-key commands.
        self.window().setFocus()
        self.hide()
