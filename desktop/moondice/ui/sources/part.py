"""What the camera and the tower add to the window. A table that has neither loads neither."""

from functools import cache, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.parts import Command
from moondice.ui.sources.lamps import DROP_DEMO, PAUSE, READ_NOW, SensorLamps

if TYPE_CHECKING:
    from moondice.ui.sources.sensors import Sensors


def install(desk: Desk) -> None:
    @cache
    def sensors() -> "Sensors":
        from moondice.ui.sources.sensors import Sensors

        made = Sensors(desk)
        lamps.follow(made)
        return made

    def camera_section() -> QWidget:
        from moondice.ui.sources.camera_setup import CameraSection

        return CameraSection(sensors())

    def tower_section() -> QWidget:
        from moondice.ui.sources.tower_setup import TowerSection

        return TowerSection(sensors())

    def drop_demo_dice() -> None:
        sensors().hub.drop_demo_dice()

    def wake_remembered() -> None:
        if desk.file and (desk.prefs.peek("camera", "on") or desk.prefs.peek("tower", "port")):
            # Once the window is up: OpenCV takes longer to load than it does.
            QTimer.singleShot(0, lamps, sensors)

    parts, command = desk.parts, partial(Command, menu="Dice")
    lamps = SensorLamps(desk, drop_demo_dice)
    parts.fill("status", lambda: lamps)
    parts.settings["Camera"] = camera_section
    parts.settings["Tower"] = tower_section
    parts.commands += [
        command("Read the camera now", lambda: sensors().read_now(), keys=READ_NOW),
        command("Pause or resume the camera and tower", desk.dice.toggle_pause, keys=PAUSE),
        command("Switch the camera on or off", lambda: sensors().toggle_camera()),
        command("Drop dice in the demo tower", drop_demo_dice, keys=DROP_DEMO),
        command("Set up the camera", partial(desk.show_page, "Settings", "Camera")),
        command("Set up the tower", partial(desk.show_page, "Settings", "Tower")),
        command("Teach my dice", lambda: sensors().teach()),
    ]
    # Not on the welcome, which has no lamp to say that the camera is watching.
    desk.opened.connect(wake_remembered)
