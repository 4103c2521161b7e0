"""The second screen's lamp and its blanking button, in the status bar."""

from PySide6.QtWidgets import QWidget

from moondice.ui.second_screen.second import SecondScreen
from moondice.ui.widgets.buttons import Action, Chip
from moondice.ui.widgets.lamp import Lamp
from moondice.ui.widgets.layout import row


class ScreenStatus(QWidget):
    def __init__(self, screen: SecondScreen, open_settings: Action) -> None:
        super().__init__()
        self._second = screen
        self.lamp = Lamp(open_settings)
        self.blank = Chip("", screen.toggle_blank, look="plain", role="small", key="B")
        self.setLayout(row(self.lamp, self.blank, gap=2))
        screen.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        second = self._second
        name = "GM screen" if second.mode == "gm" else "Players’ screen"
        if second.unplugged:
            self.lamp.set_state(f"{name} unplugged", "trouble")
        elif not second.prefs.shown:
            self.lamp.set_state(f"{name} off", "off")
        else:
            self.lamp.set_state(
                f"{name} blank" if second.blank else name, "waiting" if second.blank else "on"
            )
        self.blank.set_text("Show it" if second.blank else "Blank it")
