"""The chosen camera, its live picture, and the list of those that could be chosen."""

from typing import TYPE_CHECKING

from moondice.campaign.events import Event
from moondice.devices.camera import cameras
from moondice.devices.camera.control import CameraControl, CameraEvents
from moondice.devices.camera.link import Preview
from moondice.host.dice_feed import DiceFeed
from moondice.host.notices import Notices
from moondice.host.pictures import Picture
from moondice.host.prefs import Prefs
from moondice.host.threads import DeviceLister, LinkRunner, Post

if TYPE_CHECKING:
    from moondice.devices.camera.watcher import Sighting  # which imports OpenCV


class CameraSource(CameraControl):
    """Announces what the camera sees, and gives the dice feed its picture."""

    def __init__(self, notices: Notices, prefs: Prefs, feed: DiceFeed, post: Post) -> None:
        self._feed = feed
        self.changed: Event[[]] = Event()
        self.picture_changed: Event[[]] = Event()
        self.sighted: Event[[Sighting]] = Event()
        self.picture: Picture | None = None
        self.cameras = DeviceLister(lambda: cameras.list_cameras(), post, self.changed.announce)
        self._link_runner = LinkRunner("camera", post)
        events = CameraEvents(
            changed=self.changed.announce,
            previewed=self._show_picture,
            sighted=self.sighted.announce,
            noticed=lambda text, bad: notices.tell(text, bad=bad),
        )
        super().__init__(prefs, feed.logo, self._link_runner, events)

    def close(self) -> None:
        self.cameras.close()
        self._link_runner.close()

    def _show_picture(self, preview: Preview | None) -> None:
        self.picture = live = None
        if preview:
            self.picture = Picture(preview.picture, preview.dice)
            # The roll panel is small, so it shows just the part that is watched.
            captioned = Picture(preview.picture, preview.dice, self._caption(preview))
            live = captioned.cropped(self.setup.region)
        self._feed.set_live(live)
        self.picture_changed.announce()

    def _caption(self, preview: Preview) -> str:
        if self._feed.paused:
            return "Camera · paused"
        if preview.moving:
            return "Camera · moving"
        if not preview.dice or self.last_sighting is None:
            return "Camera · watching"
        sure = self.last_sighting.scan.with_logo(self.logo.value).sure
        return f"Camera · at rest · {'sure' if sure else 'unsure'}"
