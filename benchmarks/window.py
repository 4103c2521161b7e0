"""How quick and how lean the window is. Run `python benchmarks/window.py`; Linux only.

With no display it paints offscreen. Every figure that has a yardstick is taken beside it.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# Both stop the watch in the same way: once the window is on the screen, painted, and idle.
WHEN_PAINTED = """
def when_painted(app):
    window = next(one for one in app.topLevelWindows() if one.isVisible())
    while not window.isExposed():
        app.processEvents()
    app.processEvents()
    print(flush=True)
    return 0
"""
BARE = f"""{WHEN_PAINTED}
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([]); window = QMainWindow(); window.resize(1440, 900); window.show()
when_painted(app)
"""
# PySide6 slows every later import, so it is loaded no sooner than the app itself would load it.
LAUNCH = f"""{WHEN_PAINTED}
import sys
class BeforeTheWindow:
    def find_spec(name, *_):
        if name == "moondice.ui.app":
            from PySide6.QtWidgets import QApplication
            QApplication.exec = when_the_table_is_painted
def when_the_table_is_painted(app):
    # A launch that fails is quick, and must not be timed.
    window = next(one for one in app.topLevelWidgets() if one.isVisible())
    assert window.pages["Table"].cards.widgets and not window.notices.isVisible()
    return when_painted(app)
