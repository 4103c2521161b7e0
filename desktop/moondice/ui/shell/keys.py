"""The list of keys."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from moondice.ui.parts import Command, Menu
from moondice.ui.widgets.buttons import native_keys
from moondice.ui.widgets.layout import STRETCH, Card, column, row
from moondice.ui.widgets.text import Label

Keys = Sequence[tuple[str, str]]

_ANYWHERE: Keys = [
    ("642, Enter", "Give the dice; m marks a moon die"),
    ("Enter", "Accept the dice, or the usual answer"),
    ("← → ↓", "Take a choice"),
    ("Esc", "Close the roll"),
    ("Tab, Enter", "Move about, and press"),
    ("+ −", "Change the track or clock in focus"),
]


class KeyList(Card):
    """A popup that lists every key. A click outside it, or Escape, closes it."""

    def __init__(self, window: QWidget, commands: Sequence[Command]) -> None:
        super().__init__(fill="card", radius=1)
        self.set_edge("rim")
        self.setParent(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName("Keys")

        def of(*menus: Menu) -> dict[str, Keys]:
            keyed = [one for one in commands if one.keys]
            return {
                menu: [(native_keys(one.keys), one.title) for one in keyed if one.menu == menu]
                for menu in menus
            }

        groups = (
            {"Anywhere": _ANYWHERE, **of("Dice")},
            of("Play", "Edit", "Screen"),
            of("Go", "File", "Help"),
        )
        columns = row(*(column(_listed(group), STRETCH) for group in groups), gap=22)
        self.setLayout(column(Label("Keys", "title"), columns, gap=0, pad=20))
        self.resize(self.sizeHint().boundedTo(window.size()))
        self.move(window.mapToGlobal(window.rect().center()) - self.rect().center())


def _listed(groups: dict[str, Keys]) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(12)
    grid.setVerticalSpacing(2)
    for title, lines in groups.items():
        grid.setRowMinimumHeight(grid.rowCount(), 8)
        grid.addWidget(Label(title, "caps", "warning"), grid.rowCount(), 0, 1, 2)
        for keys, meaning in lines:
            line = grid.rowCount()
            grid.addWidget(Label(keys, "strong"), line, 0)
            grid.addWidget(Label(meaning, "small", "quiet"), line, 1)
    return grid
