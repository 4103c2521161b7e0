"""The window, the players' screen, the server and real Chromium, all together."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from importlib.resources import files

import pytest

from moondice.ui.shell import overtaking
from tests.phones.browser import CHROMIUM, FACES, LARGE, Handset, chromium
from tests.phones.loopback import Loopback
from tests.ui.phoning import wait_until

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="There is no `chromium` on PATH.")

PHOTO = str(files("moondice_resources") / "photos" / "prowl.jpg")  # 5, 4 and moon 6, 3


class Remote:
    """A `Handset` on a thread of its own, so that the window answers while it waits."""

    def __init__(self):
        self._thread, self._open = ThreadPoolExecutor(1), ExitStack()

    def scan(self, url):
        self.handset = self.do(lambda: Handset(self._open.enter_context(chromium()), url, LARGE))

    def do(self, deed):
        done = self._thread.submit(deed)
        wait_until(done.done)
        return done.result()

    def __getattr__(self, name):
        return lambda *args: self.do(lambda: getattr(self.handset, name)(*args))

    def put_down(self):
        self.do(self._open.close)
        self._thread.shutdown()


@pytest.fixture
def phone(launch):
    phone = Remote()
    yield phone
    phone.put_down()


def on_both_screens(gm):
    shown = gm.second.window.canvas.view.roll
    return [sorted(map(str, dice)) for dice in (gm.desk.dice.dice, shown.dice)]


def test_a_player_joins_rolls_and_resists_and_the_gm_undoes_it_after_a_restart(
    launch, sample_path, phone, monkeypatch
):
    monkeypatch.setattr(overtaking, "REACTION", 0)  # this GM looks before each click
    gm = launch(sample_path, Loopback)
    gm.press("F2")
    gm.press("Ctrl+K")
    gm.type("switch the phones")
    phone.scan(gm.second.window.canvas.view.join.url)
    phone.do(lambda: phone.handset.button("Wren").tap())
    phone.shows("Waiting for the GM")
    gm.click("Let in: Wren")
    phone.shows("5/9 stress")

    phone.tap("Prowl, 2 dots")
    phone.is_on("Now")
    gm.click("Desperate")
    gm.click("Great")
    phone.shows("desperate, great")
    phone.tap("+1d for 2 stress")
    phone.shows("stress 5 → 7")
    phone.photograph(PHOTO)
    phone.shows("one more black")
    phone.tap("Black 1", FACES)
    assert on_both_screens(gm) == [["1", "4", "5", "m3", "m6"]] * 2
    phone.do(lambda: phone.handset.page.get_by_label("Black 5: correct it").press("Enter"))
    phone.tap("Black 2", ".fix[open]")
    assert on_both_screens(gm) == [["1", "2", "4", "m3", "m6"]] * 2
    wait_until(lambda: gm.card("Wren").phone.text() == "Phone · Choosing a result")
    phone.tap("Let the Beast in")
    phone.shows("The Beast 2/4")

    gm.click(gm.card("Wren").menu)
    gm.pick("Name a consequence")
    gm.type("A sabre in the side")
    phone.shows("A sabre in the side")
    phone.tap(re.compile("^Resist"))
    for face in ("Black 1", "Black 2", "Black 5", "Moon 1", "Moon 2", "Moon 3"):
        phone.tap(face, FACES)
    phone.shows("8/9 stress")  # CORE-RES-2: six, less the best die

    gm.window.close()
    gm = launch(sample_path, Loopback)
    gm.click("Undo a phone’s move: Wren resists")
    phone.shows("7/9 stress")
    while gm.window.status.undo.isVisible():
        gm.click(gm.window.status.undo)
    phone.shows("5/9 stress")
    phone.shows("The Beast 1/4")
    assert phone.handset.errors == []
