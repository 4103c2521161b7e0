"""What to throw, why, and with what chances."""

from fractions import Fraction

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from moondice.rules.choices import Outcome
from moondice.rules.dice import MOST_DICE
from moondice.rules.engine.game import Game
from moondice.rules.engine.roll_kind import kind_of_roll, roll_pool, roll_terms
from moondice.rules.model.pending import Roll
from moondice.rules.odds import outcome_odds
from moondice.rules.views.roll import throw_call
from moondice.rules.words import signed
from moondice.ui.widgets.layout import Flow, column
from moondice.ui.widgets.paint import paint_box, smooth
from moondice.ui.widgets.text import Label
from moondice.ui.widgets.theme import outcome_tone

_WORDS = ("fail", "partial", "success", "critical")


class OddsBar(QWidget):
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

    def show_roll(self, game: Game, roll: Roll) -> None:
        kind, pool = kind_of_roll(game, roll), roll_pool(game, roll)
        self.call.set_text(throw_call(game, roll))
        terms = [
            f"{term.label} {signed(term.dice) if place else term.dice}"
            for place, term in enumerate(roll_terms(game, roll))
        ]
        self.terms.show_text("" if pool.moon_alone else " " + ", ".join(terms))
        knowable = 0 < pool.size <= MOST_DICE
        chances: tuple[Fraction, ...] = ()
        words = []
        if kind.graded and knowable:
            odds = outcome_odds(pool)
            chances = odds[:4]
            words = [f"{float(odds[n]):.0%} {word}" for n, word in enumerate(_WORDS)]
            words += [f"{float(odds.tempted):.0%} tempted"] * bool(odds.tempted)
        forecast = kind.forecast(game, roll, pool) if knowable else ""
        self._bar.set_chances(chances)
        self.odds.show_text("\n".join(filter(None, [" · ".join(words), forecast])))
        self._bar.setAccessibleName(f"Odds: {self.odds.text()}")
