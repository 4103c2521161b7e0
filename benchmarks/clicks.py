"""A click's time here against another checkout's, with the two apps taking turns.

Run `python benchmarks/clicks.py OTHER`, where OTHER is a checkout that has been set up. Linux only.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

TURNS, CLICKS_A_TURN = 20, 50

# Runs inside a checkout, and clicks as that checkout's own benchmark does.
CLICKER = """
import json, sys
from pathlib import Path
from benchmarks.window import clicks
from moondice.campaign.create import create_campaign
from moondice.ui.app import start
from tests.driving import Driver, settle

path = Path(sys.argv[1]) / "sample.moondice"
create_campaign(path, sample=True)
app, window = start(path)

settle()
window.resize(1440, 900)  # once it has fitted itself to the screen
gm = Driver(window)
gm.second.window.resize(1920, 1080)
gm.second.show_on("")
settle()
for line in sys.stdin:
    print(json.dumps(clicks(gm, int(line))), flush=True)
window.close()
"""


def start_clicker(checkout: Path, scratch: str) -> subprocess.Popen:
    folders = {f"XDG_{kind}_HOME": scratch for kind in ("CONFIG", "DATA", "STATE")}
    sources = os.pathsep.join(str(checkout / one) for one in ("desktop", "vision", "resources"))
    environment = os.environ | folders | {"PYTHONPATH": sources}
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        environment["QT_QPA_PLATFORM"] = "offscreen"
    command = [checkout / ".venv/bin/python", "-c", CLICKER, scratch]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, cwd=checkout, env=environment, text=True, **pipes)


def take_turn(clicker: subprocess.Popen) -> list[float]:
    print(CLICKS_A_TURN, file=clicker.stdin, flush=True)
    return json.loads(clicker.stdout.readline())


def main(other: Path) -> None:
    with ExitStack() as stack:
        clickers = {}
        for checkout in (Path(__file__).resolve().parents[1], other):
            scratch = stack.enter_context(tempfile.TemporaryDirectory())
            clickers[checkout] = stack.enter_context(start_clicker(checkout, scratch))
            take_turn(clickers[checkout])  # to warm up
        times = {checkout: [] for checkout in clickers}
        for checkout in [*clickers] * TURNS:
            times[checkout] += take_turn(clickers[checkout])
    slow = [statistics.quantiles(taken, n=20)[-1] for taken in times.values()]
    for (checkout, taken), tail in zip(times.items(), slow, strict=True):
        print(
            f"{checkout}: median {statistics.median(taken):.1f} ms, 95th percentile {tail:.1f} ms"
        )
    print(f"At the 95th percentile, {slow[0] / slow[1]:.2f} times the other's")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
