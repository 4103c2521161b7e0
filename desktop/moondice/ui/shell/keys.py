"""The list of keys."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from moondice.ui.parts import Command, Menu
from moondice.ui.shell.status import native_keys
from moondice.ui.widgets.layout import STRETCH, Card, Flow, boxed, column, row
from moondice.ui.widgets.text import Label

_MENUS: tuple[Menu, ...] = ("Dice", "Play", "Edit", "Screen", "Go", "File", "Help")
_TYPED = [
    ("642, Enter", "Give the dice; m marks a moon die"),
    ("Enter", "Accept the dice, or the usual answer"),
    ("← → ↓", "Take a choice"),
    ("Esc", "Close the roll"),
    ("Tab, Enter", "Move about, and press"),
    ("+ −", "Change the track or clock in focus"),
]


class KeyList(Card):
    """A popup: any click outside it, or Escape, closes it."""

    def __init__(self, window: QWidget, commands: Sequence[Command]) -> None:
        super().__init__(fill="raised", radius=0)
        self.setParent(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        by_menu = sorted(commands, key=lambda one: _MENUS.index(one.menu))
        self.keys = [*_TYPED, *((native_keys(one.keys), one.title) for one in by_menu if one.keys)]
        grid, half = Flow(gap=4, cell=370), (len(self.keys) + 1) // 2
        # It reads down one column and then the other.
        for place in sorted(range(len(self.keys)), key=lambda place: place % half):
            keys, meaning = self.keys[place]
            cap = Label(keys, "strong")
            cap.setFixedWidth(104)
            grid.addWidget(boxed(row(cap, Label(meaning, tone="quiet"), STRETCH)))
        layout = column(Label("Keys", "title"), grid, pad=20)
        self.setLayout(layout)
        self.resize(800, layout.heightForWidth(800))
        self.move(window.mapToGlobal(window.rect().center()) - self.rect().center())
