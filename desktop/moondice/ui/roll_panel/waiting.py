"""The rolls and offers that wait, a line each."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.rules.engine.controls import Offer
from moondice.rules.engine.waiting import Waiting
from moondice.ui.desk import Desk
from moondice.ui.widgets.buttons import Chip, MenuChip, MenuItem
from moondice.ui.widgets.layout import STRETCH, Card, Keyed, boxed, column, row
from moondice.ui.widgets.text import Label, heading, set_tip

_MOST_LINES = 3  # the rest are in a menu, so that the roll in hand stays in view


class WaitingLine(QWidget):
    """A waiting roll or result: a button for its first offer, unless that `lapses`, and a menu."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.title = Label("", "small")
        self.take = Chip(role="small")
        self.others = MenuChip("", lambda: desk.menu_of(self._others), look="plain", role="small")
        self._others: Sequence[Offer] = ()
        self.put_away = Chip("×", look="plain")
        line = row(gap=2)
        line.addWidget(self.title, 1)
        for button in (self.take, self.others, self.put_away):
            line.addWidget(button)
        self.setLayout(line)

    def show_waiting(self, waiting: Waiting) -> None:
        first, *rest = waiting.offers
        self.title.set_text(waiting.title)
        set_tip(self.title, waiting.title)
        self.take.set_text(first.label)
        self.take.setAccessibleName(f"{first.label}: {waiting.title}")
        self.take.on_click = partial(self._desk.take, first)
        self.take.setVisible(not first.lapses)
        self._others = waiting.offers if first.lapses else rest
        self.others.set_text("What follows" if first.lapses else "More")
        self.others.setVisible(bool(self._others))
        self.put_away.on_click = partial(self._desk.take, waiting.put_away)
        self.put_away.setAccessibleName(f"{waiting.put_away.label}: {waiting.title}")
        set_tip(self.put_away, waiting.put_away.label)


class WaitingView(Card):
    """The list of waiting rolls and offers."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._rest: Sequence[Waiting] = ()
        self.lines: Keyed[int, WaitingLine] = Keyed(
            column(gap=1), lambda index: WaitingLine(desk), reuse=True
        )
        self.rest = MenuChip("", self._menu, look="plain", role="small")
        top = boxed(row(heading("Waiting"), STRETCH, self.rest))
        inside = column(top, self.lines.layout, gap=0)
        inside.setContentsMargins(10, 4, 2, 4)
        self.setLayout(inside)
        self.hide()

    def show_waiting(self, waiting: Sequence[Waiting], crowded: bool) -> None:
        most = 0 if crowded else _MOST_LINES
        shown, self._rest = waiting[:most], waiting[most:]
        for index, line in self.lines.show(range(len(shown))).items():
            line.show_waiting(shown[index])
        self.rest.set_text(f"{len(self._rest)} more" if shown else f"Show {len(self._rest)}")
        self.rest.setVisible(bool(self._rest))

    def _menu(self) -> list[MenuItem]:
        items: list[MenuItem] = []
        for one in self._rest:
            items += [
                ("", None),
                (one.title, None),
                *self._desk.menu_of([*one.offers, one.put_away]),
            ]
        return items[1:]
