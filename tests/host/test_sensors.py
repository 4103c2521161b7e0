"""A tower's lines, from a pseudo-terminal to the roll."""

import pytest

from moondice.devices.tower import decoder
from moondice.devices.tower.meanings import Thrown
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


def animate(table, cable, lines, count):
    """Send lines in a burst, and wait until this many have been read as dice."""
    heard = table.host.sensors.tower.lines
    heard.clear()
    cable.send(b"".join(line + b"\n" for line in lines))
    table.run_until(lambda: sum(isinstance(one.meaning, Thrown) for one in heard) == count)


@pytest.mark.parametrize("frames", [["6 6", "3 4", "1 2"], ["6", "3", "1"]])
def test_an_animation_in_the_form_of_the_result_is_learnt_with_it(table, cable, results, frames):
    lines, real = [f"Result: {frame}".encode() for frame in frames], frames[-1]
    table.plug_in(cable)
    call_for(table, len(real.split()))
    animate(table, cable, lines, 3)
    [(_, confirm)] = table.notices[-1].actions
    confirm()
    assert results == [real]
    call_for(table, len(real.split()))
    animate(table, cable, lines, 1)
    assert results == [real, real]


@pytest.mark.parametrize(
    ("lines", "offered"),
    [
        ([b"Result: 6 6", b"Result: 1 2"], [("1 2", "Result: {dice}{settling}")]),
        ([b"Result: 1 2", b"Result: 3"], [("3", "Result: {dice}")]),
        ([b"face=6", b"face=4"], [("6 4", "face={dice}"), ("4", "face={dice}{settling}")]),
    ],
)
def test_the_set_up_tells_an_animation_from_dice_that_come_singly(table, cable, lines, offered):
    table.plug_in(cable)
    tower = table.host.sensors.tower
    cable.send(b"".join(line + b"\n" for line in lines))
    table.run_until(lambda: len(tower.lines) == len(lines))
    assert [(one.throw.faces, one.pattern) for one in tower.suggestions()] == offered


def test_an_animation_that_the_pattern_did_not_foresee_is_reported(table, cable, results):
    table.plug_in(cable, "Result: {dice}")
    call_for(table, 2)
    animate(table, cable, [b"Result: 6 6", b"Result: 1 2"], 2)
    notice = table.notices[-1]
    assert notice.bad and "may be an animation" in notice.text
    notice.actions[0][1]()
    call_for(table, 2)
    animate(table, cable, [b"Result: 6 6", b"Result: 4 2"], 1)
    assert results[-1] == "4 2"
