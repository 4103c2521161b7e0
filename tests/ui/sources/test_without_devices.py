"""A table that has set up neither camera nor tower, or has switched them off."""

import subprocess
import sys

from moondice.devices.camera.cameras import Camera
from moondice.devices.camera.setup import CameraSetup
from moondice.devices.tower.ports import DEMO
from moondice.host.prefs import Prefs
from tests.ui.sources.helping import lamps, soon

LAUNCH = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from moondice.ui.app import make_window
from moondice.host.prefs import Prefs

app, settings = QApplication([]), Path(sys.argv[1])
window = make_window(Prefs(settings), settings.parent)
window.show()
app.processEvents()
print(*sys.modules)
"""


def test_launching_loads_no_devices_library_and_no_page_but_the_table(tmp_path):
    prefs = Prefs(tmp_path / "settings.json")
    prefs.set("camera", CameraSetup(camera=Camera(name="Tray cam"), on=False))
    command = [sys.executable, "-c", LAUNCH, prefs.path]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "moondice.host.sensors" in loaded
    assert not {"serial", "cv2", "numpy", "PIL"} & set(loaded)
    pages = [name for name in loaded if name.startswith("moondice.ui.") and name.endswith(".page")]
    assert pages == ["moondice.ui.pages.table.page"]


def test_the_lamps_follow_a_device_that_is_first_set_up_in_mid_evening(gm):
    assert gm.desk.host.sensors_in_use is None
    assert (lamps(gm).camera.text(), lamps(gm).tower.text()) == ("Camera off", "Tower off")
    gm.desk.sensors.tower.choose(DEMO)
    soon(lambda: lamps(gm).tower.state == "on")
    assert lamps(gm).drop.isVisible()


def test_the_keys_of_the_missing_devices_say_what_to_do(gm):
    assert (lamps(gm).camera.text(), lamps(gm).tower.text()) == ("Camera off", "Tower off")
    gm.press("Ctrl+D")
    assert gm.notice == "Choose the demo tower in Settings first."
    gm.press("P")
    gm.press("Ctrl+Shift+V")
    assert gm.notice == "The camera is paused."
    gm.click("Resume", gm.window.notices)
    gm.press("Ctrl+Shift+V")
    assert gm.notice == "There is no picture to read. The camera is off."
    gm.click("Set up the camera", gm.window.notices)
    assert "Choose a camera" in gm.words()


def test_photos_go_by_the_taught_colours_while_the_camera_is_off(launch, tmp_path):
    """The sample photo has a black 5 and 4, and a white 6 and 3."""
    black_moons = {"moon": [[12, 0, 0]], "ordinary": [[85, 0, 0]]}
    Prefs(tmp_path / "settings.json").set("camera", CameraSetup(colours=black_moons))
    desk = launch().desk
    desk.campaigns.open_sample()
    desk.photos.read_sample()
    soon(lambda: desk.dice.tray.held)
    assert [die.value for die in desk.dice.tray.held if die.kind == "moon"] == [5, 4]
