from random import Random

import pytest

from moondice.rules.dice import (
    Pool,
    Source,
    Throw,
    call_for_missing,
    misfit,
    parse_dice,
    read_pool,
    throw_pool,
    write_dice,
)
from moondice.rules.errors import RuleError


@pytest.mark.parametrize("typed", ["6 4 m5", "6,4,m5", "64m5", " 6;\t4,  M5\n", "6\u00a04 m5"])
def test_dice_may_be_typed_with_any_separator_or_none(typed):
    assert [(die.value, die.kind) for die in parse_dice(typed)] == [
        (6, "ordinary"),
        (4, "ordinary"),
        (5, "moon"),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "[6, 4, 2]",
        "(6,4,2)",
        "[6][4][2]",
        "3d6: [6+4+2] = 12",
        "3d6kh1 (**6**, ~~4~~, ~~2~~) = `6`",
        "` 12 ` ⟵ [6, 4, 2] 3d6",
        "Wren_2 Request: `[3D6]` Roll: `[6, 4, 2]` Result: `[12]`",
        "[21:04] <bot> rolled [6 4 2], total (12)",
    ],
)
def test_a_chat_bots_dice_are_read_without_its_request_and_total(line):
    assert write_dice(parse_dice(line)) == "6 4 2"


def test_moon_dice_may_stand_inside_the_brackets_or_after_them():
    assert parse_dice("[6, m5]") == parse_dice("[6] m5") == parse_dice("6 m5")


@pytest.mark.parametrize(
    ("text", "size"), [("3D6", 3), (" 3d ", 3), ("0d6", 0), ("d6", 1), ("3", None), ("d", None)]
)
def test_a_pool_may_be_written_in_dice_notation(text, size):
    assert read_pool(text) == size


def test_an_m_marks_only_the_die_after_it():
    assert write_dice(parse_dice("m56")) == "m5 6"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("7", "cannot show 7"),
        ("6 m0", "cannot show 0"),
        ("3d6", "is a pool"),
        ("2d20 [4, 2]", "not d20"),
        ("2d6 [12]", "cannot show 12"),
        ("2d6 [5]", "asks for 2d6, but shows 1 die"),
        ("[1, 2] 3", "inside the brackets"),
        ("[6, 4", "is not a die"),
        ("six", "“six” is not a die"),
        ("6 m", "“m” is not a die"),
        ("-1", "“-1” is not a die"),
        ("2.5", "“2.5” is not a die"),
        (" , ", "No dice"),
        ("1" * 51, "limit for one throw is 50"),
    ],
)
def test_what_is_not_dice_is_refused_with_the_cause(typed, cause):
    with pytest.raises(RuleError, match=cause):
        parse_dice(typed)


@pytest.mark.parametrize(
    ("pool", "kinds"),
    [
        pytest.param(Pool(dice=3), "ooo", id="CORE-DICE-1"),
        pytest.param(Pool(dice=0), "oo", id="CORE-DICE-2 zero"),
        pytest.param(Pool(dice=-2), "oo", id="CORE-DICE-2 below zero"),
        pytest.param(Pool(dice=6, moon=2), "oooooomm", id="BEAST-2"),
        pytest.param(Pool(dice=0, moon=1), "oom", id="BEAST-5"),
        pytest.param(Pool(dice=3, moon=2, moon_alone=True), "mm", id="BEAST-13"),
    ],
)
def test_a_pool_throws_the_dice_that_are_due(pool, kinds):
    dice = throw_pool(pool, Random(1)).dice
    assert "".join(die.kind[0] for die in dice) == kinds
    assert pool.fits(dice)
    assert not pool.fits(dice[1:])


def test_the_app_rolls_every_face_and_no_other():
    assert {die.value for die in throw_pool(Pool(dice=50), Random(1)).dice} == {1, 2, 3, 4, 5, 6}


def test_a_pool_past_the_limit_is_refused_before_it_is_rolled():
    with pytest.raises(RuleError, match="limit"):
        throw_pool(Pool(dice=10**12), Random(1))


def test_a_misfit_names_what_was_due_and_what_came():
    message = misfit(Pool(dice=2, moon=1), parse_dice("6"))
    assert message == "The pool is 2 black and 1 moon, but the throw is 1 die."


def test_a_throw_says_where_it_came_from():
    throw = Throw(dice=parse_dice("6 m5"), source=Source.CAMERA, corrected=True)
    assert str(throw) == "6 m5 (camera, corrected)"


def test_a_pool_of_moon_dice_alone_names_no_black_ones():
    """BEAST-13."""
    assert str(Pool(dice=0, moon=2, moon_alone=True)) == "2 moon dice"


@pytest.mark.parametrize(
    ("moon", "dice", "call"),
    [
        (0, "4 2", "Throw one more die."),
        (1, "4", "Throw 2 more black dice, then one more moon die."),
        (1, "4 m2 m3", ""),
        (0, "4 2 1", ""),
    ],
)
def test_missing_dice_are_called_for_unless_there_are_also_too_many(moon, dice, call):
    assert call_for_missing(Pool(dice=3, moon=moon), parse_dice(dice)) == call
