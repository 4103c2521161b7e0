"""In the sample, Brack has Skirmish 2; Wren has Prowl 2, 2 moon dice."""

from moondice.rules.dice import write_dice
from tests.ui.sources.helping import choose_tower, lamps, result, roll, section, sensors, soon


def test_the_set_up_ends_in_a_test_throw_and_the_tower_is_remembered(gm, launch, cable):
    setup = choose_tower(gm, cable)
    assert (setup.choosing.done, setup.testing.done) == (True, False)
    cable.send(b"tail 4\r\nROLL 1 6 m5\r\n")
    soon(lambda: setup.testing.done)
    assert write_dice(setup.dice.dice) == "6 m5"
    assert [row[:2] for row in setup.monitor.rows] == [
        ("tail 4", "Ignored: not a known form"),
        ("ROLL 1 6 m5", "A throw: 6 m5"),
    ]
    path = gm.desk.file.path
    gm.window.close()
    gm = launch(path)
    assert cable.asked()
    roll(gm, "Brack", "skirmish")
    cable.send(b"ROLL 1 4 2\r\n")
    assert result(gm) == "4 2 (tower)"


def test_dice_that_come_one_at_a_time_commit_nothing_until_the_pool_is_full(gm, cable):
    choose_tower(gm, cable)
    roll(gm, "Brack", "skirmish")
    cable.send(b"You rolled a 6!\n")
    soon(lambda: "Throw one more die." in gm.words(gm.roll))
    assert gm.game.campaign.roll.throw is None
    cable.send(b"You rolled a 6!\n")
    soon(lambda: "Is this the throw?" in gm.words(gm.roll))
    gm.press("Return")
    assert result(gm) == "6 6 (tower)"


def test_a_tower_comes_back_under_a_new_name_and_its_seven_is_rejected_visibly(gm, cable):
    choose_tower(gm, cable)
    roll(gm, "Brack", "skirmish")
    cable.pull()
    soon(lambda: lamps(gm).tower.text() == "Tower not connected")
    assert gm.notice.startswith("Arduino Uno is not connected: check the cable.")
    cable.path = cable.path.with_name("ttyACM1")
    cable.plug()
    assert cable.asked()
    cable.send(b"ROLL 1 7 2\n")
    soon(lambda: gm.notice == "The tower's “ROLL 1 7 2” was rejected: a die cannot show 7.")
    assert (lamps(gm).tower.state, gm.desk.dice.dice) == ("on", ())


def test_the_set_up_does_not_say_that_an_unplugged_tower_works(gm, cable):
    setup = choose_tower(gm, cable)
    cable.send(b"ROLL 1 6\n")
    soon(lambda: setup.testing.done)
    cable.pull()
    soon(lambda: not setup.choosing.done)
    assert (setup.testing.done, "It works" in gm.words(setup)) == (False, False)


def test_a_pattern_is_tried_on_the_lines_as_it_is_typed_and_then_reads_throws(gm, cable):
    setup = choose_tower(gm, cable)
    cable.send(b"<b>face</b>=3\n")
    soon(lambda: setup.monitor.rows)
    gm.click(setup.pattern)
    gm.type("<b>face</b>=", enter=False)
    assert "put {die}" in setup.pattern_note.text()
    gm.type("{die}", enter=False)
    assert setup.monitor.rows[0][1] == "Your pattern fits. One die: 3"
    assert gm.desk.dice.dice == ()
    cable.send(b"<b>face</b>=5\n")
    soon(lambda: write_dice(gm.desk.dice.dice) == "5")


def test_a_chosen_baud_rate_reaches_the_port(gm, cable):
    choose_tower(gm, cable)
    gm.click("9600")
    assert (cable.asked(), cable.baud) == (True, 9600)


def test_a_flood_makes_no_roll(gm, cable):
    choose_tower(gm, cable)
    roll(gm, "Brack", "skirmish")
    cable.send(b"6\n" * 3000)
    soon(lambda: "far more throws" in gm.notice)
    assert (gm.game.campaign.roll.throw, gm.desk.dice.dice) == (None, ())


def test_one_key_pauses_the_tower(gm, cable):
    choose_tower(gm, cable)
    roll(gm, "Brack", "skirmish")
    gm.press("P")
    cable.send(b"ROLL 1 1 1\n")
    soon(lambda: sensors(gm).tower.lines)
    assert lamps(gm).tower.text() == "Tower paused"
    gm.press("P")
    cable.send(b"ROLL 2 6 2\n")
    assert result(gm) == "6 2 (tower)"


def test_a_trigger_with_no_camera_says_what_is_missing(gm, cable):
    setup = choose_tower(gm, cable)
    cable.send(b"TRIG 1\n")
    soon(lambda: "The camera is off" in gm.notice)
    assert "The beam works" in setup.verdict.text()


def test_the_demo_tower_throws_the_moon_dice_that_are_due(gm):
    section(gm, "Tower")
    gm.click("Demo tower")
    roll(gm, "Wren", "prowl")
    pool = gm.desk.dice.tray.pool
    gm.press("Ctrl+D")
    soon(lambda: gm.desk.dice.roll.throw)
    throw = gm.desk.dice.roll.throw
    assert (pool.moon, pool.fits(throw.dice), throw.source) == (2, True, "tower")
