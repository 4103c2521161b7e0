"""Steppers for the house rules' adjustable numbers, under their switches in Settings."""

from moondice.rules.model.table import TABLE
from moondice.rules.variants.house import heavy_items, liquidation
from moondice.rules.variants.house.dials import Dial, turn_dial
from moondice.ui.desk import Desk
from moondice.ui.pages.variants.section import VariantSection
from moondice.ui.widgets.buttons import Stepper
from moondice.ui.widgets.layout import STRETCH, row


class DialRow(VariantSection):
    """A stepper for the number that one house rule lets the table choose."""

    def __init__(self, desk: Desk, dial: Dial) -> None:
        super().__init__(desk, TABLE, dial.variant)
        self._dial = dial
        self.stepper = Stepper(dial.name, desk.doing(turn_dial, dial))
        self.setLayout(row(self.stepper, STRETCH))

    def refresh(self) -> None:
        self.stepper.set_value(self._dial.read(self.game), 0, self._dial.high)


def liquidation_dial(desk: Desk) -> DialRow:
    return DialRow(desk, liquidation.SIZE)


def heavy_item_dial(desk: Desk) -> DialRow:
    return DialRow(desk, heavy_items.STRESS)
