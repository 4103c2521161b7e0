"""Joins the host's sensors to the window's settings, notices and signals."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from moondice.devices.tower.setup import TowerSetup
from moondice.host.sensors import SensorHub
from moondice.ui.desk import Desk
from moondice.ui.sources.camera import CameraSource
from moondice.ui.sources.threads import MainThread


class Sensors(QObject):
    """The camera and the tower. It connects at once to whatever was remembered."""

    tower_changed = Signal()
    tower_heard = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.desk = desk
        self.camera = CameraSource(desk)
        self.hub = SensorHub(
            desk.dice,
            self.camera,
            desk.prefs.get("tower", TowerSetup),
            post=MainThread(self).post,
            tell=desk.tell,
            save_tower=partial(desk.prefs.set, "tower"),
            show_set_up=self.set_up,
            on_tower_change=self.tower_changed.emit,
            on_tower_lines=self.tower_heard.emit,
        )
        self.tower = self.hub.tower
        self.camera.sighted.connect(self.hub.on_sighting)
        desk.dice.thrown.connect(self.hub.on_counted)
        desk.closing.connect(self.tower.close)
        self.camera.connect_to_camera()
        self.tower.connect()

    def set_up(self, section: str) -> None:
        self.desk.show_page("Settings", section)

    def leave_set_up(self) -> None:
        self.hub.drop_test_throw()

    def read_now(self) -> None:
        self.hub.read_camera_now()

    def toggle_camera(self) -> None:
        setup = self.camera.setup
        if setup.camera:
            self.camera.choose(None if setup.on else setup.camera)
        else:
            self.set_up("Camera")

    def teach(self) -> None:
        self.set_up("Camera")
        self.camera.teach(self.camera.is_well)
