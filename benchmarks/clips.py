"""Real clips of throws, at other frame rates and under flicker, through `moondice scan`'s code.

Run `python -m benchmarks.clips FOLDER`. The folder holds clips of 30 frames a second, and a
labels.jsonl that gives each `clip` its `throws`: their `dice`, `still_from` and `still_to`.
Delays are in the clip's own time, so they do not depend on the machine.
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from moondice.devices.scanner import Scanner
from tests.devices.camera.studio import flickering, resampled

LONG_SIDE = 1280
BEAT, BANDS = {"depth": 0.25, "bands": 0, "beat": 10.3}, {"depth": 0.2, "bands": 3.3, "beat": 7}
# Frames a second, the flicker, and the budget in seconds.
CAMERAS = {
    "30 fps": (30, None, 0.4),
    "10 fps": (10, None, 0.5),
    "15 fps": (15, None, 0.5),
    "60 fps": (60, None, 0.4),
    "30 fps, whole-frame beat": (30, BEAT, 0.4),
    "30 fps, rolling bands": (30, BANDS, 0.4),
    "10 fps, rolling bands": (10, BANDS, 0.5),
}


def frames_of(clip: Path) -> Iterator[np.ndarray]:
    capture = cv2.VideoCapture(str(clip))
    while (frame := capture.read()[1]) is not None:
        scale = min(1, LONG_SIDE / max(frame.shape))
        yield cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def reshoot(frames: list[np.ndarray], fps: int, flicker: dict | None, path: Path) -> None:
    size = frames[0].shape[1::-1]
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), fps, size)
    for now, frame in resampled(frames, fps):
        video.write(flickering(frame, now, **flicker) if flicker else frame)
    video.release()


def delay_of(values: list[int], seconds: float, throws: list[dict]) -> float | None:
    """How long after its rest a throw was announced; None if there was no such throw."""
    for throw in throws:
        right = values == sorted(die["value"] for die in throw["dice"])
        if right and throw["still_from"] <= 30 * seconds <= throw["still_to"] + 15:
            throws.remove(throw)
            return seconds - throw["still_from"] / 30
    return None


def main(folder: Path) -> int:
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    scanner, told = Scanner(), {camera: [] for camera in CAMERAS}
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "clip.mp4")
        for label in labels:
            frames = list(frames_of(folder / label["clip"]))
            for camera, (fps, flicker, _) in CAMERAS.items():
                reshoot(frames, fps, flicker, copy)
                due = list(label["throws"])
                for found in scanner.scan(copy, lambda done, of: None):
                    values = sorted(die.value for die in found.scan.dice)
                    told[camera].append((delay_of(values, found.frame / fps, due), found.scan.sure))

    thrown, failed = sum(len(label["throws"]) for label in labels), False
    for camera, sightings in told.items():
        delays = [delay for delay, _ in sightings if delay is not None]
        sure = sum(sure for delay, sure in sightings if delay is not None)
        false, longest = len(sightings) - len(delays), max(delays, default=0)
        budget = CAMERAS[camera][2]
        print(f"{camera}: {len(delays)} of {thrown} right, {sure} sure, {false} false; ", end="")
        print(f"at most {longest:.2f} s after rest; the budget is {budget}")
        failed |= len(delays) < thrown or false > 0 or round(longest, 3) > budget
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
