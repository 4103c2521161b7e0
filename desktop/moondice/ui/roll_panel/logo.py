"""Asks what a logo stands for, when a die first shows one."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.devices.photos.logo import LOGOS
from moondice.ui.desk import Desk
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.layout import row
from moondice.ui.widgets.text import paragraph


class LogoChooser(QWidget):
    """Shows while the tray holds a logo whose value the user has not yet given."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._feed = feed = desk.dice
        asking = paragraph("Is the logo on these dice the 6 or the 1?", tone="warning")
        line = row(gap=5)
        line.addWidget(asking, 1)
        for value in LOGOS:
            line.addWidget(Chip(f"The {value}", partial(feed.logo.set, value)))
        self.setLayout(line)
        desk.dice_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        feed = self._feed
        self.setVisible(feed.logo.value is None and any(die.logo for die in feed.tray.held))
