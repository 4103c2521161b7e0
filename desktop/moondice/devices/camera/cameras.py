"""Cameras by their names, finding a remembered one again, and why one would not open."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Literal

from moondice.rules.errors import RuleError
from moondice.rules.frozen import Frozen, Whole

Phase = Literal[
    "opening", "watching", "unplugged", "busy", "forbidden", "black", "frozen", "failed"
]

_ALLOW = {
    "darwin": "allow Moondice in System Settings, under Privacy & Security, Camera",
    "win32": "let desktop apps use it in Settings, under Privacy & security, Camera",
}.get(sys.platform, "add yourself to the video group, then log in again")
MESSAGES: dict[Phase, str] = {
    "opening": "Opening {}. Some cameras take 20 seconds.",
    "watching": "Watching through {}.",
    "unplugged": "{} is not connected: check the cable.",
    "busy": "{} is in use by another program: close it, or end its call.",
    "forbidden": f"No permission to use {{}}: {_ALLOW}.",
    "black": "{} shows only black: open its shutter, or light the table.",
    "frozen": "{} has frozen. If it does not come back, plug it in again.",
}


# macOS's AVAuthorizationStatus. The two between them are "restricted" and "denied".
_NOT_YET_ASKED, _AUTHORIZED = 0, 3


class Camera(Frozen):
    """A camera as the system lists it, with enough to know it again after replugging."""

    name: str
    index: Whole = 0
    path: str = ""
    vid: Whole | None = None
    pid: Whole | None = None
    # If true, `path` is a video, which is played in a loop in a camera's place.
    is_file: bool = False

    def looks_like(self, other: "Camera") -> bool:
        same_make = (self.vid, self.pid) == (other.vid, other.pid)
        return self.name == other.name and (same_make or None in (self.vid, other.vid))

    @classmethod
    def of_file(cls, path: Path) -> "Camera":
        return cls(name=path.name, path=str(path.absolute()), is_file=True)


class CameraError(RuleError):
    """Why a camera gives no picture."""

    def __init__(self, phase: Phase, camera: Camera, message: str = "") -> None:
        super().__init__(message or MESSAGES[phase].format(camera.name))
        self.phase: Phase = phase


def backends() -> list[int]:
    """OpenCV's capture backends, best first. On Windows, MSMF opens slowly but finds cameras
    that DirectShow cannot use."""
    import cv2

    by_system = {"win32": [cv2.CAP_DSHOW, cv2.CAP_MSMF], "darwin": [cv2.CAP_AVFOUNDATION]}
    return by_system.get(sys.platform, [cv2.CAP_V4L2])


def list_cameras(backend: int | None = None) -> list[Camera]:
    """List the cameras without starting any. Each backend numbers them in its own way."""
    from cv2_enumerate_cameras import enumerate_cameras

    found = enumerate_cameras(backends()[0] if backend is None else backend)
    return [
        Camera(name=c.name or "Camera", index=c.index, path=c.path or "", vid=c.vid, pid=c.pid)
        for c in sorted(found, key=lambda camera: camera.index)
    ]


def find_again(chosen: Camera, cameras: Sequence[Camera]) -> Camera | None:
    """The chosen camera among these. Never by index alone, which may now be another camera's."""
    alike = [camera for camera in cameras if camera.looks_like(chosen)]
    return min(alike, key=lambda camera: camera.path != chosen.path, default=None)


def ask_permission() -> None:
    """macOS asks the user only from the main thread, so call this before opening a camera."""
    if sys.platform == "darwin":
        import AVFoundation  # type: ignore[import-not-found, unused-ignore]

        AVFoundation.AVCaptureDevice.requestAccessForMediaType_completionHandler_(
            AVFoundation.AVMediaTypeVideo, lambda granted: None
        )


def check_permission(camera: Camera) -> None:
    """Raises CameraError if the camera may not be opened, or not yet."""
    if is_forbidden(camera):
        raise CameraError("forbidden", camera)
    if sys.platform == "darwin" and _mac_permission() == _NOT_YET_ASKED:
        waiting = f"Waiting for you to let Moondice use {camera.name}: macOS is asking."
        raise CameraError("opening", camera, waiting)


def _mac_permission() -> int:
    import AVFoundation  # type: ignore[import-not-found, unused-ignore]

    device, video = AVFoundation.AVCaptureDevice, AVFoundation.AVMediaTypeVideo
    return int(device.authorizationStatusForMediaType_(video))


def is_forbidden(camera: Camera) -> bool:
    if sys.platform == "darwin":
        return _mac_permission() not in (_NOT_YET_ASKED, _AUTHORIZED)
    if sys.platform == "win32":
        return _denied_by_windows()
    present = bool(camera.path) and Path(camera.path).exists()
    return present and not os.access(camera.path, os.R_OK | os.W_OK)


if sys.platform == "win32":

    def _denied_by_windows() -> bool:
        import winreg

        store = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore"
        roots = winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER
        for root, leaf in product(roots, ("webcam", r"webcam\NonPackaged")):
            with suppress(OSError), winreg.OpenKey(root, rf"{store}\{leaf}") as key:
                if winreg.QueryValueEx(key, "Value")[0] == "Deny":
                    return True
        return False
