"""A simulated 1280 × 720 webcam in the window. Run `python -m benchmarks.camera`; Linux only."""

import statistics
import sys
import time

import cv2
import numpy as np

from benchmarks.tower import core_share, longest_stall_ms, run_until, sample_window
from moondice.devices.camera import cameras
from tests.devices.camera.studio import OTHER_SPOTS, SPOTS, Film, flickering

FILM_FPS, THROWS, STILL_SECONDS = 30, 10, 10
BUDGET_SHARE = 15
BUDGET_SECONDS = {30: 0.4, 10: 0.5}  # by frames a second
STILL_FRAMES = 7


def as_jpegs(frames: list[np.ndarray]) -> list[np.ndarray]:
    wide = (cv2.copyMakeBorder(f, 0, 0, 64, 64, cv2.BORDER_REPLICATE) for f in frames)
    noise = np.random.default_rng(0).integers(0, 5, (3, 720, 1280, 3), np.uint8)
    noisy = (cv2.add(cv2.resize(f, (1280, 720)), noise[n % 3]) for n, f in enumerate(wide))
    return [cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 80])[1] for frame in noisy]


class Webcam:
    """Gives MJPG frames on time. Like V4L2, it waits in `grab` and decodes only in `retrieve`;
    or, like DirectShow, it does both in `retrieve`."""

    def __init__(self, jpegs: list[np.ndarray]) -> None:
        self.jpegs, self.fps, self.like_directshow = jpegs, 30, False
        self.playing_from: float | None = None
        self.decoding = 0.0  # in seconds of processor time

    def grab(self) -> bool:
        if not self.like_directshow:
            self._wait()
        return True

    def retrieve(self):
        if self.like_directshow:
            self._wait()
        start = time.thread_time()
        picture = cv2.imdecode(self._jpeg, cv2.IMREAD_COLOR)
        self.decoding += time.thread_time() - start
        return True, picture

    def _wait(self) -> None:
        time.sleep(-time.monotonic() % (1 / self.fps))
        frame = int((time.monotonic() - (self.playing_from or 0)) * FILM_FPS)
        last = len(self.jpegs) - 1
        self._jpeg = self.jpegs[min(frame, last) if self.playing_from else frame % STILL_FRAMES]

    def set(self, *setting) -> bool:
        return True

    release = set


def evening() -> Film:
    film = Film().wait(9)
    for number in range(THROWS):
        film.throw("6 4 m5", OTHER_SPOTS if number % 2 else SPOTS, frames=12).wait(25)
        film.take(2, 1, 0).withdraw().wait(20)
    return film


def still_share(webcam: Webcam, case: str) -> float:
    run_until(seconds=2)
    before = webcam.decoding
    share = core_share(STILL_SECONDS)
    decoding = 100 * (webcam.decoding - before) / STILL_SECONDS
    print(f"{case}: a still table takes {share:.1f}% of a core, ", end="")
    print(f"of which the driver {decoding:.1f}; the budget is {BUDGET_SHARE}%")
    return share


def is_in_time(webcam: Webcam, film: Film, announced: list[float]) -> bool:
    announced.clear()
    start = webcam.playing_from = time.monotonic()
    stall = longest_stall_ms(len(film.frames) / FILM_FPS)
    assert len(announced) == THROWS, f"{len(announced)} of {THROWS} throws were announced"
    lags = [at - start - stop / FILM_FPS for at, stop in zip(announced, film.stops, strict=True)]
    budget = BUDGET_SECONDS[webcam.fps]
    print(
        f"{webcam.fps} fps, from rest to the window: median {statistics.median(lags):.2f} s, ",
        end="",
    )
    print(f"at most {max(lags):.2f}; the budget is {budget}. Longest stall: {stall:.0f} ms")
    return max(lags) <= budget


def main() -> int:
    film = evening()
    steady = as_jpegs(film.frames)
    banded = as_jpegs([flickering(f, n / 49) for n, f in enumerate(film.frames[:STILL_FRAMES])])
    webcam, camera = Webcam(steady), cameras.Camera(name="Simulated")
    cameras.list_cameras = lambda backend=None: [camera]
    cv2.VideoCapture = lambda index, backend: webcam
    with sample_window() as (gm, sensors, _):
        sensors.camera.choose(camera)
        run_until(seconds=4)
        assert sensors.camera.is_well and gm.desk.dice.picture
        shares = []
        for webcam.like_directshow in (True, False):
            driver = "DirectShow" if webcam.like_directshow else "V4L2"
            for webcam.jpegs, light in ((banded, "rolling bands"), (steady, "steady light")):
                shares.append(still_share(webcam, f"Like {driver}, {light}"))

        announced, in_time = [], []
        sensors.camera.sighted.listen(lambda sighting: announced.append(time.monotonic()))
        for webcam.fps in BUDGET_SECONDS:
            in_time.append(is_in_time(webcam, film, announced))
    return int(max(shares) > BUDGET_SHARE or not all(in_time))


if __name__ == "__main__":
    sys.exit(main())
