"""What the camera and the tower add to the window."""

from functools import partial

from moondice.ui.desk import Desk
from moondice.ui.parts import Command
from moondice.ui.sources.camera_setup import CameraSection
from moondice.ui.sources.lamps import DROP_DEMO, PAUSE, READ_NOW, SensorLamps
from moondice.ui.sources.tower_setup import TowerSection


def install(desk: Desk) -> None:
    parts, sensors, command = desk.parts, desk.sensors, partial(Command, menu="Dice")
    parts.fill("status", partial(SensorLamps, desk))
    parts.settings["Camera"] = partial(CameraSection, desk)
    parts.settings["Tower"] = partial(TowerSection, desk)
    parts.commands += [
        command("Read the camera now", sensors.read_camera_now, keys=READ_NOW),
        command("Pause or resume the camera and tower", desk.dice.toggle_pause, keys=PAUSE),
        command("Switch the camera on or off", sensors.toggle_camera),
        command("Drop dice in the demo tower", sensors.drop_demo_dice, keys=DROP_DEMO),
        command("Set up the camera", sensors.show_camera_set_up),
        command("Set up the tower", partial(desk.show_page, "Settings", "Tower")),
        command("Teach my dice", sensors.teach_dice),
    ]
