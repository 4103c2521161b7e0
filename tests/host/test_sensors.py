"""A tower's lines, from a pseudo-terminal to the roll."""

import pytest

from moondice.devices.tower import decoder
from moondice.rules.dice import write_dice
from moondice.rules.engine.rolling import open_roll
from tests.devices.tower.cable import Cable


@pytest.fixture
def cable(tmp_path, monkeypatch):
    monkeypatch.setattr(decoder, "QUIET", 0.3)
    cable = Cable(tmp_path / "tty")
    yield cable
    cable.pull()


@pytest.fixture
def results(table):
    """The faces of each throw that has counted for a roll."""
    results = []
    table.host.dice.thrown.listen(lambda throw: results.append(write_dice(throw.dice)))
    return results


def call_for(table, dice):
    table.do(open_roll, "fortune", dice=dice)
    assert table.host.dice.tray.pool.size == dice


def send(table, cable, line, until_it_means):
    table.host.sensors.tower.lines.clear()
    cable.send(line + b"\n")
    wait_for(table, until_it_means)


def wait_for(table, meaning):
    lines = table.host.sensors.tower.lines
    table.run_until(lambda: any(str(one.meaning).startswith(meaning) for one in lines))


def test_a_sum_that_comes_after_the_next_roll_is_opened_does_not_settle_it(table, cable, results):
    table.plug_in(cable, "{dice}")
    call_for(table, 2)
    send(table, cable, b"1 2", "A throw")
    call_for(table, 1)
    send(table, cable, b"3", "One die")
    assert (results, "the sum" in table.host.dice.tray.trouble) == (["1 2"], True)
    send(table, cable, b"5", "One die")
    assert results == ["1 2", "5"]


def test_dice_thrown_in_a_pause_do_not_count_when_it_ends(table, cable, results):
    """A line counts only after a moment of quiet, by when the pause may be over."""
    table.plug_in(cable, "DICE:{dice}")
    call_for(table, 2)
    table.host.dice.toggle_pause()
    send(table, cable, b"DICE:6,6", "Waits")
    table.host.dice.toggle_pause()
    wait_for(table, "A throw")
    send(table, cable, b"DICE:1,2", "A throw")
    assert results == ["1 2"]


def test_one_click_confirms_only_the_dice_that_it_asked_about(table, cable, results):
    table.plug_in(cable)
    call_for(table, 2)
    send(table, cable, b"Dice: 6", "One die")
    send(table, cable, b"Dice: 4", "One die")
    first, second = table.notices
    assert second.text == "The tower sent “Dice: 4”. Is the throw 6, 4?"
    [(_, confirm_the_first)] = first.actions
    confirm_the_first()
    assert (results, table.host.sensors.tower.setup.pattern) == ([], "Dice: {dice}")
