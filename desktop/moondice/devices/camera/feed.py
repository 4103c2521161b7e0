"""One thread drains the camera and keeps only the newest frame, so the picture never lags."""

import math
import threading
import time
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import cv2

from moondice.devices.camera import cameras
from moondice.devices.camera.cameras import Camera, CameraError
from moondice.devices.camera.video import VideoClock, hush_opencv, open_video
from moondice.devices.photos.photo import PhotoError
from moondice_vision.pictures import Picture

# Raw frames this large are slow, so MJPG is asked for, twice: first for V4L2, which otherwise keeps
# the raw format's rate, and last for DirectShow, which forgets the format at each other change.
_MJPG = cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")
_SIZE = (cv2.CAP_PROP_FRAME_WIDTH, 1280), (cv2.CAP_PROP_FRAME_HEIGHT, 720)
_WANTED = _MJPG, *_SIZE, (cv2.CAP_PROP_FPS, 30), _MJPG
# DirectShow waits a second for each frame that does not come.
_FIRST_TRIES, _MOST_MISSES = 3, 10
# In seconds. A `grab` that returns sooner than this did not wait for a frame.
_AT_ONCE = 0.002
# The shortest and the longest time over which the frame rate is measured, in seconds.
_RATE_FROM, _RATE_OVER = 1.0, 3.0

clock = time.perf_counter  # On Windows, `monotonic` moves in steps of half a frame.


@dataclass(frozen=True)
class Frame:
    """A picture, and when it came, in seconds."""

    picture: Picture
    time: float


class CameraFeed:
    """Opens a camera, and offers its frames until it is closed or the camera fails."""

    def __init__(self, camera: Camera) -> None:
        # Decoding is the slow part, so frames within this many seconds of the last are skipped.
        self.pause = 0.0
        self.opened = False
        # Measured, since drivers report the rate that they were asked for. 0 until it is known.
        self.fps = 0.0
        self._arrivals: deque[float] = deque()
        self._camera = camera
        self._changed = threading.Condition()
        self._newest: Frame | None = None
        self._error: Exception | None = None
        self._closed = threading.Event()
        # A driver can hang for good, and must not keep the app from ending.
        self._thread = threading.Thread(target=self._run, name="camera feed", daemon=True)
        self._thread.start()

    def take(self, wait: float) -> Frame | None:
        """The newest frame, if it has not been taken yet. Raises whatever ended the feed."""
        with self._changed:
            self._changed.wait_for(lambda: self._newest or self._error, wait)
            newest, self._newest = self._newest, None
        if newest is None and self._error:
            raise self._error
        return newest

    def close(self, wait: float) -> bool:
        """Says whether the camera was released in time."""
        self._closed.set()
        self._thread.join(wait)
        return not self._thread.is_alive()

    def _run(self) -> None:
        try:
            capture = self._open()
            try:
                self._drain(capture)
            finally:
                capture.release()
        except (cv2.error, OSError):
            self._fail(CameraError("unplugged", self._camera))
        except Exception as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        with self._changed:
            self._error = error
            self._changed.notify()

    def _open(self) -> cv2.VideoCapture:
        chosen = self._camera
        if chosen.is_file:
            try:
                return open_video(Path(chosen.path))
            except PhotoError as error:
                if Path(chosen.path).exists():
                    raise CameraError("failed", chosen, str(error)) from None
                gone = f"{chosen.path} is no longer there."
                raise CameraError("unplugged", chosen, gone) from None
        hush_opencv()
        phase: cameras.Phase = "unplugged"
        for backend in cameras.backends():
            if camera := cameras.find_again(chosen, cameras.list_cameras(backend)):
                cameras.check_permission(camera)
                capture, phase = cv2.VideoCapture(camera.index, backend), "busy"
                for setting, value in _WANTED:
                    capture.set(setting, value)
                if _gives_a_frame(capture):
                    return capture
                capture.release()
        raise CameraError(phase, chosen)

    def _drain(self, capture: cv2.VideoCapture) -> None:
        self.opened, misses, offered_at = True, 0, -math.inf
        video = VideoClock(capture) if self._camera.is_file else None
        due = now = clock()
        while not self._closed.wait(max(0.0, due - clock())):
            asked_at, before = clock(), now
            good, picture = capture.grab(), None
            if good and video:
                now += video.advance()
                due = max(due + now - before, asked_at)
            elif good:
                now = clock()
            # DirectShow's `grab` never waits: only `retrieve` does, so that cannot be skipped.
            unpaced = not video and now - asked_at < _AT_ONCE
            if good and (unpaced or now >= offered_at + self.pause):
                good, picture = capture.retrieve()
                now = clock() if unpaced else now
            if good:
                misses = 0
                self._count(now)
                if picture is not None and now >= offered_at + self.pause:
                    offered_at = now
                    self._offer(Frame(cast(Picture, picture), now))
            elif (misses := misses + 1) > _MOST_MISSES:
                raise CameraError("unplugged", self._camera)
            elif video:
                capture.set(cv2.CAP_PROP_POS_FRAMES, 0)

    def _offer(self, frame: Frame) -> None:
        with self._changed:
            self._newest = frame
            self._changed.notify()

    def _count(self, now: float) -> None:
        arrivals = self._arrivals
        arrivals.append(now)
        while len(arrivals) > 2 and now - arrivals[0] > _RATE_OVER:
            arrivals.popleft()
        if now - arrivals[0] >= _RATE_FROM:
            self.fps = (len(arrivals) - 1) / (now - arrivals[0])


def _gives_a_frame(capture: cv2.VideoCapture) -> bool:
    """A camera that another program holds may well open, and in DirectShow even grab."""
    for _ in range(_FIRST_TRIES):
        if not capture.grab():
            return False
        if capture.retrieve()[0]:
            return True
    return False
