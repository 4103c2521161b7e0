"""The checklist of a plan, an aftermath or a downtime."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from moondice.rules.core.table.checklist import ChecklistItem, current_checklist
from moondice.ui.desk import Desk
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.layout import STRETCH, Card, Keyed, boxed, column, divider, row
from moondice.ui.widgets.offers import OfferRow
from moondice.ui.widgets.text import Label
from moondice.ui.widgets.tick import Tick

_WORDS_WIDTH = 200


class ChecklistRow(QWidget):
    """One item of the checklist: its tick, its words and its offers."""

    def __init__(self, offers: OfferRow, first: bool) -> None:
        super().__init__()
        self.tick, self.offers = Tick(), offers
        self.title, self.detail = Label("", "name"), Label("", "small", "quiet", wrap=True)
        self._words = boxed(column(STRETCH, self.title, self.detail, STRETCH, gap=0))
        line = row(self.tick, gap=10)
        line.addWidget(self._words, 1)
        line.addWidget(offers, 1, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(column(*([] if first else [divider()]), line, gap=4))

    def show_item(self, item: ChecklistItem, is_next: bool) -> None:
        self.tick.set_done(item.done)
        self.title.set_text(item.title, "quiet" if item.done else "text")
        self.detail.show_text(item.detail)
        self.offers.show_offers(item.offers, first_leads=is_next and len(item.offers) <= 2)
        # A fixed width lines up every row's buttons. With no buttons, the text may fill the row.
        self._words.setMaximumWidth(_WORDS_WIDTH if item.offers else 10_000)
        self._words.setMinimumWidth(_WORDS_WIDTH)


class Checklist(View):
    """What is to be done in this phase. It shows nothing in a phase that has no checklist."""

    watches = ("*",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.rows: Keyed[int, ChecklistRow] = Keyed(
            column(gap=4), lambda index: ChecklistRow(self.offer_row("small"), first=index == 0)
        )
        self.rows.layout.setContentsMargins(theme.PAD, 7, theme.PAD, 7)
        self._card = Card(self.rows.layout)
        self.setLayout(column(self._card))

    def refresh(self) -> None:
        items = current_checklist(self.game)
        due = next((item for item in items if not item.done), None)
        for index, line in self.rows.show(range(len(items))).items():
            line.show_item(items[index], items[index] is due)
        self._card.setVisible(bool(items))

    def row_of(self, title: str) -> ChecklistRow:
        return next(one for one in self.rows.widgets.values() if one.title.text() == title)
