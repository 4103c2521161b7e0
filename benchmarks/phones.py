"""What eight phones cost. Run `python benchmarks/phones.py [ROUNDS]`; Linux only.

The real window and second screen run here, offscreen if there is no display. The phones are HTTP
clients on loopback, in another process (phone_clients.py), so no browser's time is counted.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from importlib import resources
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, QSocketNotifier, QTimer

ROOT = Path(__file__).resolve().parents[1]
SEATS = 8
# Watchers of the Now tab, on which every roll shows, cost the most.
TAB = "now"


def wait(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def tail(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


class Clients:
    """The other process. The window goes on running while an order is carried out."""

    def __init__(self) -> None:
        command = [sys.executable, ROOT / "benchmarks/phone_clients.py"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, text=True, **pipes)

    def order(self, what: str, **arguments):
        print(json.dumps([what, arguments]), file=self.process.stdin, flush=True)
        loop = QEventLoop()
        answered = QSocketNotifier(self.process.stdout.fileno(), QSocketNotifier.Type.Read)
        answered.activated.connect(loop.quit)
        loop.exec()
        answered.setEnabled(False)
        return json.loads(self.process.stdout.readline())


class Painting(QObject):
    """When each window first finished painting after the game or the dice had changed."""

    def __init__(self, windows, changed) -> None:
        super().__init__()
        self.armed, self.done = False, {}
        changed.listen(lambda: setattr(self, "armed", True))
        for window in windows:
            window.installEventFilter(self)

    def reset(self) -> None:
        self.armed, self.done = False, {}

    def eventFilter(self, window, event) -> bool:
        if event.type() != QEvent.Type.UpdateRequest or not self.armed or window in self.done:
            return False
        window.event(event)
        self.done[window] = time.monotonic()
        return True


class Bench:
    """The sample campaign, with eight characters, in the real window."""

    def __init__(self, folder: Path) -> None:
        from moondice.campaign.create import create_campaign
        from moondice.host.prefs import Prefs
        from moondice.phones.switch import ServerSwitch
        from moondice.ui.app import make_window
        from tests.driving import Driver

        self.folder, self.clients = folder, Clients()
        create_campaign(folder / "sample.moondice", sample=True)
        window = make_window(Prefs(folder / "settings.json"), folder, ServerSwitch)
        window.desk.open(folder / "sample.moondice")
        self.host, self.phones = window.desk.host, window.desk.phones
        self.host.authority.campaign.do(fill_the_table)
        window.show()
        wait(0.2)
        window.resize(1440, 900)
        self.gm = Driver(window)
        self.gm.second.window.resize(1920, 1080)
        self.gm.second.show_on("")
        self.seats = list(self.host.lobby.seats().values())[:SEATS]

    def connect(self) -> None:
        self.phones.switch_on("127.0.0.1", 0)
        urls = [self.phones.switch.seat_url(seat) for seat in self.seats]
        self.clients.order("connect", urls=urls, tab=TAB)
        assert len(self.host.lobby.connected) == SEATS
        wait(0.3)

    def disconnect(self) -> None:
        self.clients.order("disconnect")
        self.phones.switch_off()
        wait(0.3)

    def clear_the_table(self) -> None:
        """Results whose offers wait make every move slower, so each trial starts with none."""
        from moondice.rules.engine.waiting import call_off, put_offers_away

        campaign = self.host.authority.campaign
        for roll in campaign.game.campaign.open_rolls:
            campaign.do(call_off, roll.serial)
        for roll in list(campaign.game.campaign.rolls.values()):
            campaign.do(put_offers_away, roll.serial)
        wait(0.3)

    def look(self, phone: int, tab: str = "now"):
        return self.host.seats.look(self.seats[phone], tab)

    def prowl(self, phone: int) -> dict:
        from tests.phones.looking import key_of

        look = self.look(phone, "sheet")
        body = {"tab": "sheet", "key": key_of(look, "prowl"), "seen": look.revision}
        return self.clients.order("tap", phone=phone, path="tap", body=body)

    def next_tap(self, phone: int) -> dict:
        """Open a roll, have the app throw for it, or choose among its dice."""
        look = self.look(phone)
        roll = next((one for one in look.view.rolls if one.own), None)
        if roll is None or roll.stage == "result":
            return self.prowl(phone)
        if roll.choices:
            path, body = "tap", {"tab": "now", "key": roll.choices[0].key}
        else:
            path, body = "dice", {"key": roll.key, "what": "accept" if roll.dice else "roll"}
        return self.clients.order(
            "tap", phone=phone, path=path, body=body | {"seen": look.revision}
        )

    def taps(self, count: int) -> None:
        painting = Painting([self.gm.window, self.gm.second.window], self.host.seats.changed)
        times, everywhere, start = [], 0, time.process_time()
        for number in range(count):
            painting.reset()
            tap = self.next_tap(number // 2 % SEATS)
            times.append(1000 * (max([tap["last"], *painting.done.values()]) - tap["sent"]))
            everywhere += tap["phones"] == SEATS and len(painting.done) == 2
        print(
            f"A tap to all screens: median {statistics.median(times):.0f} ms, 95th percentile "
            f"{tail(times):.0f} ms (budget 100), for "
            f"{1000 * (time.process_time() - start) / count:.0f} ms of the app's processor time; "
            f"{everywhere} of {count} changed all ten"
        )

    def photos(self, count: int) -> None:
        from moondice.devices.photos.reader_bridge import make_reader

        path = twelve_megapixels(self.folder)
        command = [sys.executable, "-m", "moondice", "scan", "--json", path]
        reader, scans, warm, times = make_reader(None), [], [], []
        for _ in range(count + 1):
            scan = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
            scans.append(scan["ms"])
            start = time.perf_counter()
            reader.read_file(path)
            warm.append(1000 * (time.perf_counter() - start))
            self.clear_the_table()
            self.prowl(0)
            key = self.look(0).view.rolls[0].key
            times.append(self.clients.order("photo", phone=0, roll=key, path=str(path)))
            shown = next(one for one in self.look(0).view.rolls if one.own)
            assert len(shown.dice) == len(scan["dice"]) > 0
        # The first photo loads the reader.
        ours, alone, bare = (statistics.median(each[1:]) for each in (times, scans, warm))
        print(
            f"A 12-megapixel photo of {path.stat().st_size / 1e6:.1f} MB, from sending to dice: "
            f"{ours:.0f} ms, {ours / alone:.2f} times the {alone:.0f} ms that `moondice scan` "
            f"reports for it (budget 1.5), and {ours / bare:.2f} times a warm reader's {bare:.0f}; "
            f"the evening's first takes {times[0]:.0f} ms"
        )

    def first_load(self) -> None:
        from moondice.phones import assets

        files = [path.name for path in Path(assets.__file__).with_name("static").iterdir()]
        size = self.clients.order("first_load", phone=0, files=files)
        print(f"The first load, with every font: {size / 1000:.0f} kB (budget 400)")

    def clicks(self, rounds: int) -> None:
        from benchmarks.window import clicks

        paces = {"a tenth of a second apart": lambda: wait(0.1), "back to back": lambda: None}
        times = {(pace, on): [] for pace in paces for on in (False, True)}
        clicks(self.gm, 10)
        for on in (False, True) * rounds:
            self.connect() if on else self.disconnect()
            for pace, pause in paces.items():
                self.clear_the_table()
                times[pace, on] += clicks(self.gm, 20, pause)
        for pace in paces:
            off, on = times[pace, False], times[pace, True]
            print(
                f"The GM's clicks, {pace}, against the phones off (budget 1.25): median "
                f"{statistics.median(on) / statistics.median(off):.2f} times "
                f"{statistics.median(off):.1f} ms, 95th percentile {tail(on) / tail(off):.2f} "
                f"times {tail(off):.1f} ms"
            )

    def idle(self, seconds: float) -> None:
        wait(3)  # for motion and backups to finish
        start = time.process_time()
        wait(seconds)
        assert len(self.host.lobby.connected) == SEATS
        print(f"Idle: {(time.process_time() - start) / seconds:.2%} of a core (budget 2%)")

    def close(self) -> None:
        self.clients.process.communicate()
        self.gm.window.close()


def fill_the_table(draft) -> None:
    """With copies of the sample's sheets, since a blank one would cost less to show."""
    from moondice.rules.core.table.edits import add_character

    sheets = [one for one in draft.campaign.characters.values() if one.standing == "active"]
    for number in range(len(sheets), SEATS):
        new = add_character(draft, f"Scoundrel {number + 1}")
        draft.put(sheets[number % len(sheets)].but(id=new.id, name=new.name))


def twelve_megapixels(folder: Path) -> Path:
    """A sample photo, enlarged, with a sensor's noise so that its file is as large as a phone's."""
    import numpy as np
    from PIL import Image, ImageOps

    with Image.open(str(resources.files("moondice_resources") / "photos/prowl.jpg")) as small:
        large = np.asarray(ImageOps.pad(small.convert("RGB"), (4032, 3024)))
    noisy = large + np.random.default_rng(1).normal(0, 3, (*large.shape[:2], 1))
    Image.fromarray(noisy.clip(0, 255).astype(np.uint8)).save(folder / "photo.jpg", quality=92)
    return folder / "photo.jpg"


def main(folder: Path, rounds: int) -> None:
    from PySide6.QtWidgets import QApplication

    _app = QApplication([])
    bench = Bench(folder)
    bench.connect()
    bench.first_load()
    bench.taps(16 * rounds)
    bench.clicks(rounds)
    bench.idle(5 * min(rounds, 4))
    bench.photos(rounds)
    bench.close()


if __name__ == "__main__":
    sys.path.insert(0, str(ROOT))
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as scratch:
        for kind in ("CONFIG", "DATA", "STATE"):
            os.environ[f"XDG_{kind}_HOME"] = scratch
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 7)
