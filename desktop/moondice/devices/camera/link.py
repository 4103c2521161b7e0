"""Keep watching through one camera, and come back by itself after any trouble."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import TYPE_CHECKING

from moondice.devices.camera.cameras import MESSAGES, Camera, CameraError, Phase
from moondice.devices.camera.health import Health
from moondice.devices.camera.region import Region
from moondice.devices.reader_bridge import (
    Colours,
    Snapshot,
    make_reader,
    moved,
    reading_of,
    snapshot_of,
)
from moondice.devices.reading import ReadDie
from moondice.rules.dice import Source
from moondice_vision.scan import Scan

if TYPE_CHECKING:
    from moondice.devices.camera.feed import Feed
    from moondice.devices.camera.watcher import Sighting, Watcher
    from moondice_vision.pictures import Picture

# In seconds. Reopening a black or frozen camera blinks its light, so that is tried ever less often.
RETRY_EVERY, REOPEN_AFTER, _LONGEST_REOPEN = 1.0, 3.0, 60.0
_PREVIEW_SIDE = 640
# A still table is shown this many frames apart, since every picture costs the window a repaint.
_STILL_PREVIEW_GAP = 15


@dataclass(frozen=True)
class CameraState:
    phase: Phase
    message: str

    @property
    def is_fine(self) -> bool:
        return self.phase in ("opening", "watching")


@dataclass(frozen=True)
class Preview:
    """The whole picture, with the boxes of the dice in its pixels."""

    picture: Snapshot
    dice: tuple[ReadDie, ...]
    moving: bool


class CameraLink:
    """`run` blocks, and calls back on its own thread. The rest may be used from any other."""

    def __init__(
        self,
        camera: Camera,
        on_sighting: Callable[["Sighting"], None],
        on_state: Callable[[CameraState], None],
        on_preview: Callable[[Preview], None],
    ) -> None:
        self.region = Region()
        self.palette: Colours | None = None
        self._camera = camera
        self._on_sighting, self._on_state, self._on_preview = on_sighting, on_state, on_preview
        self._state: CameraState | None = None
        self._stopped = threading.Event()
        self._health = Health()
        self._reopen_after = REOPEN_AFTER
        self._shown_at = 0
        self._watcher: Watcher | None = None
        self._reader: tuple[Colours | None, Callable[[Picture], Scan]] | None = None

    def run(self) -> None:
        self._report("opening")
        from moondice.devices.camera.feed import Feed

        while not self._stopped.is_set():
            feed = Feed(self._camera)
            try:
                self._watch(feed)
            except CameraError as error:
                self._health = Health()
                self._report(error.phase, str(error))
            except Exception as error:
                # A thread that ended here would leave a live light on a dead camera.
                if self._state is None or self._state.phase != "failed":
                    logging.getLogger(__name__).exception("The camera's watcher failed")
                self._report("failed", f"The dice cannot be read. {error}")
            finally:
                self._watcher = None
                feed.close(wait=1.0)
            self._stopped.wait(RETRY_EVERY)

    def stop(self) -> None:
        self._stopped.set()

    def read_now(self) -> bool:
        """Says whether there is a picture to read."""
        if watcher := self._seeing:
            watcher.read_now()
        return watcher is not None

    def expect(self) -> bool:
        """A tower says that dice went through. Says whether there is a picture to find them in."""
        if watcher := self._seeing:
            watcher.expect()
        return watcher is not None

    @property
    def _seeing(self) -> "Watcher | None":
        return None if self._health.trouble else self._watcher

    def _watch(self, feed: "Feed") -> None:
        """Returns when stopped, or when the camera needs reopening."""
        from moondice.devices.camera.watcher import Watcher

        health, region = self._health, None
        health.start(well_at := time.monotonic())
        while not self._stopped.is_set():
            frame = feed.take(wait=0.2)
            now = time.monotonic()
            if not feed.opened:
                health.start(well_at := now)
                continue
            health.see(frame and frame[1], now)
            if health.trouble:
                self._report(health.trouble)
                if now - well_at >= self._reopen_after:
                    self._reopen_after = min(2 * self._reopen_after, _LONGEST_REOPEN)
                    return
            else:
                well_at, self._reopen_after = now, REOPEN_AFTER
            if frame and not health.dark:
                if self._watcher is None or region != self.region:
                    self._watcher, region = Watcher(self._read), self.region
                self._see(self._watcher, *frame, self.region)
                feed.stride = self._watcher.stride
                if not health.trouble:
                    self._report_granted(frame[1], feed.fps)

    def _see(self, watcher: "Watcher", number: int, picture: "Picture", region: Region) -> None:
        height, width = picture.shape[:2]
        x0, y0, x1, y1 = region.pixels(width, height)
        if sighting := watcher.see(picture[y0:y1, x0:x1], number):
            self._on_sighting(sighting)
        if sighting or not watcher.idle or not 0 <= number - self._shown_at < _STILL_PREVIEW_GAP:
            self._shown_at = number
            self._preview(watcher, picture, x0, y0)

    def _preview(self, watcher: "Watcher", picture: "Picture", x0: int, y0: int) -> None:
        shown = snapshot_of(picture, _PREVIEW_SIDE)
        scale = shown.width / picture.shape[1]
        dice = [
            replace(d, box=moved(d.box, scale, x0 * scale, y0 * scale)) for d in watcher.outlined
        ]
        reading = reading_of(Scan(tuple(dice), sure=True), Source.CAMERA)
        self._on_preview(Preview(shown, reading.dice, watcher.moving))

    def _read(self, picture: "Picture") -> Scan:
        palette = self.palette
        if self._reader is None or self._reader[0] != palette:
            reader = make_reader(palette)
            # The first dice take it thrice as long, so let those not be the first throw.
            reader.read_file((files("moondice_resources") / "photos/prowl.jpg").read_bytes())
            self._reader = palette, reader.read
        return self._reader[1](picture)

    def _report_granted(self, picture: "Picture", fps: float) -> None:
        """Drivers ignore what they were asked for, so say what really comes."""
        if self._reader is None:
            return  # Not ready until the dice that already lie there have been seen.
        rate = f", {fps:.0f} frames a second" if fps >= 1 else ""
        size = f"{picture.shape[1]} × {picture.shape[0]}"
        self._report("watching", MESSAGES["watching"].format(f"{self._camera.name} ({size}{rate})"))

    def _report(self, phase: Phase, message: str = "") -> None:
        state = CameraState(phase, message or MESSAGES[phase].format(self._camera.name))
        if state != self._state:
            self._state = state
            self._on_state(state)
