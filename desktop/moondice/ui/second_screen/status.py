"""The second screen's lamp and its blanking button, in the status bar."""

from PySide6.QtWidgets import QWidget

from moondice.ui.second_screen.second import SecondScreen
from moondice.ui.widgets.buttons import Action, Chip
from moondice.ui.widgets.lamp import Lamp
from moondice.ui.widgets.layout import row


class ScreenStatus(QWidget):
    """A lamp for the state of the second screen, and the button that blanks it."""

    def __init__(self, screen: SecondScreen, open_settings: Action) -> None:
        super().__init__()
        self._second = screen
        self.lamp = Lamp(open_settings)
        self.blank = Chip("", screen.content.toggle_blank, look="plain", role="small", key="B")
        self.setLayout(row(self.lamp, self.blank, gap=2))
        screen.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        second, blank = self._second, self._second.content.blank
        name = "GM screen" if second.content.mode == "gm" else "Players’ screen"
        if second.unplugged:
            self.lamp.set_state(f"{name} unplugged", "trouble")
        elif not second.prefs.shown:
            self.lamp.set_state(f"{name} off", "off")
        else:
            self.lamp.set_state(f"{name} blank" if blank else name, "waiting" if blank else "on")
        self.blank.set_text("Show it" if blank else "Blank it")
