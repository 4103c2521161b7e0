"""The roll, the waiting prompts and the latest journal entries, in one column."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from moondice.rules.engine.game import Receipt
from moondice.rules.frozen import Id, clamp
from moondice.rules.model.pending import LAST_ROLL, OPEN_ROLL
from moondice.ui.desk import Desk
from moondice.ui.roll_panel.prompts import PromptsView
from moondice.ui.roll_panel.roll import RollView
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.layout import STRETCH, Card, Keyed, boxed, column, divider, scrolling
from moondice.ui.widgets.text import Field, Label, heading, is_enter, is_for_typing, set_tip

if TYPE_CHECKING:
    from moondice.ui.roll_panel.prompt import PromptView

# The journal lists `_FEW` entries, or `_MANY` in a panel at least `_TALL` pixels high.
_FEW, _MANY, _TALL = 5, 14, 920
# The height that a roll with its choices takes, which the picture must leave free.
_WITHOUT_PICTURE = 590
_LEAST_PICTURE = 40
_ONLY_DICE = re.compile(r"\s*(m?[1-6][\s,]*)+")


def _in_a_line(receipt: Receipt) -> str:
    words = ". ".join([receipt.title, *(line.text for line in receipt.lines)])
    return f"Phone · {words}" if receipt.by_phone else words


class LatestEntries(View):
    """The last few entries of the journal, a line each."""

    watches = ("*",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.lines: Keyed[int, Label] = Keyed(column(gap=4), lambda _: Label("", "small", "quiet"))
        self.setLayout(column(divider(), 2, heading("Journal"), self.lines.layout, gap=4))
        self._count = _FEW

    def set_count(self, count: int) -> None:
        if count != self._count:
            self._count = count
            self.invalidate()

    def refresh(self) -> None:
        file = self.desk.file
        entries = file.journal(limit=self._count) if file else []
        if file and not all(entry.stands for entry in entries):
            entries = file.journal(limit=4 * self._count)
        texts = [_in_a_line(entry.receipt) for entry in entries if entry.stands]
        texts = texts or ["Every roll and change will be noted here."]
        labels = self.lines.show(range(self._count)).values()
        for label, text in zip(labels, texts + [""] * _MANY, strict=False):
            label.set_text(text)
            set_tip(label, text)


class RollPanel(Card):
    """The right-hand column. The GM's new prompt is scrolled to, and focused if it wants words."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(fill="panel", radius=0)
        self._desk = desk
        self.roll = RollView(desk)
        self.prompts = PromptsView(desk)
        self.latest = LatestEntries(desk)
        self._column = column(STRETCH, pad=theme.PAD)
        self._scroll = scrolling(boxed(self._column))
        # Only now, or the scroll area would lay them out before the window has its size and style.
        for place, view in enumerate((self.roll, self.prompts, self.latest)):
            self._column.insertWidget(place, view)
        self.setLayout(column(self._scroll))
        self.setFixedWidth(theme.PANEL_WIDTH)
        self._rolled = False
        self._roll_fields: object = None
        self._to_show: Sequence[PromptView] = ()
        self._scrolling = QTimer(self, singleShot=True, interval=0)
        self._scrolling.timeout.connect(self._scroll_now)
        desk.changed.connect(self._follow)
        self.roll.resized.connect(self._fit_picture)
        self.prompts.asked.connect(self._bring_up)
        self.prompts.opened.connect(self._turn_to)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_picture()
        self.latest.set_count(_MANY if self.height() >= _TALL else _FEW)

    def _fit_picture(self) -> None:
        """Shrink the picture so that no choice or offer is pushed out of sight."""
        picture = self.roll.picture
        height = clamp(self.height() - _WITHOUT_PICTURE, 110, 290)
        if picture.isVisible():
            rest = self.roll.heightForWidth(self.roll.width()) - picture.height()
            height = clamp(self.height() - theme.PAD - rest, _LEAST_PICTURE, height)
        if height != picture.maximumHeight():
            picture.setFixedHeight(height)

    def unanswered(self) -> list[Field]:
        """The empty fields of the roll and of the prompts on show."""
        asked = [field for view in self.prompts.views.widgets.values() for field in view.fields()]
        fields = (*self.roll.form.fields(), *asked, *self.roll.form.fields(optional=True))
        return [field for field in fields if not field.text()]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let Undo, Redo and typed dice through a field that was focused without a click."""
        if not (isinstance(event, QKeyEvent) and isinstance(watched, Field)):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            return not watched.text() and (event.matches(keys.Undo) or event.matches(keys.Redo))
        return event.type() == QEvent.Type.KeyPress and is_enter(event) and self._give_dice(watched)

    def _give_dice(self, field: Field) -> bool:
        roll, typed = self._desk.game.campaign.roll, field.text()
        if not (roll and not roll.throw and _ONLY_DICE.fullmatch(typed)):
            return False
        field.selectAll()
        field.del_()
        field.clearFocus()
        self._desk.dice.add_typed(typed)
        return True

    def _follow(self, ids: frozenset[Id]) -> None:
        if self._desk.from_phone:
            self._notice_the_rolls_fields()
            return
        self._rolled = bool(ids & {OPEN_ROLL, LAST_ROLL} and self._desk.dice.roll)
        answered = self._column.indexOf(self.roll) and not self.prompts.views.widgets
        if self._rolled or answered:
            self._put_first(self.roll)
        self._focus_the_rolls_field()

    def _notice_the_rolls_fields(self) -> list[Field]:
        """Record the open roll's text fields. Gives them if they are new and it is unthrown."""
        roll = self._desk.game.campaign.roll
        fields = self.roll.form.fields() if roll else []
        asks = roll and (roll.serial, fields)
        is_new, self._roll_fields = asks != self._roll_fields, asks
        self._guard(self.roll.form.fields(optional=True))
        return fields if is_new and roll and not roll.throw else []

    def _focus_the_rolls_field(self) -> None:
        focus = QApplication.focusWidget()
        empty = [field for field in self._notice_the_rolls_fields() if not field.text()]
        if self._is_typing():
            return
        if empty:
            self._guard(empty)
            empty[0].setFocus()
        elif self._rolled and focus and is_for_typing(focus):
            focus.clearFocus()  # an untouched field would swallow the keys that take a choice

    def _bring_up(self, prompts: Sequence["PromptView"]) -> None:
        """Show new prompts: above the roll, or below it if the roll gave rise to them."""
        if not self._rolled:
            self._put_first(self.prompts)
        asking = next((one for one in prompts if one.fields()), None)
        first = asking or prompts[0]
        if (asking or not self._rolled) and not self._is_typing():
            self._guard(first.fields())
            first.take_keys()
        self._scroll_to(first, prompts[0])

    def _turn_to(self, prompt: "PromptView") -> None:
        if not self._is_typing():
            self._guard(prompt.fields())
            prompt.take_keys()
        self._scroll_to(prompt)

    def _is_typing(self) -> bool:
        """Whether taking the keyboard now would cut into what somebody is writing."""
        focus = QApplication.focusWidget()
        if isinstance(focus, Field) and self.isAncestorOf(focus):
            return focus.isModified() and bool(focus.text())
        return is_for_typing(focus)

    def _guard(self, fields: Sequence[Field]) -> None:
        for field in fields:
            field.installEventFilter(self)

    def _scroll_to(self, *prompts: "PromptView") -> None:
        """Scroll each prompt fully into view. If they do not all fit, the last one wins."""
        self._to_show = prompts
        self._scrolling.start()  # once Qt has shown the widgets that were just made

    def _scroll_now(self) -> None:
        prompts = [one for one in self._to_show if one in self.prompts.views.widgets.values()]
        for _ in range(3):  # each round settles one more level of the layout
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        bar, room = self._scroll.verticalScrollBar(), self._scroll.height()
        for prompt in prompts:
            top = self.prompts.y() + prompt.y() - theme.GAP
            bottom = top + prompt.height() + 2 * theme.GAP
            bar.setValue(min(top, max(bar.value(), bottom - room)))

    def _put_first(self, widget: QWidget) -> None:
        if self._column.indexOf(widget):
            self._column.removeWidget(widget)
            self._column.insertWidget(0, widget)
        self._scroll.verticalScrollBar().setValue(0)
