"""Teach my dice."""

import json

import numpy as np
import pytest

from moondice_vision.palette import Palette, TooAlikeError, teach
from moondice_vision.reader import Reader
from tests.vision.samples import lit, sample, seen


@pytest.fixture(scope="module")
def red_moons(reader):
    red = [die for die in reader.read(sample("lamplight.jpg")).dice if die.value != 2]
    return teach(red, reader.read(sample("prowl.jpg")).dice)


@pytest.mark.parametrize(
    "lamp",
    [(1, 1, 1), (0.25, 0.25, 0.25), (0.8, 1, 1.6), (1.5, 1.5, 1.5)],
    ids=["as taught", "dimmer", "cooler", "brighter"],
)
def test_red_dice_once_taught_are_the_moon_dice(red_moons, lamp):
    scan = Reader(red_moons).read(lit(sample("lamplight.jpg"), *lamp))
    assert seen(scan) == ["2", "m1", "m4"]
    assert all(die.sure for die in scan.dice if die.moon)


def test_white_and_silver_dice_are_then_ordinary(red_moons):
    assert seen(Reader(red_moons).read(sample("silver.jpg"))) == ["1", "2", "3", "4", "5"]


def test_black_dice_can_be_the_moon_dice(reader):
    white = [die for die in reader.read(sample("prowl.jpg")).dice if die.moon]
    palette = teach(reader.read(sample("critical.jpg")).dice, white)
    assert seen(Reader(palette).read(sample("silver.jpg"))) == ["4", "5", "m1", "m2", "m3"]


def test_numeral_dice_can_be_taught_too(reader):
    dice = reader.read(sample("numerals.jpg")).dice
    palette = teach([die for die in dice if not die.moon], [die for die in dice if die.moon])
    assert seen(Reader(palette).read(sample("numerals.jpg"))) == ["1", "3", "5", "m2", "m4", "m6"]


def test_colours_taught_to_the_first_release_still_serve():
    saved = {"moon": [[38.0, 55.0, 40.0]], "ordinary": [[18.0, 0.0, 0.0], [80.0, 3.0, 25.0]]}
    scan = Reader(Palette.from_json(saved)).read(sample("lamplight.jpg"))
    assert seen(scan) == ["2", "m1", "m4"]


def test_a_die_of_a_colour_never_taught_is_unsure(red_moons):
    blue = np.ascontiguousarray(sample("lamplight.jpg")[..., ::-1])
    scan = Reader(red_moons).read(blue)
    assert [die.sure for die in scan.dice if die.value != 2] == [False, False]
    assert not scan.sure


def test_two_throws_of_black_dice_are_too_alike(reader):
    others = [die for die in reader.read(sample("prowl.jpg")).dice if not die.moon]
    with pytest.raises(TooAlikeError, match="too alike"):
        teach(reader.read(sample("critical.jpg")).dice, others)


def test_a_throw_with_no_dice_teaches_nothing(reader):
    dice = reader.read(sample("critical.jpg")).dice
    with pytest.raises(ValueError, match="No moon dice"):
        teach([], dice)
    with pytest.raises(ValueError, match="No ordinary dice"):
        teach(dice, [])


def test_a_palette_survives_the_settings_file(red_moons):
    assert Palette.from_json(json.loads(json.dumps(red_moons.to_json()))) == red_moons


@pytest.mark.parametrize(
    "moon",
    [None, [], [[1, 2]], [["red", 0, 0]], [[float("nan"), 0, 0]], 7, ["123"], [[10**999] * 3]],
)
def test_a_damaged_palette_asks_to_be_taught_again(moon):
    with pytest.raises(ValueError, match="teach the dice again"):
        Palette.from_json({"moon": moon, "ordinary": [[10, 0, 0]]})
