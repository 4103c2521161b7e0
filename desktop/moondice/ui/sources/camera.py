"""The camera as the window has it: with Qt's signals, and its picture as a Qt image."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from moondice.devices.camera import cameras
from moondice.devices.camera.control import CameraControl, CameraEvents
from moondice.devices.camera.link import Preview
from moondice.devices.camera.region import Region
from moondice.devices.photos.reader_bridge import moved
from moondice.ui.desk import Desk
from moondice.ui.dice_feed import Picture
from moondice.ui.photos import image_of
from moondice.ui.sources.threads import Lister, Runner


class _Signals(QObject):
    changed = Signal()
    picture_changed = Signal()
    sighted = Signal(object)  # a Sighting


class CameraSource(CameraControl):
    """Adapts the camera's control to the desk, and lists the cameras that could be chosen."""

    def __init__(self, desk: Desk) -> None:
        self._desk, signals = desk, _Signals(desk)
        self.changed, self.sighted = signals.changed, signals.sighted
        self.picture_changed = signals.picture_changed
        self.picture: Picture | None = None
        self.cameras = Lister(desk, lambda: cameras.list_cameras())
        events = CameraEvents(
            changed=self.changed.emit,
            previewed=self._show_picture,
            sighted=self.sighted.emit,
            noticed=lambda text, bad: desk.tell(text, bad=bad),
        )
        super().__init__(desk.prefs, desk.dice.logo, Runner(desk, "camera"), events)

    def _show_picture(self, preview: Preview | None) -> None:
        self.picture = live = None
        if preview:
            self.picture = Picture(image_of(preview.picture), preview.dice)
            live = _tray_only(self.picture, self.setup.region, self._caption(preview))
        self._desk.dice.set_live(live)
        self.picture_changed.emit()

    def _caption(self, preview: Preview) -> str:
        if self._desk.dice.paused:
            return "Camera · paused"
        if preview.moving:
            return "Camera · moving"
        if not preview.dice or self.last_sighting is None:
            return "Camera · watching"
        sure = self.last_sighting.scan.with_logo(self.logo.value).sure
        return f"Camera · at rest · {'sure' if sure else 'unsure'}"


def _tray_only(picture: Picture, region: Region, caption: str) -> Picture:
    """The roll panel is small, so it shows just the part that is watched."""
    x0, y0, x1, y1 = region.pixels(picture.image.width(), picture.image.height())
    dice = (replace(die, box=die.box and moved(die.box, 1, -x0, -y0)) for die in picture.dice)
    return Picture(picture.image.copy(x0, y0, x1 - x0, y1 - y0), tuple(dice), caption)
