"""From a photo to the second screen, through a kill, and back by undo."""

import os
import subprocess
import sys
import time
from importlib.resources import files
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from moondice.host.prefs import Prefs
from moondice.ui.app import make_window
from tests.driving import Driver, settle

ROOT = Path(__file__).parents[2]
REAL = ROOT.parent / "shared" / "photos" / "byler" / "100026.jpg"
RENDERED = Path(str(files("moondice_resources") / "photos" / "prowl.jpg"))


def beast_on_both_screens(gm):
    """The wedges on the card, its moon pool, and the wedges that the players see."""
    badge, seen = gm.card("Wren").badges[0], gm.second.window.canvas.view.characters[0]
    return badge.clock.filled, badge.detail.text(), seen.clocks[0].filled


def play_until_killed(folder, photo):
    window = make_window(Prefs(folder / "settings.json"), folder / "campaigns")
    window.show()
    gm = Driver(window)
    gm.click(window.welcome.sample)
    gm.press("F2")
    assert beast_on_both_screens(gm) == (1, "2 moon dice", 1)

    gm.action("Wren", "prowl")
    assert gm.roll.pool.call.text() == "Throw 2 black and 2 moon"
    gm.drop(photo)
    while gm.desk.photos.busy:
        time.sleep(0.01)
        settle()
    dice = sorted(str(button.die) for button in gm.roll.dice.dice.widgets.values())
    assert dice == ["4", "5", "m3", "m6"]
    human, beast = gm.roll.choices.cards.widgets.values()
    assert (human.face.headline, beast.face.headline) == ("Partial", "Success")
    assert "Beast 1 → 2 of 4" in beast.accessibleDescription()
    assert [one.headline for one in gm.second.window.canvas.view.roll.choices] == [
        "Partial",
        "Success",
    ]

    gm.click(beast)
    assert beast_on_both_screens(gm) == (2, "3 moon dice", 2)
    print("played", flush=True)
    time.sleep(60)


@pytest.mark.parametrize("photo", [RENDERED, REAL], ids=["rendered", "real"])
def test_a_moon_die_from_a_photo_feeds_the_beast_and_outlives_a_kill(photo, launch, tmp_path):
    """BEAST-2, BEAST-3, BEAST-4."""
    if not photo.exists():
        pytest.skip("the reference photos are not beside this checkout")
    command = [sys.executable, __file__, str(tmp_path), str(photo)]
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as app:
        try:
            assert app.stdout.readline() == "played\n"
        finally:
            app.kill()

    gm = launch()
    assert beast_on_both_screens(gm) == (2, "3 moon dice", 2)
    assert gm.second.window.canvas.view.roll.result.headline == "Success"
    assert "(photo). Success" in gm.words(gm.panel.latest)

    gm.press("Ctrl+Z")
    assert beast_on_both_screens(gm) == (1, "2 moon dice", 1)
    assert gm.second.window.canvas.view.roll is None
    assert "Success" not in gm.words(gm.panel)


if __name__ == "__main__":
    application = QApplication([])
    play_until_killed(Path(sys.argv[1]), Path(sys.argv[2]))
