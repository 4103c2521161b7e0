"""The sensors with no Qt: a queue stands for the main thread, and a list for the game."""

from queue import Empty, SimpleQueue
from types import SimpleNamespace

import pytest

from moondice.devices.tower import decoder
from moondice.devices.tower.ports import Port
from moondice.devices.tower.setup import TowerSetup
from moondice.devices.tray.tray import Tray
from moondice.host.sensors import SensorHub
from moondice.rules.dice import Pool, write_dice
from tests.devices.tower.cable import Cable
from tests.devices.waiting import until


class Table:
    """A feed whose rolls take any full throw."""

    def __init__(self, cable, pattern):
        self.tray, self.paused, self.results, self.notices = Tray(), False, [], []
        self._cable, self._calls, self._rolls = cable, SimpleQueue(), 0
        self.hub = SensorHub(
            self,
            SimpleNamespace(lesson=None),
            TowerSetup(port=Port(device=str(cable.path)), pattern=pattern),
            post=lambda call, delay=0.0: self._calls.put(call),
            tell=lambda text, bad=False, actions=(): self.notices.append((text, actions)),
            save_tower=lambda setup: None,
            show_set_up=lambda section: None,
            on_tower_change=lambda: None,
            on_tower_lines=lambda: None,
        )
        self.hub.tower.connect()
        assert cable.asked()

    def add(self, reading):
        self.tray.add(reading, 0)
        self.pass_on()
        return True

    def pass_on(self):
        if throw := self.tray.full_throw():
            self.results.append(write_dice(throw.dice))
            self.tray.follow(None, None)

    def open_roll(self, dice):
        self._rolls += 1
        self.tray.follow(self._rolls, Pool(dice=dice))

    def send(self, line, until_it_means):
        self.hub.tower.lines.clear()
        self._cable.send(line + b"\n")
        self.wait_for(until_it_means)

    def wait_for(self, meaning):
        def heard():
            try:
                self._calls.get_nowait()()
            except Empty:
                return False
            return any(str(one.meaning).startswith(meaning) for one in self.hub.tower.lines)

        until(heard)


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr(decoder, "QUIET", 0.3)
    cable, made = Cable(tmp_path / "tty"), []
    yield lambda pattern="": made.append(Table(cable, pattern)) or made[0]
    made[0].hub.tower.close()
    cable.pull()


def test_a_sum_that_comes_after_the_next_roll_is_opened_does_not_settle_it(table):
    table = table("{dice}")
    table.open_roll(2)
    table.send(b"1 2", "A throw")
    table.open_roll(1)
    table.send(b"3", "One die")
    assert (table.results, "the sum" in table.tray.trouble) == (["1 2"], True)
    table.send(b"5", "One die")
    assert table.results == ["1 2", "5"]


def test_dice_thrown_in_a_pause_do_not_count_when_their_quiet_second_ends_after_it(table):
    table = table("DICE:{dice}")
    table.open_roll(2)
    table.paused = True
    table.send(b"DICE:6,6", "Waits")
    table.paused = False
    table.wait_for("A throw")
    table.send(b"DICE:1,2", "A throw")
    assert table.results == ["1 2"]


def test_one_click_confirms_only_the_dice_that_it_asked_about(table):
    table = table()
    table.open_roll(2)
    table.send(b"Dice: 6", "One die")
    table.send(b"Dice: 4", "One die")
    (_, [(_, stale)]), (question, _) = table.notices
    assert question == "The tower sent “Dice: 4”. Is the throw 6, 4?"
    stale()
    assert (table.results, table.hub.tower.setup.pattern) == ([], "Dice: {dice}")
