"""Where the camera and the tower meet, on their way to the tray."""

import time
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from moondice.devices.reader_bridge import reading_of
from moondice.devices.reading import Reading, is_sensor
from moondice.devices.referee import Referee, rethrown
from moondice.rules.dice import Source
from moondice.ui.desk import Desk
from moondice.ui.sources.camera import CameraSource
from moondice.ui.sources.tower import TowerSource

if TYPE_CHECKING:
    from moondice.devices.camera.watcher import Sighting


class Sensors(QObject):
    """Connects at once to whatever was remembered."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.desk = desk
        self.camera, self.tower = CameraSource(desk), TowerSource(desk)
        self._referee = Referee()
        self.camera.sighted.connect(self._on_sighting)
        self.tower.thrown.connect(self._pass_on)
        self.tower.triggered.connect(self._on_trigger)
        self.camera.connect_to_camera()
        self.tower.connect_to_tower()

    def set_up(self, section: str) -> None:
        self.desk.show_page("Settings", section)

    def leave_set_up(self) -> None:
        """A test throw must not wait in the tray for the next roll that is opened."""
        tray = self.desk.dice.tray
        if tray.pool is None and tray.held and is_sensor(tray.source):
            self.desk.dice.discard()

    def toggle_camera(self) -> None:
        setup = self.camera.setup
        if setup.camera:
            self.camera.choose(None if setup.on else setup.camera)
        else:
            self.set_up("Camera")

    def teach(self) -> None:
        self.set_up("Camera")
        self.camera.teach(self.camera.is_well)

    def read_now(self) -> None:
        if self.desk.dice.paused:
            resume = "Resume", self.desk.dice.toggle_pause
            self.desk.tell("The camera is paused.", bad=True, actions=[resume])
        elif not self.camera.read_now():
            self._miss_camera("There is no picture to read.")

    def _on_trigger(self) -> None:
        if not self.desk.dice.paused and not self.camera.expect():
            self._miss_camera("Dice went through the tower, but only a camera can read them.")

    def _miss_camera(self, text: str) -> None:
        why = self.camera.state.message if self.camera.state else "The camera is off."
        way = "Set up the camera", lambda: self.set_up("Camera")
        self.desk.tell(f"{text} {why}", bad=True, actions=[way])

    def _on_sighting(self, sighting: "Sighting") -> None:
        dice = self.desk.dice
        reading = reading_of(sighting.scan, Source.CAMERA, whole=sighting.cause != "thrown")
        if not reading.dice:
            # Whoever asked is looking, so their notice may fade.
            missed = sighting.cause != "asked"
            self.desk.tell("The camera sees no dice. Do they land in its picture?", bad=missed)
        elif sighting.cause == "asked":
            if not dice.add(reading) and not dice.paused:
                self.desk.tell("This roll has its dice. Choose “Throw again” first.", bad=True)
        elif dice.tray.pool is None and not sighting.others:
            self._pass_on(replace(reading, whole=True))
        else:
            self._pass_on(rethrown(reading, sighting.others, dice.tray))

    def _pass_on(self, reading: Reading) -> None:
        if self.desk.dice.paused or self.camera.lesson:
            return
        ruling = self._referee.rule(reading, self.desk.dice.tray, time.monotonic())
        if ruling.reading:
            self.desk.dice.add(ruling.reading)
        if ruling.warning:
            self.desk.tell(ruling.warning, bad=True)