sys.meta_path.insert(0, BeforeTheWindow)
from moondice.cli import main
main(sys.argv[1:])
"""


def seconds_to_first_paint(code: str, *arguments: str) -> float:
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", code, *arguments], stdout=subprocess.PIPE) as app:
        assert app.stdout and app.stdout.readline(), "the window did not open"
        taken = time.perf_counter() - start
        app.kill()
    return taken


def make_large(path: Path) -> None:
    """100 evenings: 20,000 journal entries, 30 characters, 200 factions and 500 clocks."""
    from moondice.campaign.open_campaign import OpenCampaign
    from moondice.rules.core.clocks.progress import add_clock
    from moondice.rules.core.crew.factions import add_faction
    from moondice.rules.core.table.edits import add_character, edit

    def grow(draft):
        while len(draft.campaign.characters) < 30:
            draft.put(add_character(draft, "Veteran").but(standing="retired"))
        while len(draft.campaign.factions) < 200:
            add_faction(draft, f"Faction {len(draft.campaign.factions)}")
        factions = list(draft.campaign.factions)
        for number in range(500 - len(draft.campaign.clocks)):
            owner = factions[number] if number < len(factions) else None
            clock = add_clock(draft, f"Clock {number}", owner=owner, visibility="hidden")
            draft.put(clock.but(archived=owner is None))

    campaign = OpenCampaign.open(path)
    campaign.do(grow)
    for number in range(20_000):
        if number % 200 == 0:
            campaign.do(edit, "table", evening=number // 200 + 1)
        campaign.do(edit, "crew", coin=number % 2)
    campaign.close()


def factions_cpu_ms(folder: Path, counts: tuple[int, ...]) -> list[float]:
    """For each count of factions, the processor time of first opening and painting their page."""
    from moondice.campaign.create import create_campaign
    from moondice.campaign.open_campaign import OpenCampaign
    from moondice.host.prefs import Prefs
    from moondice.rules.core.crew.factions import add_faction
    from moondice.ui.app import make_window
    from tests.driving import settle

    def grow(draft, count):
        for number in range(len(draft.campaign.factions), count):
            name = f"Faction {number * 7919 % count}"  # shuffled
            add_faction(draft, name, tier=number % 5, status=number % 7 - 3)

    paths = [folder / f"factions-{count}.moondice" for count in counts]
    for path, count in zip(paths, counts, strict=True):
        create_campaign(path, sample=True)
        campaign = OpenCampaign.open(path)
        campaign.do(grow, count)
        campaign.close()
    times: dict[Path, list[float]] = {path: [] for path in paths}
    for path in paths * 7:
        window = make_window(Prefs(folder / "settings.json"), folder)
        window.desk.open(path)
        window.show()
        settle()
        start = time.process_time()
        window.show_page("Factions")
        settle()
        times[path].append(1000 * (time.process_time() - start))
        window.close()
        window.deleteLater()
        settle()
    return [statistics.median(times[path]) for path in paths]


def sync_ms(folder: Path) -> float:
    times = []
    with (folder / "sync").open("wb", buffering=0) as file:
        for _ in range(200):
            start = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(1000 * (time.perf_counter() - start))
    return statistics.quantiles(times, n=20)[-1]


def megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def clicks(gm, count: int, pause=lambda: None) -> list[float]:
    """Milliseconds from each click until both screens are painted: whole rolls, stress, clocks."""
    from PySide6.QtCore import QPoint

    from tests.driving import scroll_to, settle

    rng, times = random.Random(1), []

    def timed(click, widget, *arguments, **keywords):
        if widget.visibleRegion().isEmpty():  # scrolling is no part of a click
            scroll_to(widget)
            settle()
            pause()
        start = time.perf_counter()
        click(widget, *arguments, **keywords)
        times.append(1000 * (time.perf_counter() - start))
        pause()

    while len(times) < count:
        card, face = gm.card("Brack"), gm.tile("Crack the vault").face
        timed(gm.click, card.ratings.buttons["skirmish"])
        for _ in range(2):
            timed(gm.click, gm.roll.dice.faces["ordinary"].buttons[rng.randint(1, 6)])
        timed(gm.click_box, card.stress, rng.randint(1, 8))
        timed(gm.click, face, at=QPoint(face.width() - 9, rng.randrange(face.height())))
    return times


def main(folder: Path) -> None:
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from moondice.campaign.create import create_campaign
    from moondice.host.prefs import Prefs
    from moondice.ui.app import make_window
    from tests.driving import Driver, settle

    sample, large = folder / "sample.moondice", folder / "large.moondice"
    for path in (sample, large):
        create_campaign(path, sample=True)
    make_large(large)

    runs = [(BARE,), (LAUNCH, str(sample)), (LAUNCH, str(large))]
    rounds = [[seconds_to_first_paint(*run) for run in runs] for _ in range(21)]
    bare, small, big = map(statistics.median, zip(*rounds, strict=True))
    print(f"Launch: {small:.2f} s, {small / bare:.2f} times a bare Qt window's {bare:.2f} s")
    print(f"Launch with the large campaign: {big / small:.2f} times the sample's")

    app = QApplication([])
    window = make_window(Prefs(folder / "settings.json"), folder)
    window.show()
    gm = Driver(window)
    gm.second.window.resize(1920, 1080)
    gm.second.show_on("")
    times, opening = {sample: [], large: []}, {sample: [], large: []}
    for path in (sample, large) * 3:
        gm.desk.use(None)  # closing takes a backup, which is no part of opening the next
        settle()
        start = time.perf_counter()
        gm.desk.open(path)
        settle()
        opening[path].append(time.perf_counter() - start)
        clicks(gm, 20)
        times[path] += clicks(gm, 200)
    middle, slow = statistics.median(times[sample]), statistics.quantiles(times[sample], n=20)[-1]
    print(f"A click to both screens: median {middle:.1f} ms, 95th percentile {slow:.1f} ms")
    print(f"The disk's own sync, 95th percentile: {sync_ms(folder):.1f} ms")
    print(f"A move in the large campaign: {statistics.median(times[large]) / middle:.2f} times")
    print(f"Opening it in the running app: {min(opening[large]) / min(opening[sample]):.2f} times")

    gm.desk.open(sample)
    settle()
    clicks(gm, 200)
    before = megabytes()
    clicks(gm, 5000)
    print(f"Memory: {before:.0f} MB, growing {megabytes() / before - 1:.1%} over 5,000 clicks")

    for seconds in (2, 10):  # the first wait lets motion and backups finish
        start = time.process_time()
        QTimer.singleShot(1000 * seconds, lambda: app.exit())
        app.exec()
    print(f"CPU when idle: {(time.process_time() - start) / 10:.2%}")
    window.close()

    few, many = factions_cpu_ms(folder, (200, 2000))
    print(f"First opening 2,000 factions: {many / few:.2f} times the {few:.0f} ms of CPU for 200")


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1]))
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every launch would compile the app
    with tempfile.TemporaryDirectory() as scratch:
        for kind in ("CONFIG", "DATA", "STATE"):
            os.environ[f"XDG_{kind}_HOME"] = scratch
        main(Path(scratch))
