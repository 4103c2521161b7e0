"""The Settings section for the theme and the size of text."""

import os
import sys
from functools import partial
from typing import get_args

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.shell.appearance import SECTION, Appearance, TextSize, dress
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, Chips
from moondice.ui.widgets.layout import STRETCH, Card, column, row
from moondice.ui.widgets.text import heading, paragraph

_THEMES = {"dark": "Dark", "light": "Light, for daylight"}
_SIZES = {str(size): f"{size}%" for size in get_args(TextSize)}


class AppearanceSettings(QWidget):
    """Chooses the theme, which applies at once, and the text size, which needs a restart."""

    def __init__(self, desk: Desk, size_in_use: TextSize) -> None:
        super().__init__()
        self._desk, self._size_in_use = desk, size_in_use
        self.themes = Chips(lambda name: self._set(light=name == "light"))
        self.sizes = Chips(lambda size: self._set(text_size=int(size)))
        self.note = paragraph()
        self.restart = Chip("Restart now", self._restart, look="primary")
        sizing = (heading("Text size"), self.sizes, self.note, row(self.restart, STRETCH))
        self.setLayout(
            column(
                Card(column(heading("Theme"), self.themes, pad=theme.PAD)),
                Card(column(*sizing, pad=theme.PAD)),
            )
        )
        self._show(desk.prefs.get(SECTION, Appearance))

    def _set(self, **changes: object) -> None:
        appearance = self._desk.prefs.get(SECTION, Appearance).but(**changes)
        self._desk.prefs.set(SECTION, appearance)
        dress(appearance)
        self._show(appearance)

    def _show(self, appearance: Appearance) -> None:
        size = appearance.text_size
        self.themes.set_options(_THEMES, "light" if appearance.light else "dark")
        self.sizes.set_options(_SIZES, str(size))
        self.restart.setVisible(size != self._size_in_use)
        room = self.screen().availableSize() * (self._size_in_use / size)
        if size > 100 and room != room.expandedTo(QSize(*theme.SMALLEST_WINDOW)):
            self.note.set_text("At that size the window would not fit this monitor.", "warning")
        elif size != self._size_in_use:
            self.note.set_text("That takes a restart. Nothing is lost, not even a roll.", "text")
        else:
            self.note.set_text("Dice, clocks and buttons grow with the text.", "quiet")

    def _restart(self) -> None:
        from PySide6.QtCore import QProcess

        campaign = str(self._desk.campaign.path.resolve())
        # Close first, so that the file, the camera and the tower are free for the new process.
        self.window().close()
        if getattr(sys, "frozen", False):
            os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # start it as a new application
            QProcess.startDetached(sys.executable, [campaign])
        else:
            QProcess.startDetached(sys.executable, ["-P", "-m", "moondice", campaign])


def install(desk: Desk) -> None:
    appearance = desk.prefs.get(SECTION, Appearance)
    theme.apply(appearance.light)
    desk.parts.settings["Appearance"] = partial(AppearanceSettings, desk, appearance.text_size)
