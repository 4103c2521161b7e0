from dataclasses import replace
from importlib.resources import files

import pytest

from moondice.devices.photos import photo

PHOTOS = files("moondice_resources") / "photos"
PROWL = PHOTOS / "prowl.jpg"  # 5 4 m6 m3


def choices(ran):
    return [(c["outcome"], c["value"], c["moon_used"]) for c in ran.json["choices"]]


def test_typed_dice_are_judged_with_their_moon_choice(moondice):
    """BEAST-3"""
    ran = moondice("roll", "--dice", "4 2 m6", "--json")
    assert ran.json["dice"] == [
        {"value": 4, "kind": "ordinary"},
        {"value": 2, "kind": "ordinary"},
        {"value": 6, "kind": "moon"},
    ]
    assert choices(ran) == [("partial", 4, 0), ("success", 6, 1)]
    assert ran.err == ""


def test_the_plain_answer_is_one_line(moondice):
    ran = moondice("roll", 2, "--moon", 1, "--dice", "42m6")
    assert ran.out == "4 2 m6: partial (4), or success (6) using 1 moon die\n"


@pytest.mark.parametrize("pool", ["0", "-1", "0d"])
def test_a_pool_of_zero_or_less_keeps_the_lower(moondice, pool):
    """CORE-DICE-2"""
    assert choices(moondice("roll", pool, "--dice", "6 2", "--json")) == [("failure", 2, 0)]


@pytest.mark.parametrize(
    ("words", "kinds"),
    [("", "o"), ("0", "oo"), ("--moon 2", "omm"), ("9 --moon 1", "ooooooooom")],
)
def test_with_no_dice_given_the_pool_is_rolled(moondice, words, kinds):
    dice = moondice("roll", *words.split(), "--json").json["dice"]
    assert "".join(die["kind"][0] for die in dice) == kinds


def test_only_moon_dice_are_judged_alone_with_a_hint(moondice):
    """BEAST-13"""
    ran = moondice("roll", "--dice", "m5 m2", "--json")
    assert choices(ran) == [("partial", 5, 1)]
    assert "moon dice alone" in ran.err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--dice 7", "cannot show 7"),
        ("--dice=", "No dice"),
        ("3 --dice 64", "The pool is 3 dice, but the throw is 2 dice. Change POOL"),
        ("0 --dice 6", "throws two dice"),
        ("2 --moon 1 --dice 64", "Mark each moon die"),
        ("2 --dice m5m5", "the throw is 2 moon dice"),
        ("--moon 0 --dice m5", "--moon is 0"),
        ("51", "limit for one throw is 50"),
        ("49 --moon 2", "limit for one throw is 50"),
        ("2.5", "whole number"),
        ("2 --moon -1", "0 or more"),
        ("--dice 6 --photo a.jpg", "not allowed with"),
        ("--loaded", "--loaded"),
    ],
)
def test_bad_input_gets_one_line_with_the_cause(moondice, words, cause):
    assert cause in moondice("roll", *words.split()).refusal


def test_white_dice_in_a_photo_are_moon_dice(moondice):
    ran = moondice("roll", 2, "--photo", PROWL, "--json")
    assert choices(ran) == [("partial", 5, 0), ("success", 6, 1)]


def test_with_no_moon_dice_due_white_dice_are_just_dice(moondice):
    ran = moondice("roll", 4, "--moon", 0, "--photo", PROWL, "--json")
    assert choices(ran) == [("success", 6, 0)]
    assert {die["kind"] for die in ran.json["dice"]} == {"ordinary"}


def test_an_unsure_photo_is_judged_with_a_warning(moondice, monkeypatch):
    # Which pictures leave the reader unsure changes with every training.
    read = photo.read_photo(PROWL)
    unsure = replace(read, reading=replace(read.reading, sure=False))
    monkeypatch.setattr("moondice.devices.photos.photo.read_photo", lambda path, logo: unsure)
    ran = moondice("roll", "--photo", PROWL, "--json")
    assert ran.json["choices"] and not ran.json["sure"]
    assert "unsure" in ran.err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ((4, "--photo", PROWL), "add --moon 0"),
        (("--moon", 1, "--photo", PROWL), "the throw is 2 black and 2 moon"),
        (("--photo", PHOTOS / "empty.jpg"), "No dice were found"),
        (("--photo", PHOTOS / "labels.json"), "labels.json"),
        (("--photo", PHOTOS / "absent.jpg"), "absent.jpg"),
    ],
)
def test_a_photo_that_will_not_do_is_refused(moondice, words, cause):
    assert cause in moondice("roll", *words).refusal
