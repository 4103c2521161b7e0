import pytest

from moondice.devices.tray.reading import ReadDie, Reading, typed_reading
from moondice.devices.tray.tray import STRAY_LIFE, Tray
from moondice.rules.dice import Die, Pool, Source, write_dice
from moondice.rules.errors import RuleError


def tray_for(dice, moon=0):
    tray = Tray()
    tray.pool = Pool(dice=dice, moon=moon)
    return tray


def tower(text):
    return Reading(typed_reading(text).dice, Source.TOWER)


def camera(*dice, **how):
    return Reading(dice, Source.CAMERA, **how)


def thrown(tray):
    throw = tray.full_throw()
    return throw and write_dice(throw.dice)


def test_two_dice_of_three_wait_for_one_more():
    tray = tray_for(3)
    tray.add(tower("6 4"), 0)
    assert (thrown(tray), tray.trouble) == (None, "Throw one more die.")
    tray.add(tower("2"), 60)
    assert (thrown(tray), tray.full_throw().source) == ("6 4 2", Source.TOWER)


def test_a_second_go_at_the_whole_pool_replaces_the_first():
    tray = tray_for(3)
    tray.add(tower("6 4"), 0)
    tray.add(tower("1 2 3"), 1)
    assert thrown(tray) == "1 2 3"


def test_too_many_dice_wait_for_a_person():
    tray = tray_for(2)
    tray.add(tower("6 4 1"), 0)
    assert (thrown(tray), tray.trouble) == (None, "The pool is 2 dice, but the throw is 3 dice.")
    assert write_dice(tray.as_they_lie().dice) == "6 4 1"
    tray.correct(0, None)
    assert thrown(tray) == "4 1"


def test_a_colourless_tower_is_asked_for_the_ordinary_dice_and_then_the_moon_dice():
    tray = tray_for(2, moon=2)
    tray.add(tower("6"), 0)
    assert tray.trouble == "Throw one more black die, then 2 more moon dice."
    tray.add(tower("4"), 1)
    tray.add(tower("5 1"), 2)
    assert thrown(tray) == "6 4 m5 m1"


def test_colourless_dice_that_fell_together_wait_to_be_marked():
    tray = tray_for(2, moon=2)
    tray.add(tower("6 5 2 1"), 0)
    assert "mark the moon dice" in tray.trouble
    tray.correct(0, Die(value=6, kind="moon"))
    assert thrown(tray) is None
    tray.correct(1, Die(value=5, kind="moon"))
    assert thrown(tray) == "m6 m5 2 1"


def test_colour_matters_only_when_moon_dice_are_due():
    tray = tray_for(2)
    tray.add(camera(ReadDie(6, "moon"), ReadDie(2, "ordinary")), 0)
    assert thrown(tray) == "6 2"


def test_one_unsure_die_of_five_is_mended_without_a_rethrow():
    tray = tray_for(5)
    tray.add(camera(*map(ReadDie, (6, 4, 3, 1)), ReadDie(5, sure=False), sure=False), 0)
    assert (thrown(tray), tray.trouble) == (None, "Unsure of 1 die: please check.")
    tray.correct(4, Die(value=6))
    assert (thrown(tray), tray.full_throw().corrected) == ("6 4 3 1 6", True)


def test_a_reading_that_may_have_missed_a_die_waits():
    tray = tray_for(1)
    tray.add(camera(ReadDie(6), sure=False), 0)
    assert "may have been missed" in tray.trouble


@pytest.mark.parametrize(("text", "called"), [("5", True), ("66", True), ("642", False)])
def test_typing_only_the_best_die_is_a_call(text, called):
    tray = tray_for(3)
    tray.add(typed_reading(text), 0)
    assert tray.full_throw().called is called


def test_only_a_throw_that_nobody_asked_for_fades():
    stray, due = Tray(), tray_for(3)
    for tray in (stray, due):
        tray.add(tower("6 4"), 100)
    assert not stray.fade(100 + STRAY_LIFE - 1)
    assert stray.fade(100 + STRAY_LIFE) and not stray.held
    assert not due.fade(1000)


@pytest.mark.parametrize("source", list(Source))
def test_dice_thrown_for_one_roll_wait_with_it_and_never_settle_another(source):
    tray = Tray()
    tray.follow(1, Pool(dice=3))
    tray.add(Reading((ReadDie(6), ReadDie(4)), source), 0)
    tray.follow(2, Pool(dice=2))
    assert (tray.held, thrown(tray)) == ((), None)
    tray.follow(1, Pool(dice=3))
    assert tray.trouble == "Throw one more die."
    tray.follow(3, Pool(dice=2), replaces=True)
    assert (write_dice(tray.dice), thrown(tray)) == ("6 4", None)


@pytest.mark.parametrize("source", [Source.TOWER, Source.CAMERA])
@pytest.mark.parametrize("next_is_waiting", [False, True])
def test_a_die_too_many_does_not_settle_the_next_roll_nor_join_its_throw(source, next_is_waiting):
    tray = Tray()
    tray.follow(1, Pool(dice=2))
    tray.add(tower("1 2"), 100)
    tray.follow(*((2, Pool(dice=1)) if next_is_waiting else (None, None)))
    tray.release(1, 100)
    tray.add(Reading((ReadDie(3),), source), 100.5)
    tray.follow(2, Pool(dice=1))
    assert (thrown(tray), tray.trouble[:9]) == (None, "Left over")
    tray.follow(2, Pool(dice=2))
    tray.add(tower("6"), 105)
    assert (write_dice(tray.dice), tray.trouble) == ("6", "Throw one more die.")


@pytest.mark.parametrize(("again", "counts"), [("1 2", None), ("5 2", "5 2")])
def test_a_line_that_is_printed_twice_does_not_settle_the_roll_that_waited(again, counts):
    tray = Tray()
    tray.follow(1, Pool(dice=2))
    tray.add(tower("1 2"), 100)
    tray.follow(2, Pool(dice=2))
    tray.release(1, 100)
    tray.add(tower(again), 100.5)
    assert thrown(tray) == counts


def test_a_later_throw_that_nobody_asked_for_goes_to_the_roll_that_is_opened():
    tray = Tray()
    tray.release(1, 100)
    tray.add(tower("5"), 104)
    assert tray.follow(2, Pool(dice=1))
    assert thrown(tray) == "5"


def test_a_typed_pool_is_thrown_by_the_app_unless_another_is_due():
    assert len(typed_reading("3D6").dice) == 3
    due = typed_reading("2d6", Pool(dice=2, moon=1))
    assert ([die.kind for die in due.dice], due.source) == (["ordinary"] * 2 + ["moon"], "app")
    with pytest.raises(RuleError, match="The pool is 2 dice, not 3d6"):
        typed_reading("3d6", Pool(dice=2))


def test_dice_past_the_limit_are_refused_and_the_rest_are_kept():
    tray = Tray()
    tray.add(tower("1" * 50), 0)
    with pytest.raises(RuleError, match="limit for one throw is 50"):
        tray.add(tower("1"), 1)
    assert len(tray.held) == 50
