"""Keep watching through one camera, and come back by itself after any trouble."""

import logging
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import TYPE_CHECKING

from moondice.devices.camera.cameras import MESSAGES, Camera, CameraError, Phase
from moondice.devices.camera.conditions import Conditions, measure
from moondice.devices.camera.health import FrameHealth
from moondice.devices.camera.region import Region
from moondice.devices.photos.logo import Logo
from moondice.devices.photos.reader_bridge import (
    Colours,
    Snapshot,
    make_reader,
    moved,
    reading_of,
    snapshot_of,
)
from moondice.devices.tray.reading import ReadDie
from moondice.rules.dice import Source
from moondice_vision.scan import Scan, SeenDie

if TYPE_CHECKING:
    from moondice.devices.camera.feed import CameraFeed, Frame
    from moondice.devices.camera.watcher import Sighting, Watcher
    from moondice_vision.pictures import Picture

# In seconds. Reopening a black or frozen camera blinks its light, so the wait doubles each time.
RETRY_EVERY, REOPEN_AFTER, _LONGEST_REOPEN = 1.0, 3.0, 60.0
_PREVIEW_SIDE = 640
# Seconds between previews of a still table, since every preview costs the window a repaint.
_STILL_PREVIEW_GAP = 0.5
_MEASURE_EVERY = 1.0


@dataclass(frozen=True)
class CameraState:
    """How the camera is doing, and a sentence that says so."""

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
    conditions: Conditions


class CameraLink:
    """Keeps watching through one camera, and reopens it after any trouble.

    `run` blocks, and calls back on its own thread. The rest may be used from any other.
    """

    def __init__(
        self,
        camera: Camera,
        on_sighting: Callable[["Sighting"], None],
        on_state: Callable[[CameraState], None],
        on_preview: Callable[[Preview], None],
    ) -> None:
        self.region = Region()
        self.palette: Colours | None = None
        self.logo: Logo | None = None
        self._camera = camera
        self._on_sighting, self._on_state, self._on_preview = on_sighting, on_state, on_preview
        self._state: CameraState | None = None
        self._stopped = threading.Event()
        self._health = FrameHealth()
        self._reopen_after = REOPEN_AFTER
        self._shown_at = self._measured_at = -math.inf
        self._conditions: Conditions | None = None
        self._watcher: Watcher | None = None
        self._reader: tuple[Colours | None, Callable[[Picture], Scan]] | None = None

    def run(self) -> None:
        self._report("opening")
        from moondice.devices.camera.feed import CameraFeed

        while not self._stopped.is_set():
            feed = CameraFeed(self._camera)
            try:
                self._watch(feed)
            except CameraError as error:
                self._health = FrameHealth()
                self._report(error.phase, str(error))
            except Exception as error:
                # Carry on: if this thread ended, the window would still show a working camera.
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
        """Ask for every die in view to be read. Says whether there is a picture to read."""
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

    def _watch(self, feed: "CameraFeed") -> None:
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
            health.see(frame.picture if frame else None, now)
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
                self._see(self._watcher, frame, self.region, feed.fps)
                feed.pause = self._watcher.pause
                # Not ready until the dice that already lie there have been seen.
                if self._reader and not health.trouble:
                    self._report("watching")

    def _see(self, watcher: "Watcher", frame: "Frame", region: Region, fps: float) -> None:
        height, width = frame.picture.shape[:2]
        x0, y0, x1, y1 = region.pixels(width, height)
        tray, watcher.logo = frame.picture[y0:y1, x0:x1], self.logo
        if sighting := watcher.see(tray, frame.time):
            self._on_sighting(sighting)
        stale = not watcher.moving and not 0 <= frame.time - self._measured_at < _MEASURE_EVERY
        if self._conditions is None or sighting or stale:
            self._measured_at = frame.time
            self._conditions = measure(tray, watcher.lying, (width, height), fps)
        if sighting or not (watcher.idle and 0 <= frame.time - self._shown_at < _STILL_PREVIEW_GAP):
            self._shown_at = frame.time
            shown, dice = _outlined(frame.picture, watcher.outlined, x0, y0)
            self._on_preview(Preview(shown, dice, watcher.moving, self._conditions))

    def _read(self, picture: "Picture") -> Scan:
        palette = self.palette
        if self._reader is None or self._reader[0] != palette:
            reader = make_reader(palette)
            # Warm the reader up: its first reading takes three times as long as later ones.
            reader.read_file((files("moondice_resources") / "photos/prowl.jpg").read_bytes())
            self._reader = palette, reader.read
        return self._reader[1](picture)

    def _report(self, phase: Phase, message: str = "") -> None:
        state = CameraState(phase, message or MESSAGES[phase].format(self._camera.name))
        if state != self._state:
            self._state = state
            self._on_state(state)


def _outlined(
    picture: "Picture", dice: list[SeenDie], left: int, top: int
) -> tuple[Snapshot, tuple[ReadDie, ...]]:
    """The picture for display, and the dice of its region moved to their places on it."""
    shown = snapshot_of(picture, _PREVIEW_SIDE)
    scale = shown.width / picture.shape[1]
    placed = (replace(die, box=moved(die.box, scale, left * scale, top * scale)) for die in dice)
    return shown, reading_of(Scan(tuple(placed), sure=True), Source.CAMERA).dice
