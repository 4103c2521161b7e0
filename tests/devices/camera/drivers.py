"""Stand-ins for OpenCV's camera drivers. They keep their own time, and show a film as it grows.

A film plays as fast as its frames are wanted, so a busy machine loses none of them.
"""

import threading
import time

import cv2
import numpy as np

from moondice.devices.camera import cameras, feed
from tests.devices.camera.studio import NOISE, Film

CAMERA = cameras.Camera(name="Tray cam")
MJPG, YUY2 = (cv2.VideoWriter.fourcc(*code) for code in ("MJPG", "YUY2"))


class Webcam:
    """As V4L2 does, it waits for a frame in `grab`, and ignores what it is asked for."""

    def __init__(self, fps=30):
        self.film, self.fps, self.lit, self.now = Film().wait(1), fps, False, 0.0
        self._wanted = threading.Event()
        self._shown = self._at_the_end = 0

    def plug_in(self, monkeypatch):
        take = feed.CameraFeed.take
        monkeypatch.setattr(
            feed.CameraFeed, "take", lambda f, wait: self._wanted.set() or take(f, wait)
        )
        monkeypatch.setattr(feed, "clock", lambda: self.now)
        monkeypatch.setattr(cameras, "list_cameras", lambda backend=None: [CAMERA])
        monkeypatch.setattr(cv2, "VideoCapture", self.open)
        offer = feed.CameraFeed._offer
        monkeypatch.setattr(
            feed.CameraFeed, "_offer", lambda *how: self._wanted.clear() or offer(*how)
        )
        return self

    def open(self, index, backend):
        self.lit = True
        return self

    def grab(self):
        self._wait_for_a_frame()
        return True

    def retrieve(self):
        picture = self.film.frames[int(self._shown)]
        return True, cv2.add(picture, NOISE[np.random.randint(7)])

    def release(self):
        self.lit = False

    def set(self, setting, value):
        return False

    def get(self, setting):
        return 0.0

    def _wait_for_a_frame(self):
        self._wanted.wait(0.1)
        self.now += 1 / self.fps
        if self._shown < (last := len(self.film.frames) - 1):
            self._shown, self._at_the_end = min(last, self._shown + 30 / self.fps), 0
        else:
            self._at_the_end += 1
            time.sleep(1 / 40 if self._at_the_end > 12 else 0)


class DirectShow(Webcam):
    """What cap_dshow.cpp does: `grab` returns at once and only `retrieve` waits; a change of size
    or rate reopens the device, and forgets the format; the rate reported is the one asked for."""

    def __init__(self, silent=False):
        super().__init__()
        self.size, self.format, self.grabs, self._silent = (640, 480), YUY2, 0, silent
        self._asked_fps, self._pending = 0, {}

    def set(self, setting, value):
        sides = cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT
        if setting == cv2.CAP_PROP_FPS and value != self._asked_fps:
            self._asked_fps, self.format = value, YUY2
        elif setting == cv2.CAP_PROP_FOURCC:
            self.format, self._pending = value, {}
        elif setting in sides:
            self._pending[setting] = value
            if len(self._pending) == 2:
                self.size, self.format = tuple(map(self._pending.pop, sides)), YUY2
        self.fps = 30 if self.format == MJPG or self.size == (640, 480) else 10
        return True

    def get(self, setting):
        return self._asked_fps if setting == cv2.CAP_PROP_FPS else 0.0

    def grab(self):
        self.grabs += 1
        return True

    def retrieve(self):
        if self._silent:
            self.now += 1
            return False, None
        self._wait_for_a_frame()
        return super().retrieve()
