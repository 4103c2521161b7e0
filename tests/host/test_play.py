"""Dice, amendments and the second screen, through the host alone."""

import subprocess
import sys

import pytest

from moondice.rules.core.rolls.traits import roll_trait
from moondice.rules.core.table.edits import edit
from moondice.rules.dice import Die
from tests.devices.tower.cable import Cable


def test_the_host_imports_no_qt():
    code = "import sys, moondice.host.search; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_photo_settles_a_roll_and_reaches_the_screen(table):
    """BEAST-2. The sample photo has a black 5 and 4, and a white 6 and 3."""
    host = table.host
    table.do(roll_trait, table.named("Wren").id, "prowl")
    assert host.screen.view().roll.to_throw == "Throw 2 black and 2 moon"
    assert host.dice.card().pool.call == "Throw 2 black and 2 moon"
    host.photos.read_sample()
    table.run_until(lambda: not host.photos.busy)
    assert host.dice.picture.caption == "Photo · sure"

    on_screen, on_card = host.screen.view().roll.choices, host.dice.card().choices
    assert [one.headline for one in on_screen] == ["Partial", "Success"]
    assert [one.result.seen.lines for one in on_card] == [one.lines for one in on_screen]
    host.dice.change(on_card[1].offer.move)
    assert host.screen.view().roll.result.headline == "Success"


def test_a_towers_lines_settle_a_roll_and_take_a_poster_down(table, tmp_path):
    """CORE-RES-2"""
    screen, cable = table.host.screen, Cable(tmp_path / "tty")
    screen.up = True
    screen.put_up("crew")
    assert screen.view().poster
    try:
        table.plug_in(cable)
        table.do(roll_trait, table.named("Brack").id, "insight")
        cable.send(b"ROLL 1 4\n")
        table.run_until(lambda: table.game.campaign.last)
    finally:
        cable.pull()
    view = screen.view()
    assert (view.poster, view.roll.result.headline) == (None, "2 stress")
    assert table.named("Brack").stress == 4


def test_the_screen_calls_for_the_dice_that_a_short_throw_lacks(table):
    table.do(roll_trait, table.named("Brack").id, "skirmish")
    table.host.dice.add_clicked(Die(value=3))
    assert table.host.screen.view().roll.to_throw == "Throw one more die."


def resist_then_correct_under_a_later_move(table):
    """Brack begins with 2 stress. Gives the ways round that the GM is offered."""
    brack = table.named("Brack").id
    table.do(roll_trait, brack, "insight")
    table.host.dice.add_typed("3")
    assert table.named("Brack").stress == 5
    table.do(edit, brack, stress=8)
    table.host.dice.correct(0, Die(value=5))
    return dict(table.notices[-1].actions)


@pytest.mark.parametrize(("way", "stress"), [("Undo back to it", 3), ("Mend only the record", 8)])
def test_an_amendment_under_a_later_move_waits_for_the_gm(table, way, stress):
    """CORE-RES-2"""
    ways = resist_then_correct_under_a_later_move(table)
    assert table.host.screen.view().roll.result.headline == "3 stress"
    ways[way]()
    assert table.host.screen.view().roll.result.headline == "1 stress"
    assert table.named("Brack").stress == stress


def test_an_amendment_that_waited_does_not_land_on_a_newer_roll(table):
    ways = resist_then_correct_under_a_later_move(table)
    table.do(roll_trait, table.named("Brack").id, "skirmish")
    table.host.dice.add_typed("62")
    before = table.game.campaign
    ways["Undo back to it"]()
    assert table.game.campaign == before
    assert "no longer the newest" in table.notices[-1].text
