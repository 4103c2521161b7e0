"""A form with a block for each person, such as the one for the evening's xp."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.rules.engine.controls import Control, Count, Pick
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Setting
from moondice.ui.desk import Desk
from moondice.ui.widgets.buttons import MenuChip, MenuItem
from moondice.ui.widgets.form import Form, OnSet
from moondice.ui.widgets.gauges import Dots
from moondice.ui.widgets.layout import Keyed, boxed, column, row
from moondice.ui.widgets.text import Label


class CountLine(QWidget):
    """A count as dots to click, beside its words."""

    def __init__(self, on_set: OnSet, key: str) -> None:
        super().__init__()
        self.dots = Dots("", partial(on_set, key), pitch=21, tone="ember")
        self.words = Label("", "small", wrap=True)
        line = row(self.dots, gap=6)
        line.addWidget(self.words, 1)
        self.setLayout(line)


class PersonBlock(QWidget):
    """One person's name and menu, over their counts."""

    def __init__(self, on_set: OnSet) -> None:
        super().__init__()
        self._items: list[MenuItem] = []
        self._on_set = on_set
        self.name = Label("", "strong")
        self.menu = MenuChip("", lambda: self._items, look="plain", role="small")
        self.lines: Keyed[str, CountLine] = Keyed(column(gap=0), partial(CountLine, on_set))
        top = row()
        top.addWidget(self.name, 1)
        top.addWidget(self.menu)
        self.setLayout(column(top, self.lines.layout, gap=0))

    def fill(self, name: str, controls: Sequence[Control], values: Mapping[str, Setting]) -> None:
        self.name.set_text(name)
        counts = {one.key: one for one in controls if isinstance(one, Count)}
        for key, line in self.lines.show(counts).items():
            line.dots.name = f"{name}: {counts[key].label}"
            line.dots.set_value(counts[key].fit(values.get(key)), counts[key].high)
            line.words.set_text(counts[key].label)
        pick = next((one for one in controls if isinstance(one, Pick)), None)
        self.menu.setVisible(pick is not None)
        if pick:
            self.menu.set_text(f"{pick.label}: {pick.options[pick.fit(values.get(pick.key))]}")
            choose = partial(self._on_set, pick.key)
            self._items = [(words, partial(choose, key)) for key, words in pick.options.items()]


class FormByName(Form):
    """A form that groups counts, and one pick, under the person that each control's `by` names."""

    def __init__(self, desk: Desk, on_set: OnSet) -> None:
        super().__init__(on_set)
        self._desk = desk
        self.blocks: Keyed[Id, PersonBlock] = Keyed(column(gap=6), lambda _: PersonBlock(on_set))
        if layout := self.layout():
            layout.addWidget(boxed(self.blocks.layout))

    def show_controls(self, controls: Sequence[Control], values: Mapping[str, Setting]) -> None:
        for id, block in self.blocks.show(dict.fromkeys(one.by for one in controls)).items():
            block.fill(self._desk.game.name_of(id), [c for c in controls if c.by == id], values)
