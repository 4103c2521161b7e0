"""Open a saved video, or say why not; and tell the time of its frames."""

import math
import os
import struct
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from moondice.devices.photos.photo import PhotoError

if TYPE_CHECKING:
    import cv2

# In frames a second.
_USUAL_RATE, _FASTEST = 30, 240

_STILL_BRANDS = (b"hei", b"hev", b"mif", b"msf", b"avi")
_QUICKTIME = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
# Matroska and WebM, Ogg, MPEG and Windows Media.
_STARTS = (b"\x1a\x45\xdf\xa3", b"OggS", b"\x00\x00\x01\xba", b"\x30\x26\xb2\x75")
_SEGMENT = b"\x18\x53\x80\x67\x01"


class VideoClock:
    """Times a video by its frames' own stamps, since dim light makes the frame rate uneven."""

    def __init__(self, capture: "cv2.VideoCapture") -> None:
        import cv2

        self._capture = capture
        self._stamp = math.inf
        fps = capture.get(cv2.CAP_PROP_FPS)
        # A video of uneven rate claims 1,000 frames a second, and a count to match.
        steady = 0 < fps <= _FASTEST
        self.frames = int(capture.get(cv2.CAP_PROP_FRAME_COUNT)) if steady else 0
        self._usual = 1 / (fps if steady else _USUAL_RATE)

    def advance(self) -> float:
        """The seconds from the frame before to the one just grabbed."""
        import cv2

        before, self._stamp = self._stamp, self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        return self._stamp - before if self._stamp > before else self._usual


def is_video(path: Path) -> bool:
    """Judged by the first bytes, since FFmpeg would open a playlist too, and fetch its URLs."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(12)
    except (OSError, ValueError):
        return False
    if head[4:8] in _QUICKTIME:
        return not head[8:].startswith(_STILL_BRANDS)
    return head.startswith(_STARTS) or (head[:4], head[8:]) == (b"RIFF", b"AVI ")


def hush_opencv() -> None:
    """Silence OpenCV's log, which would bury Moondice's own message."""
    import cv2

    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # type: ignore[attr-defined, unused-ignore]


def open_video(path: Path) -> "cv2.VideoCapture":
    import cv2

    if not is_video(path):
        raise PhotoError(f"{path} is not a video: use an MP4, MOV, WebM, MKV or AVI file.")
    hush_opencv()
    with path.open("rb") as file:
        whole = _is_whole(file, path.stat().st_size)
    name = str(path.absolute())
    if name != name.encode(errors="replace").decode():
        raise PhotoError(f"{path} has a name that is not valid text: rename it.")
    capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG) if whole else None
    if capture is None or not capture.isOpened():
        raise damaged(path)
    return capture


def damaged(path: Path) -> PhotoError:
    return PhotoError(
        f"{path} is truncated, damaged or has no picture: copy it again, or save it as MP4."
    )


def _is_whole(file: BinaryIO, size: int) -> bool:
    """MP4, AVI and Matroska state their lengths, so a cut-off copy shows without decoding it."""
    head = file.read(16)
    if head.startswith(b"RIFF"):
        return int.from_bytes(head[4:8], "little") <= size
    if head.startswith(_STARTS[0]):
        # A recorder that cannot know the length leaves it as all ones.
        length = int.from_bytes((head + file.read(64)).partition(_SEGMENT)[2][:7], "big")
        return length <= size or length == 2**56 - 1
    end = 0
    while len(head) == 16 and (end or head[4:8] in _QUICKTIME):
        length, kind, long_length = struct.unpack(">I4sQ", head)
        length = long_length if length == 1 else length
        if length < 8 or not kind.isalnum():
            break
        if (end := end + length) > size:
            return False
        file.seek(end)
        head = file.read(16)
    return True
