"""What the camera and the tower add to the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.parts import Command
from moondice.ui.sources.lamps import DROP_DEMO, PAUSE, READ_NOW, SensorLamps


def install(desk: Desk) -> None:
    parts, command = desk.parts, partial(Command, menu="Dice")
    parts.fill("status", partial(SensorLamps, desk))
    parts.settings["Camera"] = partial(_camera_section, desk)
    parts.settings["Tower"] = partial(_tower_section, desk)
    # Use lambdas: reading `desk.sensors` here would load the camera and the tower at launch.
    parts.commands += [
        command("Read the camera now", lambda: desk.sensors.read_camera_now(), keys=READ_NOW),
        command("Pause or resume the camera and tower", desk.dice.toggle_pause, keys=PAUSE),
        command("Switch the camera on or off", lambda: desk.sensors.toggle_camera()),
        command(
            "Drop dice in the demo tower", lambda: desk.sensors.drop_demo_dice(), keys=DROP_DEMO
        ),
        command("Set up the camera", lambda: desk.sensors.show_camera_set_up()),
        command("Set up the tower", partial(desk.show_page, "Settings", "Tower")),
        command("Teach my dice", lambda: desk.sensors.teach_dice()),
    ]


def _camera_section(desk: Desk) -> QWidget:
    from moondice.ui.sources.camera_setup import CameraSection

    return CameraSection(desk)


def _tower_section(desk: Desk) -> QWidget:
    from moondice.ui.sources.tower_setup import TowerSection

    return TowerSection(desk)
