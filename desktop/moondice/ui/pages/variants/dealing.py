"""Dealing a faction's dice onto its clocks, by clicking the dice (HOUSE-4)."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from moondice.rules.dice import Die
from moondice.rules.engine.controls import Control, Pick
from moondice.rules.frozen import Id
from moondice.rules.model.clock import Clock
from moondice.rules.model.pending import Prompt, Setting
from moondice.rules.variants.house.dealt_dice import DealDiceSettings, dealing, ticks_of
from moondice.ui.desk import Desk
from moondice.ui.widgets.buttons import Action, Pressable
from moondice.ui.widgets.form import Form, OnSet
from moondice.ui.widgets.gauges import ClockFace
from moondice.ui.widgets.layout import Flow, Keyed, boxed, column, row
from moondice.ui.widgets.paint import paint_box, paint_die
from moondice.ui.widgets.text import Label, set_tip

_DIE = 32


class ShareButton(Pressable):
    """A button that deals one die, or two sixes, to a clock. It is faint until it is chosen."""

    def __init__(self, share: str, on_click: Action) -> None:
        super().__init__(on_click)
        self._share = share
        self.setCheckable(True)
        self.setFixedSize(_DIE * len(share), _DIE)

    def paint(self, painter: QPainter) -> None:
        chosen = self.isChecked()
        if len(self._share) > 1:
            paint_box(painter, self.rect(), None, "rim", radius=7)  # to show that they are a pair
        painter.setOpacity(1 if chosen or self.hovered else 0.45)
        for index, value in enumerate(self._share):
            square = QRectF(index * _DIE, 0, _DIE, _DIE)
            paint_die(painter, square, Die(value=int(value)), "ember" if chosen else None)
        painter.setOpacity(1)


class ClockRow(QWidget):
    """A clock as it would stand after the deal, and the dice that it may be given."""

    def __init__(self, on_pick: Callable[[str], object]) -> None:
        super().__init__()
        self._face = ClockFace("", side=54)
        self._name, self.change = Label("", "strong"), Label("", "small", "quiet")
        self.shares: Keyed[str, ShareButton] = Keyed(
            Flow(gap=4), lambda share: ShareButton(share, partial(on_pick, share))
        )
        layout = row(self._face, gap=10)
        dice = row(self.change)
        dice.insertWidget(0, boxed(self.shares.layout), 1)
        layout.addLayout(column(self._name, dice, gap=2), 1)
        self.setLayout(layout)

    def show_clock(self, clock: Clock, pick: Pick, held: str) -> None:
        filled = min(clock.size, clock.filled + ticks_of(held))
        self._face.name = clock.name
        self._face.set_value(filled, clock.size)
        self._name.set_text(clock.name)
        change = f"{clock.filled} → {filled}" if held else f"waits at {filled}"
        self.change.set_text(f"{change} of {clock.size}")
        for share, button in self.shares.show(filter(None, pick.options)).items():
            button.setChecked(share == held)
            button.setAccessibleName(f"{clock.name}: {pick.options[share]}")
            set_tip(button, "Take it back" if share == held else pick.options[share])


class Dealing(Form):
    """The form of the prompt that deals a faction's dice: a row of dice for each clock."""

    def __init__(self, desk: Desk, on_set: OnSet) -> None:
        super().__init__(on_set)
        self._desk, self._dice = desk, ""
        self._deal: dict[Id, str] = {}
        self.rows: Keyed[Id, ClockRow] = Keyed(
            column(), lambda id: ClockRow(partial(self._give, id))
        )
        if layout := self.layout():
            layout.addWidget(boxed(self.rows.layout))

    def show_controls(self, controls: Sequence[Control], values: Mapping[str, Setting]) -> None:
        picks = {one.key: one for one in controls if isinstance(one, Pick)}
        settings = DealDiceSettings.of(Prompt(id="prompt-0", kind="", settings=dict(values)))
        self._dice, self._deal = settings.dice, {id: settings.share_of(id) for id in picks}
        for id, view in self.rows.show(picks).items():
            view.show_clock(self._desk.game.find(id, Clock), picks[id], self._deal[id])

    def _give(self, clock: Id, share: str) -> None:
        share = "" if self._deal[clock] == share else share
        for id, held in dealing(self._dice, self._deal, clock, share).items():
            self.on_set(id, held)
