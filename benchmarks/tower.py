"""A tower on a pseudo-terminal, in the window. Run `python -m benchmarks.tower`; Linux only."""

import multiprocessing
import os
import resource
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from moondice.devices.tower.ports import Port
from moondice.host.prefs import Prefs
from moondice.ui.app import make_window
from tests.devices.tower.cable import Cable
from tests.driving import Driver, settle

THROWS, BUDGET_MS = 100, 50


@contextmanager
def sample_window():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    with tempfile.TemporaryDirectory() as name:
        os.environ["XDG_DATA_HOME"] = name
        window = make_window(Prefs(Path(name, "settings.json")), Path(name))
        window.desk.campaigns.open_sample()
        window.show()
        settle()
        yield Driver(window), window.desk.sensors, Path(name)
        window.close()
    app.quit()


def run_until(signal=None, seconds=10.0) -> None:
    loop = QEventLoop()
    if signal is not None:
        signal.connect(loop.quit)
    QTimer.singleShot(round(seconds * 1000), loop, loop.quit)
    loop.exec()


def core_share(seconds: float) -> float:
    """Of one core, in per cent, over all of this process's threads."""
    start, used = time.perf_counter(), time.process_time()
    run_until(seconds=seconds)
    return 100 * (time.process_time() - used) / (time.perf_counter() - start)


def longest_stall_ms(seconds: float) -> float:
    ticks, timer = [], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    run_until(seconds=seconds)
    timer.stop()
    return 1000 * max(map(float.__sub__, ticks[1:], ticks))


def line_to_panel_ms(gm, sensors, cable, number: int) -> float:
    """From the line's last byte to the result saved and painted."""
    gm.action("Brack", "skirmish")
    run_until(seconds=0.1)
    start = time.perf_counter()
    cable.send(f"ROLL {number} 6 {number % 5 + 1}\r\n".encode())
    run_until(gm.desk.tower_heard)
    settle()
    assert gm.game.campaign.roll is None, "the roll did not resolve"
    return 1000 * (time.perf_counter() - start)


def typed_ms(gm) -> float:
    """The window's own share: the same roll, with no tower."""
    gm.action("Brack", "skirmish")
    run_until(seconds=0.1)
    start = time.perf_counter()
    gm.desk.dice.add_typed("6 2")
    settle()
    return 1000 * (time.perf_counter() - start)


def flood(cable) -> None:
    while True:
        cable.send(b"6\n" * 1000 + b"1 " * 1000 + b"\xff\n")


def peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> int:
    with sample_window() as (gm, sensors, folder):
        run_until(seconds=1)
        without = core_share(10)
        cable = Cable(folder / "tty")
        sensors.tower.choose(Port(device=str(cable.path)))
        assert cable.asked()
        run_until(seconds=1)
        print(f"Idle: {core_share(10):.2f}% of a core with a tower, {without:.2f}% without")

        pairs = [(line_to_panel_ms(gm, sensors, cable, n), typed_ms(gm)) for n in range(THROWS)]
        times, typed = zip(*pairs, strict=True)
        print(f"Typed dice to the roll panel: median {statistics.median(typed):.0f} ms")
        slow = statistics.quantiles(times, n=20)[-1]
        print(f"A line to the roll panel: median {statistics.median(times):.0f} ms, ", end="")
        print(f"95th percentile {slow:.0f} ms; the budget is {BUDGET_MS} ms")

        sender = multiprocessing.get_context("fork").Process(target=flood, args=[cable])
        sender.start()
        run_until(seconds=2)
        before, stall = peak_mb(), longest_stall_ms(10)
        sender.kill()
        print(f"A 10 s flood: longest stall {stall:.0f} ms, memory {peak_mb() - before:+.1f} MB")
    return int(slow > BUDGET_MS)


if __name__ == "__main__":
    sys.exit(main())
