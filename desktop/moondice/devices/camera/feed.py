"""One thread drains the camera and keeps only the newest frame, so nobody sees the past."""

import threading
import time
from pathlib import Path
from typing import cast

import cv2

from moondice.devices.camera import cameras
from moondice.devices.camera.cameras import Camera, CameraError
from moondice.devices.camera.video import hush_opencv, open_video
from moondice.devices.photo import PhotoError
from moondice_vision.pictures import Picture

_WANTED = {
    cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),  # Raw frames this large would crawl.
    cv2.CAP_PROP_FRAME_WIDTH: 1280,
    cv2.CAP_PROP_FRAME_HEIGHT: 720,
    cv2.CAP_PROP_FPS: 30,
}
_MOST_MISSES = 10


class Feed:
    def __init__(self, camera: Camera) -> None:
        # Decoding is the dear part, so only every `stride`th frame is decoded.
        self.stride = 1
        self.opened = False
        self.fps = 0.0
        self._camera = camera
        self._changed = threading.Condition()
        self._newest: tuple[int, Picture] | None = None
        self._error: Exception | None = None
        self._closed = threading.Event()
        # A driver can hang for good, and must not keep the app from ending.
        self._thread = threading.Thread(target=self._run, name="camera feed", daemon=True)
        self._thread.start()

    def take(self, wait: float) -> tuple[int, Picture] | None:
        """The newest frame and its number, once. Raises whatever ended the feed."""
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
                if cameras.is_forbidden(camera):
                    raise CameraError("forbidden", chosen)
                capture, phase = cv2.VideoCapture(camera.index, backend), "busy"
                for setting, value in _WANTED.items():
                    capture.set(setting, value)
                # A camera that another program holds may well open, but gives no frame.
                if capture.grab():
                    return capture
                capture.release()
        raise CameraError(phase, chosen)

    def _drain(self, capture: cv2.VideoCapture) -> None:
        self.opened, self.fps = True, capture.get(cv2.CAP_PROP_FPS)
        pace = 1 / (self.fps if self.fps >= 1 else 30) if self._camera.is_file else 0.0
        due, number, decoded, misses = time.monotonic(), 0, 0, 0
        while not self._closed.wait(max(0.0, due - time.monotonic())):
            due, number = max(due + pace, time.monotonic() - pace), number + 1
            good = capture.grab()
            if good and number - decoded >= self.stride:
                good, picture = capture.retrieve()
                if good:
                    decoded, misses = number, 0
                    with self._changed:
                        self._newest = number, cast(Picture, picture)
                        self._changed.notify()
            if good:
                continue
            if (misses := misses + 1) > _MOST_MISSES:
                raise CameraError("unplugged", self._camera)
            if self._camera.is_file:
                capture.set(cv2.CAP_PROP_POS_FRAMES, 0)
