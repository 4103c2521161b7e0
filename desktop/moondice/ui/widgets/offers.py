"""Offers as buttons."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from moondice.rules.engine.controls import Offer
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.layout import Flow, Keyed
from moondice.ui.widgets.text import set_tip
from moondice.ui.widgets.theme import Role


class OfferRow(QWidget):
    """A button for each offer. A refused one is dimmed, and a click on it says why."""

    def __init__(self, on_take: Callable[[int, Offer], object], role: Role = "body") -> None:
        super().__init__()
        self._on_take, self._role = on_take, role
        self.offers: Sequence[Offer] = ()
        # Gives an offer's tooltip. Called only on hover, since previewing a move is slow.
        self.describe: Callable[[int, Offer], str] | None = None
        self.chips: Keyed[int, Chip] = Keyed(Flow(self, gap=5), self._make, reuse=True)

    def show_offers(self, offers: Sequence[Offer], *, first_leads: bool = False) -> None:
        self.offers = offers
        if not offers:
            self.hide()  # the chips are kept for the next offers
            return
        for index, chip in self.chips.show(range(len(offers))).items():
            offer = offers[index]
            chip.set_text(offer.label)
            chip.set_look(
                "primary" if first_leads and index == 0 and not offer.refusal else "chip",
                "quiet" if offer.refusal and not offer.chosen else "moon" if offer.silver else None,
            )
            chip.setCheckable(offer.chosen)
            chip.setChecked(offer.chosen)
            set_tip(chip, offer.refusal or offer.hint)
        self.setVisible(True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and self.describe:
            for index, chip in self.chips.widgets.items():
                if chip is watched:
                    set_tip(chip, self.describe(index, self.offers[index]))
        return False

    def _make(self, index: int) -> Chip:
        chip = Chip(on_click=lambda: self._on_take(index, self.offers[index]), role=self._role)
        chip.installEventFilter(self)
        return chip
