"""What 100 pictures cost, beside the sample. Run `python benchmarks/pictures.py`.

Each campaign is played in the real window, in a process of its own. Times are processor time.
"""

import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from moondice.campaign.create import create_campaign
from moondice.campaign.open_campaign import OpenCampaign
from moondice.campaign.storage.picture_store import all_backups_folder
from moondice.devices.photos.shrinking import MOST_KEPT_BYTES
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.handouts import add_picture

PICTURES = 100
BRACK = "character-2"


def illustrate(path: Path) -> None:
    """Each picture is the sample's map, padded to the largest size that is ever kept."""
    with closing(OpenCampaign.open(path)) as campaign:
        drawing = campaign.picture(campaign.game.campaign.handouts["handout-1"].picture) or b""
        for number in range(PICTURES):
            padding = random.Random(number).randbytes(MOST_KEPT_BYTES - len(drawing))
            campaign.do(add_picture, f"Picture {number}", campaign.put_picture(drawing + padding))


def milliseconds(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return 1000 * (time.process_time() - start)


def measure(path: Path) -> dict[str, float]:
    from moondice.ui.app import start

    app, window = start(path)
    desk = window.desk

    def painted(action: Callable[[], object]) -> float:
        return milliseconds(lambda: (action(), app.processEvents(), app.processEvents()))

    def opening(timed: Callable[[], float]) -> float:
        desk.use(None)
        app.processEvents()
        return timed()

    def flip() -> None:
        desk.do(edit, BRACK, stress=int(not desk.game.character(BRACK).stress))

    def file_alone() -> float:
        return milliseconds(lambda: OpenCampaign.open(path).close())

    figures = {"launch, ms": 1000 * time.process_time()}
    timings: dict[str, Callable[[], float]] = {
        "opening the file alone, ms": lambda: opening(file_alone),
        "opening in the window, ms": lambda: opening(lambda: painted(lambda: desk.open(path))),
        "a move, ms": lambda: painted(flip),
        "reading back, ms": lambda: milliseconds(lambda: desk.campaign.disk.look(thoroughly=True)),
    }
    for name, timing in timings.items():
        figures[name] = statistics.median(timing() for _ in range(15))
    figures["a backup, ms"] = milliseconds(desk.campaign.backups.finish)
    figures["the Handouts page, ms"] = painted(lambda: desk.show_page("Handouts"))
    figures["most memory, MB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    desk.campaign.save_copy(path.with_stem(f"{path.stem} copy"))
    figures["after Save a copy, MB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    window.close()
    return figures


def main(folder: Path) -> None:
    sample, large = folder / "sample.moondice", folder / "pictures.moondice"
    for path in (sample, large):
        create_campaign(path, sample=True)
    illustrate(large)
    small, big = (
        json.loads(subprocess.check_output([sys.executable, __file__, path]))
        for path in (sample, large)
    )
    print(f"{'':30}{'sample':>8}{'pictures':>10}{'ratio':>7}")
    for name in small:
        print(f"{name:30}{small[name]:8.1f}{big[name]:10.1f}{big[name] / small[name]:7.2f}")
    kept = sum(one.stat().st_size for one in all_backups_folder().rglob("*") if one.is_file())
    print(f"The file is {large.stat().st_size / 1e6:.1f} MB, and all backups {kept / 1e6:.1f} MB")


if __name__ == "__main__" and sys.argv[1:]:
    print(json.dumps(measure(Path(sys.argv[1]))))
elif __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for home in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
            os.environ[home] = scratch
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        main(Path(scratch))
