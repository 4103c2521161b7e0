"""The README's animation: rendered dice fall under a simulated webcam, and the app reads them."""

import time
from pathlib import Path

from PIL import Image
from pytest import MonkeyPatch
from shots import HERE, grab, launch

from tests.devices.camera.drivers import Webcam
from tests.devices.camera.studio import NOISE, Film
from tests.ui.sources.helping import lamps, section, soon

_SPOTS = [(150, 90), (280, 80), (205, 185), (305, 190)]


class _SlowWebcam(Webcam):
    """Leaves the window time to be photographed at each frame."""

    def retrieve(self):
        time.sleep(0.2)
        # The film's grain would make the GIF several times as large.
        at = int(self._shown)
        return True, self.film.frames[at] - NOISE[at % len(NOISE)]


def make(folder: Path) -> None:
    gm = launch(folder)
    gm.window.resize(1360, 880)
    frames: list[tuple[Image.Image, int]] = []

    def hold(milliseconds: int) -> None:
        frames.append((grab(gm.window), milliseconds))

    with MonkeyPatch.context() as patch:
        webcam = _SlowWebcam().plug_in(patch)
        webcam.film = Film(plain=True, cloth=(70, 100, 50)).wait(1)
        setup = section(gm, "Camera")
        soon(lambda: setup.cameras.chips.widgets.get("0 Tray cam"))
        gm.click("Tray cam")
        soon(lambda: lamps(gm).camera.state == "on")
        gm.page("Table")
        gm.action("Wren", "prowl")
        hold(1500)

        webcam.film.throw("5 4 m6 m3", _SPOTS, frames=12).wait(1)
        while gm.game.campaign.roll.throw is None:
            shown = gm.desk.dice.picture
            soon(lambda shown=shown: gm.desk.dice.picture is not shown)
            hold(90)
        hold(3000)
        gm.press("Right")
        hold(3500)
        gm.window.close()
    _save(frames)


def _save(frames: list[tuple[Image.Image, int]]) -> None:
    """With one palette and no dithering, a frame holds only what has changed."""
    palette = frames[-2][0].quantize(128, Image.Quantize.FASTOCTREE, kmeans=2)
    first, *rest = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one, _ in frames)
    durations = [milliseconds for _, milliseconds in frames]
    first.save(
        HERE / "throw.gif",
        save_all=True,
        append_images=rest,
        duration=durations,
        optimize=True,
        loop=0,
    )
