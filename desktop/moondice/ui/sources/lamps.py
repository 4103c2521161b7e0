"""The camera's and the tower's lamps in the status bar, and the keys that go with them."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.lamp import Lamp
from moondice.ui.widgets.layout import row
from moondice.ui.widgets.text import set_tip

if TYPE_CHECKING:
    from moondice.host.camera import CameraSource
    from moondice.host.tower import Tower

READ_NOW, PAUSE, DROP_DEMO = "Ctrl+Shift+V", "P", "Ctrl+D"

_TROUBLES = {"lost": "not connected", "garbled": "sends noise", "forbidden": "not allowed"}


class SensorLamps(QWidget):
    """A lamp each for the camera and the tower, and the button that pauses both."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._dice, self._host = desk.dice, desk.host
        self.camera = Lamp(partial(desk.show_page, "Settings", "Camera"))
        self.tower = Lamp(partial(desk.show_page, "Settings", "Tower"))
        small = partial(Chip, look="plain", role="small")
        self.drop = small("Drop dice", lambda: desk.sensors.drop_demo_dice(), key=DROP_DEMO)
        self.pause = small("", desk.dice.toggle_pause, key=PAUSE)
        self.setLayout(row(self.camera, self.tower, self.drop, self.pause, gap=2))
        for signal in (desk.paused_changed, desk.camera_changed, desk.tower_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        sensors, paused = self._host.sensors_in_use, self._dice.paused
        running = sensors if sensors and sensors.started else None
        self._light(self.camera, "Camera", running.camera if running else None)
        self._light(self.tower, "Tower", running.tower if running else None)
        self.drop.setVisible(sensors is not None and sensors.tower.is_demo)
        self.pause.set_text("Resume" if paused else "Pause")
        self.pause.setVisible(paused or (self.camera.state, self.tower.state) != ("off", "off"))

    def _light(self, lamp: Lamp, name: str, source: "CameraSource | Tower | None") -> None:
        state = source.state if source else None
        set_tip(lamp, state.message if state else f"Set up the {name.lower()}")
        if not (source and source.is_on):
            lamp.set_state(f"{name} off", "off")
        elif state is None or state.phase == "opening":
            lamp.set_state(f"{name} opening", "waiting")
        elif not source.is_well:
            lamp.set_state(f"{name} {_TROUBLES.get(state.phase, state.phase)}", "trouble")
        elif self._dice.paused:
            lamp.set_state(f"{name} paused", "waiting")
        else:
            lamp.set_state(name, "on")
