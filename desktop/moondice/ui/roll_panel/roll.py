"""The roll on show, from its request to its result."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from moondice.rules.dice import Die
from moondice.rules.engine.additions import roll_offers
from moondice.rules.engine.controls import is_blank_line
from moondice.rules.engine.waiting import Waiting
from moondice.rules.model.pending import Roll
from moondice.rules.views.roll_card import RollCard
from moondice.ui.desk import Desk
from moondice.ui.roll_panel.choices import ChoicesView
from moondice.ui.roll_panel.dice import DiceView
from moondice.ui.roll_panel.odds import PoolView
from moondice.ui.roll_panel.picture import PictureView
from moondice.ui.roll_panel.waiting import WaitingView
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, MenuChip
from moondice.ui.widgets.form import Form
from moondice.ui.widgets.layout import Card, column, laid_out_once, row
from moondice.ui.widgets.text import Label, paragraph

_LONG_TITLE = 40  # letters
_CHOICES_IN_A_ROW = 2  # with more choices, the odds and the waiting lines are hidden
_ROOM_FOR_ODDS = 760  # in a shorter window, the odds are hidden while there are choices
_IDLE = "Click an action to roll it, or an attribute to resist. Then throw."
_STRAY = "Nobody asked for this, so it changes nothing and will fade. Click an action to use it."


class RollView(View):
    """Shows the host's `RollCard`, with the dice and their picture."""

    watches = ("*",)
    resized = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown: object = None
        self._stage: object = None
        # What is on show, which lags behind the game while a move is being announced.
        self.serial: int | None = None
        self.thrown = False
        self.lying: tuple[Die, ...] = ()
        self.title = Label("", "title", wrap=True)
        self.kinds = MenuChip("", lambda: desk.menu_of(roll_offers(desk.game)), look="plain")
        self.close_roll = Chip(
            "×", desk.dice.put_away, look="plain", role="lead", tip="Close (Esc)"
        )
        self.close_roll.setAccessibleName("Close the roll")
        self._advice = paragraph()
        self.form = Form(desk.set_on_roll)
        self.warning = Label("", "strong", "warning", wrap=True)
        self.waiting = WaitingView(desk)
        self.pool = PoolView()
        self.picture = PictureView()
        self.dice = DiceView(desk)
        self.choices = ChoicesView(desk)
        self.next_steps = self.offer_row()
        top = row(gap=2)
        top.addWidget(self.title, 1)
        top.addWidget(self.kinds)
        top.addWidget(self.close_roll)
        pieces = (self._advice, self.form, self.warning, self.pool, self.picture, self.dice)
        self._body = Card(column(top, *pieces, self.choices, self.next_steps), "panel", radius=0)
        self.setLayout(column(self.waiting, self._body))
        # Otherwise each change of height would repaint the controls, which have not moved.
        for holder in (self, self._body):
            holder.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        desk.dice_changed.connect(self.invalidate)
        desk.photos_busy_changed.connect(self.dice.refresh)
        desk.picture_changed.connect(self._show_picture)
        self._show_picture()

    def refresh(self) -> None:
        roll, dice, tray = self.desk.dice.roll, self.desk.dice.dice, self.desk.dice.tray
        # The campaign and the tray both announce a throw, so skip the second refresh.
        if (state := (self.game, tray.held, tray.trouble)) == self._shown:
            return
        self._shown = state
        self.serial, self.thrown = (roll.serial, bool(roll.throw)) if roll else (None, False)
        self.lying = tray.dice
        card = self.desk.dice.card()
        stage = roll, dice, card.warnings
        moved_on, self._stage = stage != self._stage, stage
        holders = (self.choices, self.dice.held, self.dice, self._body, self, self.parentWidget())
        with laid_out_once(holders if moved_on else ()):
            self._show(card, roll, dice)

    def holds(self, widget: QWidget) -> bool:
        """Whether `widget` is part of the roll on show, rather than of the waiting list."""
        return self._body.isAncestorOf(widget)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def _show(self, card: RollCard, roll: Roll | None, dice: Sequence[Die]) -> None:
        crowded = len(card.choices) > _CHOICES_IN_A_ROW
        self._show_waiting(card.waiting, crowded)
        self.close_roll.setVisible(bool(roll or dice))
        cramped = bool(card.choices) and self.window().height() < _ROOM_FOR_ODDS
        self.pool.setVisible(card.pool is not None and not (crowded or cramped))
        self.choices.setVisible(bool(roll.throw if roll else dice))
        self.dice.refresh()
        self.warning.show_text("\n".join(line.text for line in card.warnings))
        self.next_steps.show_offers(card.next_steps, first_leads=True)
        self._name(card.title)
        self.choices.show_card(card)
        if card.pool:
            self.pool.show_pool(card.pool)
        if roll:
            self.kinds.set_text("Private" if roll.is_secret else "Other")
            self._advice.hide()
            controls = card.controls
            if card.choices and not self._is_writing():  # the choices need the room
                controls = [one for one in controls if not is_blank_line(one, roll)]
            self.form.show_controls(controls, roll.settings)
        else:
            self.kinds.set_text("Other rolls")
            self._advice.show_text(_STRAY if dice else _IDLE)
            self.form.fold()
            self.form.show_controls([], {})
            self.form.hide()

    def _show_waiting(self, waiting: Sequence[Waiting], crowded: bool) -> None:
        self.waiting.show_waiting(waiting, crowded)
        # Move the body before anything in it changes: Qt then copies its pixels. If this were left
        # to the layout, every control would be painted again.
        self._body.move(0, self.waiting.sizeHint().height() + theme.GAP if waiting else 0)
        self.waiting.setVisible(bool(waiting))

    def _is_writing(self) -> bool:
        return any(field.hasFocus() for field in self.form.fields(optional=True))

    def _name(self, title: str) -> None:
        self.title.set_role("name" if len(title) > _LONG_TITLE else "title")
        self.title.set_text(title)

    def _show_picture(self) -> None:
        self.picture.show_picture(self.desk.dice.picture)
