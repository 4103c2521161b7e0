"""What the camera and the tower add to the window: lamps, settings and keys."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.parts import Command
from moondice.ui.sources.camera_setup import CameraSection
from moondice.ui.sources.sensors import DROP_DEMO, PAUSE, READ_NOW, Sensors
from moondice.ui.sources.tower_setup import TowerSection
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.lamp import Lamp
from moondice.ui.widgets.layout import row
from moondice.ui.widgets.text import set_tip

_TROUBLES = {"lost": "not connected", "garbled": "sends noise", "forbidden": "not allowed"}


def install(desk: Desk) -> None:
    sensors, command = Sensors(desk), partial(Command, menu="Dice")
    desk.parts.fill("status", lambda: SensorLamps(sensors))
    desk.parts.settings["Camera"] = lambda: CameraSection(sensors)
    desk.parts.settings["Tower"] = lambda: TowerSection(sensors)
    desk.parts.commands += [
        command("Read the camera now", sensors.read_now, keys=READ_NOW),
        command("Pause or resume the camera and tower", sensors.toggle_pause, keys=PAUSE),
        command("Switch the camera on or off", sensors.toggle_camera),
        command("Drop dice in the demo tower", sensors.tower.drop_demo_dice, keys=DROP_DEMO),
        command("Set up the camera", partial(sensors.set_up, "Camera")),
        command("Set up the tower", partial(sensors.set_up, "Tower")),
        command("Teach my dice", sensors.teach),
    ]
    # Once the window is up: OpenCV takes longer to load than it does.
    QTimer.singleShot(0, sensors, sensors.start)


class SensorLamps(QWidget):
    def __init__(self, sensors: Sensors) -> None:
        super().__init__()
        self._sensors = sensors
        self.camera = Lamp(partial(sensors.set_up, "Camera"))
        self.tower = Lamp(partial(sensors.set_up, "Tower"))
        small = partial(Chip, look="plain", role="small")
        self.drop = small("Drop dice", sensors.tower.drop_demo_dice, key=DROP_DEMO)
        self.pause = small("", sensors.toggle_pause, key=PAUSE)
        self.setLayout(row(self.camera, self.tower, self.drop, self.pause, gap=2))
        sensors.camera.changed.connect(self._refresh)
        sensors.tower.changed.connect(self._refresh)
        sensors.desk.dice.paused_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        camera, tower = self._sensors.camera, self._sensors.tower
        paused = self._sensors.desk.dice.paused
        for lamp, name, on, source in (
            (self.camera, "Camera", camera.setup.on, camera),
            (self.tower, "Tower", tower.setup.port is not None, tower),
        ):
            state = source.state
            set_tip(lamp, state.message if state else f"Set up the {name.lower()}")
            if not on:
                lamp.set_state(f"{name} off", "off")
            elif state is None or state.phase == "opening":
                lamp.set_state(f"{name} opening", "waiting")
            elif not source.is_well:
                lamp.set_state(f"{name} {_TROUBLES.get(state.phase, state.phase)}", "trouble")
            else:
                lamp.set_state(f"{name} paused" if paused else name, "waiting" if paused else "on")
        self.drop.setVisible(tower.is_demo)
        self.pause.set_text("Resume" if paused else "Pause")
        self.pause.setVisible(paused or camera.setup.on or tower.setup.port is not None)
