"""The chosen camera: its link, its live picture, and what is remembered of it."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from moondice.devices.camera import cameras
from moondice.devices.camera.lesson import Lesson
from moondice.devices.camera.link import CameraLink, CameraState, Preview
from moondice.devices.camera.region import Region
from moondice.devices.reader_bridge import Colours, moved
from moondice.devices.setups import CameraSetup
from moondice.rules.errors import RuleError
from moondice.ui.desk import Desk
from moondice.ui.dice_feed import Picture
from moondice.ui.photos import image_of
from moondice.ui.sources.threads import Lister, Runner

if TYPE_CHECKING:
    from moondice.devices.camera.watcher import Sighting


class CameraSource(QObject):
    changed = Signal()
    picture_changed = Signal()
    sighted = Signal(object)  # a Sighting

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.setup = desk.prefs.get("camera", CameraSetup)
        self.state: CameraState | None = None
        self.picture: Picture | None = None
        self.last_sighting: Sighting | None = None
        self.lesson: Lesson | None = None
        self.lesson_fault = ""
        self.cameras = Lister(desk, lambda: cameras.list_cameras())
        self._link: CameraLink | None = None
        self._runner = Runner(desk, "camera")

    @property
    def is_on(self) -> bool:
        return self.setup.on and self.setup.camera is not None

    @property
    def is_well(self) -> bool:
        return self.state is not None and self.state.phase == "watching"

    def choose(self, camera: cameras.Camera | None) -> None:
        before = self.setup.camera
        if camera and not (before and before.name == camera.name):
            self._keep(region=Region())
        self._keep(camera=camera or before, on=camera is not None)
        self.connect_to_camera()

    def set_region(self, region: Region) -> None:
        self._keep(region=region)

    def set_colours(self, colours: Colours | None) -> None:
        self._keep(colours=colours)

    def teach(self, on: bool) -> None:
        """During a lesson, throws go to it and never to the roll."""
        self.lesson, self.lesson_fault = Lesson() if on else None, ""
        self.changed.emit()

    def read_now(self) -> bool:
        return self._link is not None and self._link.read_now()

    def expect(self) -> bool:
        return self._link is not None and self._link.expect()

    def connect_to_camera(self) -> None:
        self._runner.stop()
        self._link = self.state = self.last_sighting = self.lesson = None
        self._show(None)
        if (camera := self.setup.camera) and self.setup.on:
            if not camera.is_file:
                cameras.ask_permission()
            link = self._link = CameraLink(
                camera,
                self._runner.relay(self._on_sighting),
                self._runner.relay(self._on_state),
                self._runner.relay_newest(self._on_preview),
            )
            link.region, link.palette = self.setup.region, self.setup.colours
            self._runner.start(link)
        self.changed.emit()

    def _on_state(self, state: CameraState) -> None:
        before, self.state = self.state, state
        if before and not before.is_fine and state.is_fine:
            self._desk.tell("The camera is back.")
        elif not state.is_fine:
            self._desk.tell(state.message, bad=True)
            self._show(None)
        self.changed.emit()

    def _on_preview(self, preview: Preview) -> None:
        if self.state and self.state.is_fine:
            self._show(Picture(image_of(preview.picture), preview.dice), self._caption(preview))

    def _caption(self, preview: Preview) -> str:
        if self._desk.dice.paused:
            return "Camera · paused"
        if preview.moving:
            return "Camera · moving"
        if not preview.dice or self.last_sighting is None:
            return "Camera · watching"
        return f"Camera · at rest · {'sure' if self.last_sighting.scan.sure else 'unsure'}"

    def _on_sighting(self, sighting: "Sighting") -> None:
        self.last_sighting = sighting
        if self.lesson:
            self._learn(self.lesson, sighting)
        else:
            self.sighted.emit(sighting)
        self.changed.emit()

    def _learn(self, lesson: Lesson, sighting: "Sighting") -> None:
        self.lesson_fault = ""
        try:
            if colours := lesson.show(sighting):
                self.lesson = None
                self.set_colours(colours)
        except RuleError as error:
            self.lesson_fault = str(error)

    def _show(self, picture: Picture | None, caption: str = "") -> None:
        came_or_went, self.picture = (picture is None) != (self.picture is None), picture
        self._desk.dice.set_live(picture and _tray_only(picture, self.setup.region, caption))
        self.picture_changed.emit()
        if came_or_went:
            self.changed.emit()

    def _keep(self, **changes: Any) -> None:
        self.setup = self.setup.but(**changes)
        self._desk.prefs.set("camera", self.setup)
        if self._link:
            self._link.region, self._link.palette = self.setup.region, self.setup.colours
        self.changed.emit()


def _tray_only(picture: Picture, region: Region, caption: str) -> Picture:
    """The roll panel is small, so it shows just the part that is watched."""
    x0, y0, x1, y1 = region.pixels(picture.image.width(), picture.image.height())
    dice = (replace(die, box=die.box and moved(die.box, 1, -x0, -y0)) for die in picture.dice)
    return Picture(picture.image.copy(x0, y0, x1 - x0, y1 - y0), tuple(dice), caption)
