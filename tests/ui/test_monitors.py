"""Two monitors, which only a Qt of its own can be given."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtWidgets import QApplication

from moondice.host.prefs import Prefs
from moondice.ui.app import make_window
from moondice.ui.second_screen import awake
from tests.driving import Driver


def report(folder):
    """Prints what happens as the second screen is shown and hidden."""

    @contextmanager
    def desktop():  # in place of the real one, which a test must leave alone
        print("awake")
        yield
        print("may sleep")

    awake.presenting = desktop
    window = make_window(Prefs(folder / "settings.json"), folder)
    window.show()
    gm = Driver(window)
    gm.click(window.welcome.sample)
    gm.press("F2")
    second = gm.second.window
    place = (second.screen().name(), second.isFullScreen(), second.width())
    gm.press("F2")
    window.close()
    print(*place)


def test_it_fills_the_other_monitor_and_keeps_it_awake(tmp_path):
    screens = [
        {"name": "laptop", "x": 0, "y": 0, "width": 1440, "height": 900},
        {"name": "television", "x": 1440, "y": 0, "width": 1920, "height": 1080},
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    environment = {
        **os.environ,
        "PYTHONPATH": str(Path(__file__).parents[2]),
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
    }
    run = subprocess.run(
        [sys.executable, __file__], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert run.stdout.splitlines() == ["awake", "may sleep", "television True 1920"], run.stderr
    assert run.returncode == 0


if __name__ == "__main__":
    application = QApplication([])
    report(Path.cwd())
