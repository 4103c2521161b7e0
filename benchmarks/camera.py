"""A simulated 1280 × 720 webcam in the window. Run `python -m benchmarks.camera`; Linux only."""

import statistics
import sys
import time

import cv2
import numpy as np

from benchmarks.tower import core_share, longest_stall_ms, run_until, sample_window
from moondice.devices.camera import cameras
from tests.devices.camera.studio import OTHER_SPOTS, SPOTS, Film

FPS, THROWS, STILL_SECONDS = 30, 10, 15
BUDGET_SHARE, BUDGET_FRAMES = 15, 12


class Webcam:
    """Gives MJPG frames on time, and like V4L2 decodes only those that are retrieved."""

    def __init__(self, film: Film) -> None:
        wide = (cv2.copyMakeBorder(f, 0, 0, 64, 64, cv2.BORDER_REPLICATE) for f in film.frames)
        noise = np.random.default_rng(0).integers(0, 5, (3, 720, 1280, 3), np.uint8)
        self._jpegs = [
            cv2.imencode(
                ".jpg", cv2.add(cv2.resize(frame, (1280, 720)), noise[number % 3]), [1, 80]
            )[1]
            for number, frame in enumerate(wide)
        ]
        self._playing_from = None
        self.decodes_all = False
        self.frame = 0
        self.decoding = 0.0  # in seconds of processor time

    def play(self) -> None:
        self._playing_from = int(time.monotonic() * FPS)

    def grab(self) -> bool:
        time.sleep(-time.monotonic() % (1 / FPS))
        tick = int(time.monotonic() * FPS)
        self.frame = tick % 7 if self._playing_from is None else tick - self._playing_from
        self._picture = self._decode() if self.decodes_all else None
        return True

    def retrieve(self):
        return True, self._decode() if self._picture is None else self._picture

    def _decode(self):
        jpeg, start = self._jpegs[min(self.frame, len(self._jpegs) - 1)], time.thread_time()
        picture = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
        self.decoding += time.thread_time() - start
        return picture

    def get(self, *setting) -> float:
        return FPS

    set = release = get


def evening() -> Film:
    film = Film().wait(9)
    for number in range(THROWS):
        film.throw("6 4 m5", OTHER_SPOTS if number % 2 else SPOTS).wait(25)
        film.take(2, 1, 0).withdraw().wait(20)
    return film


def still_share(webcam: Webcam, driver: str, decodes_all: bool) -> float:
    webcam.decodes_all, webcam.decoding = decodes_all, 0.0
    share = core_share(STILL_SECONDS)
    decoding = 100 * webcam.decoding / STILL_SECONDS
    print(f"{driver}, a still table takes {share:.1f}% of a core, ", end="")
    print(f"of which the driver {decoding:.1f}; the budget is {BUDGET_SHARE}%")
    return share


def main() -> int:
    film = evening()
    webcam, camera = Webcam(film), cameras.Camera(name="Simulated")
    cameras.list_cameras = lambda backend=None: [camera]
    cv2.VideoCapture = lambda index, backend: webcam
    with sample_window() as (gm, sensors, _):
        sensors.camera.choose(camera)
        run_until(seconds=4)
        assert sensors.camera.is_well and gm.desk.dice.picture
        shares = [
            still_share(webcam, "With a driver that decodes every frame", decodes_all=True),
            still_share(webcam, "With one that decodes what is asked for", decodes_all=False),
        ]

        announced = []
        sensors.camera.sighted.connect(lambda sighting: announced.append(webcam.frame))
        webcam.play()
        stall = longest_stall_ms(len(film.frames) / FPS)
    assert len(announced) == THROWS, f"{len(announced)} of {THROWS} throws were announced"
    lags = [frame - stop for frame, stop in zip(announced, film.stops, strict=True)]
    print(f"From rest to the window: median {statistics.median(lags):.0f} frames, ", end="")
    print(f"at most {max(lags)}; the budget is {BUDGET_FRAMES}")
    print(f"The window's longest stall meanwhile: {stall:.0f} ms")
    return int(max(shares) > BUDGET_SHARE or max(lags) > BUDGET_FRAMES)


if __name__ == "__main__":
    sys.exit(main())
