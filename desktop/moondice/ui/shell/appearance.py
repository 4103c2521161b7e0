"""The light theme and the size of text."""

from typing import Literal, get_args

from pydantic import BaseModel
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QWidget

from moondice.ui import theme
from moondice.ui.desk import Desk
from moondice.ui.widgets.buttons import Chips
from moondice.ui.widgets.layout import column
from moondice.ui.widgets.text import heading, paragraph

TextSize = Literal[90, 100, 115, 130, 150]

_AT_NEXT_START = "A new size takes hold when Moondice next starts. Closing loses nothing."


class Appearance(BaseModel):
    light: bool = False
    text_size: TextSize = 100


def install(desk: Desk) -> None:
    _dress(desk.prefs.get("appearance", Appearance))
    desk.parts.settings["Appearance"] = lambda: AppearanceSettings(desk)


def _dress(appearance: Appearance) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    theme.apply(app, appearance.light)


class AppearanceSettings(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._prefs = desk.prefs
        self.themes = Chips(lambda name: self._set(light=name == "light"))
        self.sizes = Chips(lambda size: self._set(text_size=int(size)))
        self._started_at = self._prefs.get("appearance", Appearance).text_size
        self.note = paragraph()
        self.setLayout(
            column(heading("Theme"), self.themes, heading("Text size"), self.sizes, self.note)
        )
        self._show(self._prefs.get("appearance", Appearance))

    def _set(self, **changes: object) -> None:
        appearance = self._prefs.get("appearance", Appearance).model_copy(update=changes)
        self._prefs.set("appearance", appearance)
        _dress(appearance)
        self._show(appearance)

    def _show(self, appearance: Appearance) -> None:
        themes = {"dark": "Dark", "light": "Light, for daylight"}
        self.themes.set_options(themes, "light" if appearance.light else "dark")
        sizes = {str(size): f"{size}%" for size in get_args(TextSize)}
        self.sizes.set_options(sizes, str(appearance.text_size))
        room = self.screen().availableSize() * (self._started_at / appearance.text_size)
        if appearance.text_size > 100 and room != room.expandedTo(QSize(*theme.SMALLEST_WINDOW)):
            self.note.set_text("At that size the window would not fit this monitor.", "warning")
        else:
            self.note.set_text(_AT_NEXT_START, "quiet")
