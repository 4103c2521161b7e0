"""The roll, the waiting decisions and the latest journal entries, in one column."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from moondice.rules.frozen import Id, clamp
from moondice.rules.sheets.pending import LAST_ROLL, OPEN_ROLL
from moondice.ui import theme
from moondice.ui.desk import Desk
from moondice.ui.panel.prompts import PromptsView, PromptView
from moondice.ui.panel.roll import RollView
from moondice.ui.view import View
from moondice.ui.widgets.layout import Card, boxed, column, divider, scrolling
from moondice.ui.widgets.text import Label, heading, set_tip

# More entries are listed in a panel that is this tall.
_FEW, _MANY, _TALL = 5, 14, 920
# The height that a roll with its choices takes, which the picture must leave free.
_WITHOUT_PICTURE = 590


class LatestEntries(View):
    watches = ("*",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.lines = [Label("", "small", "quiet") for _ in range(_MANY)]
        self._count = _MANY
        self.setLayout(column(divider(), 2, heading("Journal"), *self.lines, gap=4))
        self.set_count(_FEW)

    def set_count(self, count: int) -> None:
        if count != self._count:
            self._count = count
            for place, label in enumerate(self.lines):
                label.setVisible(place < count)
            self.invalidate()

    def refresh(self) -> None:
        file = self.desk.file
        entries = file.journal(limit=self._count) if file else []
        if file and not all(entry.stands for entry in entries):
            entries = file.journal(limit=4 * self._count)
        receipts = [entry.receipt for entry in entries if entry.stands]
        texts = [". ".join([one.title, *(line.text for line in one.lines)]) for one in receipts]
        texts = texts or ["Every roll and change will be noted here."]
        for label, text in zip(self.lines[: self._count], texts + [""] * _MANY, strict=False):
            label.set_text(text)
            set_tip(label, text)


class RollPanel(Card):
    def __init__(self, desk: Desk) -> None:
        super().__init__(fill="panel", radius=0)
        self._desk = desk
        self.roll = RollView(desk)
        self.prompts = PromptsView(desk)
        self.latest = LatestEntries(desk)
        self._column = column(self.roll, self.prompts, self.latest, pad=theme.PAD)
        self._column.addStretch(1)
        self._scroll = scrolling(boxed(self._column))
        self.setLayout(column(self._scroll))
        self.setFixedWidth(theme.PANEL_WIDTH)
        self._rolled = False
        desk.changed.connect(self._follow)
        self.prompts.asked.connect(self._bring_up)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.roll.picture.setFixedHeight(clamp(self.height() - _WITHOUT_PICTURE, 110, 290))
        self.latest.set_count(_MANY if self.height() >= _TALL else _FEW)

    def _follow(self, ids: frozenset[Id]) -> None:
        self._rolled = bool(ids & {OPEN_ROLL, LAST_ROLL} and self._desk.dice.roll)
        answered = self._column.indexOf(self.roll) and not self.prompts.views.widgets
        if self._rolled or answered:
            self._put_first(self.roll)

    def _bring_up(self, prompt: PromptView) -> None:
        """A form that was just asked for comes to the top; one that a roll left follows it."""
        if self._rolled:
            self._scroll.ensureWidgetVisible(prompt.title)
            return
        self._put_first(self.prompts)
        prompt.take_keys()

    def _put_first(self, widget: QWidget) -> None:
        if self._column.indexOf(widget):
            self._column.removeWidget(widget)
            self._column.insertWidget(0, widget)
        self._scroll.verticalScrollBar().setValue(0)
