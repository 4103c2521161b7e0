"""Remakes every picture in the manual by playing the real app: python docs/pictures/remake.py"""

import os
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).parent


def keep(widget, name):
    from PIL import ImageQt

    from tests.driving import settle

    settle()
    # 256 colours keep the repository small.
    picture = ImageQt.fromqimage(widget.grab().toImage()).convert("RGB")
    picture.quantize(256, method=2, kmeans=2).save(HERE / f"{name}.png", optimize=True)


def main(folder):
    from PySide6.QtWidgets import QApplication

    from moondice.host.prefs import Prefs
    from moondice.rules.core.score.consequences import threaten
    from moondice.ui.app import make_window
    from tests.driving import Driver, settle

    app = QApplication([])
    window = make_window(Prefs(folder / "settings.json"), folder)
    window.show()
    gm = Driver(window)
    gm.click(window.welcome.sample)
    gm.second.set_motion(False)
    gm.second.window.resize(1280, 720)
    gm.press("F2")

    gm.action("Tallow", "resolve")
    gm.type("521")
    gm.action("Wren", "prowl")
    gm.desk.photos.read_sample()
    while gm.desk.photos.busy:
        time.sleep(0.01)
        settle()
    keep(window, "table")
    keep(gm.second.window, "players")
    gm.press("Left")
    gm.desk.do(threaten, gm.named("Wren").id, "harm", 2, name="A sabre in the side")
    keep(gm.second.window, "decision")
    gm.press("Ctrl+Z")
    gm.click("Downtime", gm.table.header)
    gm.click("Indulge vice")
    keep(window, "downtime")
    window.close()
    app.quit()


if __name__ == "__main__":
    sys.path.insert(0, str(HERE.parents[1]))
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        main(Path(scratch))
