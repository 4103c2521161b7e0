"""What to throw, why, and with what chances."""

from fractions import Fraction

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from moondice.rules.choices import Outcome
from moondice.rules.views.roll_card import CardPool
from moondice.ui.widgets.layout import Flow, column
from moondice.ui.widgets.paint import paint_box, smooth
from moondice.ui.widgets.text import Label
from moondice.ui.widgets.theme import outcome_tone


class OddsBar(QWidget):
    """The chance of each outcome, as a share of one bar."""

    def __init__(self) -> None:
        super().__init__()
        self._chances: tuple[Fraction, ...] = ()
        self.setFixedHeight(7)

    def set_chances(self, chances: tuple[Fraction, ...]) -> None:
        self.setVisible(bool(chances))
        if chances != self._chances:
            self._chances = chances
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        left = 0.0
        with smooth(self) as painter:
            for outcome, chance in zip(Outcome, self._chances, strict=False):
                width = (self.width() + 2) * float(chance)
                if width > 2:
                    rect = QRectF(left, 0, width - 2, self.height())
                    paint_box(painter, rect, outcome_tone(outcome), radius=1)
                left += width


class PoolView(QWidget):
    """The call for dice, with the terms that make up the pool, and its odds."""

    def __init__(self) -> None:
        super().__init__()
        self.call = Label("", "lead")
        self.terms = Label("", "small", "quiet", wrap=True)
        self._bar = OddsBar()
        self.odds = Label("", "small", "quiet", wrap=True)
        top = Flow(gap=4)
        top.addWidget(self.call)
        top.addWidget(self.terms)
        self.setLayout(column(top, self._bar, self.odds, gap=4))

    def show_pool(self, pool: CardPool) -> None:
        self.call.set_text(pool.call)
        self.terms.show_text(f" {pool.terms}" if pool.terms else "")
        self._bar.set_chances(pool.chances)
        self.odds.show_text(pool.odds)
        self._bar.setAccessibleName(f"Odds: {self.odds.text()}")
