"""The phase, and the crew's numbers."""

from collections.abc import Callable
from typing import cast

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.crew.rep import crew_tier, rep_needed, set_rep
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.engine.controls import labelled
from moondice.rules.model.crew import CREW, HEAT_BOXES, MOST_WANTED
from moondice.rules.model.table import PHASES, Phase
from moondice.rules.words import NUMERALS
from moondice.ui.desk import Desk
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chips
from moondice.ui.widgets.figure import NamedNumber
from moondice.ui.widgets.gauges import Track
from moondice.ui.widgets.layout import row
from moondice.ui.widgets.text import heading

_ONE_LINE = 745  # below this width, the crew's numbers go under the phases


class Header(View):
    """The top of the Table page: the phases, then the crew's Tier, rep, heat, wanted and coin."""

    watches = ("crew", "faction")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)

        def writing(field: str) -> Callable[[int], bool]:
            return lambda value: desk.do(edit, CREW, **{field: value})

        self.phases = Chips(lambda phase: desk.do(set_phase, cast(Phase, phase)))
        self.tier = NamedNumber("Tier", writing("tier"))
        self.rep = NamedNumber("Rep", desk.doing(set_rep))
        self.heat = Track("Heat", self._set_heat, height=14)
        self.wanted = NamedNumber("Wanted", writing("wanted"))
        self.coin = NamedNumber("Coin", writing("coin"))
        numbers = row(
            self.tier, self.rep, 4, heading("Heat"), self.heat, self.wanted, self.coin, gap=3
        )
        numbers.addStretch()
        layout = self._lines = row(numbers, gap=3)
        layout.insertWidget(0, self.phases, 1)
        layout.setContentsMargins(theme.PAD, 11, theme.PAD - 4, 11)
        self.setLayout(layout)

    def refresh(self) -> None:
        game, crew = self.game, self.game.crew
        self.phases.set_options(labelled(PHASES), game.table.phase)
        self.tier.set_value(crew.tier, len(NUMERALS) - 1, NUMERALS[crew_tier(game)])
        needed = rep_needed(game)
        self.rep.set_value(crew.rep, needed, f"{crew.rep}/{needed}" if needed else "")
        self.heat.set_value(crew.heat, HEAT_BOXES)
        self.wanted.set_value(crew.wanted, MOST_WANTED)
        self.coin.set_value(crew.coin)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # On a small laptop the heat track shrinks, so that the phases keep to one line.
        ways, narrow = QBoxLayout.Direction, self.width() < _ONE_LINE
        self.heat.setMaximumWidth(self.width() if narrow else max(60, self.width() - 690))
        self._lines.setDirection(ways.TopToBottom if narrow else ways.LeftToRight)

    def _set_heat(self, heat: int) -> None:
        self.desk.do(add_heat, heat - self.game.crew.heat)
