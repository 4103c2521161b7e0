"""Chatty towers, from a pseudo-terminal to the roll. Brack has Skirmish 2."""

import json
import time

import pytest

from moondice.devices.tower import decoder
from moondice.devices.tower.meanings import Thrown
from moondice.rules.dice import write_dice
from tests.devices.tower.streams import STREAMS
from tests.driving import settle
from tests.ui.sources.helping import choose_tower, result, roll, sensors, soon

# The quiet second is shortened, and a stream's gaps still more, so that a busy machine has slack.
QUIET_SPEED, STREAM_SPEED = 3, 10


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    monkeypatch.setattr(decoder, "QUIET", decoder.QUIET / QUIET_SPEED)


def play(gm, cable, lines):
    """Send the lines, and wait until the window has had the throw that they end in."""
    heard = sensors(gm).tower.lines
    heard.clear()
    for wait, line in lines:
        time.sleep(wait / STREAM_SPEED)
        cable.send(line + b"\r\n")
    soon(lambda: heard and isinstance(heard[-1].meaning, Thrown))


def settled(gm):
    campaign = gm.game.campaign
    return None if campaign.roll else write_dice(campaign.last.throw.dice)


def open_one_die_roll(gm):
    brack = gm.named("Brack")
    gm.action("Brack", next(action for action, dots in brack.actions.items() if dots == 1))
    assert gm.desk.dice.tray.pool.size == 1


@pytest.mark.parametrize("name", STREAMS)
def test_no_chatter_settles_a_roll_wrongly_before_or_after_teaching(gm, cable, name):
    stream = STREAMS[name]
    choose_tower(gm, cable)
    roll(gm, "Brack", "skirmish")
    play(gm, cable, stream.lines)
    assert settled(gm) is None
    if not stream.real:
        play(gm, cable, [(0, b"5 2")])

    gm.click("Yes, and always read lines like it", gm.window.notices)
    assert settled(gm) == (stream.real or "5 2")
    assert sensors(gm).tower.setup.pattern == stream.pattern

    gm.action("Brack", "skirmish")
    play(gm, cable, stream.lines)
    assert settled(gm) == (stream.real if stream.sure_once_taught else None)
    if stream.real and not stream.sure_once_taught:
        gm.press("Return")
        assert settled(gm) == stream.real
    elif not stream.real:
        time.sleep(decoder.QUIET)
        play(gm, cable, [(0, b"4 4")])
        assert settled(gm) == "4 4"

    open_one_die_roll(gm)
    settle()
    assert (settled(gm), gm.desk.dice.dice) == (None, ())


@pytest.mark.parametrize(
    ("line", "thrown"),
    [(b"dice result: 4", "4"), (b"Dice 1: 3, Dice 2: 5, Total: 8", "3 5"), (b"face=4", "4")],
)
def test_one_throw_and_one_click_teach_a_tower_at_set_up(gm, launch, cable, line, thrown):
    setup = choose_tower(gm, cable)
    cable.send(b"6\n" + line + b"\n")
    soon(lambda: len(setup.suggestions.widgets) == 2)
    assert not setup.testing.done
    gm.click(f"I threw {thrown.replace(' ', ', ')}", setup)
    assert (setup.testing.done, setup.suggestions.widgets) == (True, {})
    path = gm.desk.file.path
    gm.window.close()
    gm = launch(path)
    assert cable.asked()
    roll(gm, "Brack", "skirmish")
    cable.send(b"6 6\n" + (line + b"\n") * (2 // len(thrown.split())))
    assert result(gm) == ("4 4 (tower)" if thrown == "4" else "3 5 (tower)")


def test_a_throw_that_is_accepted_with_enter_offers_its_form(gm, cable):
    choose_tower(gm, cable)
    roll(gm, "Brack", "skirmish")
    play(gm, cable, [(0, b"Result: 1 2")])
    play(gm, cable, [(0, b"3")])
    gm.press("Return")
    assert settled(gm) == "1 2"
    gm.click("Always read lines like it", gm.window.notices)
    assert sensors(gm).tower.setup.pattern == "Result: {dice}"


def test_a_late_sum_does_not_settle_the_next_roll(gm, cable):
    choose_tower(gm, cable)
    sensors(gm).tower.set_pattern("Result: {dice}")
    roll(gm, "Brack", "skirmish")
    play(gm, cable, [(0, b"Result: 1 2\nResult: 3")])
    assert settled(gm) == "1 2"
    open_one_die_roll(gm)
    assert (settled(gm), "Left over" in gm.words(gm.roll)) == (None, True)
    play(gm, cable, [(0, b"Result: 6")])
    assert settled(gm) == "6"


def test_taught_bare_numbers_must_be_exactly_the_dice_due(gm, cable):
    choose_tower(gm, cable)
    sensors(gm).tower.set_pattern("{dice}")
    roll(gm, "Brack", "skirmish")
    play(gm, cable, [(0, b"6")])
    play(gm, cable, [(0, b"6")])
    assert (settled(gm), "may be a countdown" in gm.words(gm.roll)) == (None, True)


def test_bare_numbers_do_not_count_after_hello(gm, cable):
    choose_tower(gm, cable)
    roll(gm, "Brack", "skirmish")
    cable.send(b"HELLO moondice 1 Mine\n6\n6\nROLL 1 1 2\n")
    assert result(gm) == "1 2 (tower)"
    assert "Ignored: not this tower's form" in [str(h.meaning) for h in sensors(gm).tower.lines]


def test_a_pattern_from_the_first_releases_settings_reads_throws_and_nothing_else(
    launch, cable, tmp_path
):
    port = {"device": str(cable.path), "description": "", "vid": None, "pid": None}
    tower = {"port": {**port, "serial_number": None, "twins": []}, "baud": None}
    tower |= {"found_baud": 115200, "pattern": "t={any} left={die} right={die}"}
    (tmp_path / "settings.json").write_text(json.dumps({"tower": tower}))
    gm = launch()
    gm.desk.campaigns.open_sample()
    settle()
    assert cable.asked()
    roll(gm, "Brack", "skirmish")
    cable.send(b"6\n6\nt=99 left=1 right=2\n")
    assert result(gm) == "1 2 (tower)"


def test_faces_clicked_for_one_roll_do_not_settle_the_next(gm):
    gm.action("Brack", "skirmish")
    gm.click(gm.roll.dice.faces["ordinary"].buttons[6])
    open_one_die_roll(gm)
    assert (settled(gm), "Left over" in gm.words(gm.roll)) == (None, True)


@pytest.mark.parametrize(("typed", "source"), [("2D6", "app"), ("[5, 1]", "typed")])
def test_a_pool_and_dice_in_brackets_can_be_typed(gm, typed, source):
    gm.action("Brack", "skirmish")
    gm.type(typed)
    throw = gm.game.campaign.last.throw
    assert (len(throw.dice), throw.source) == (2, source)
