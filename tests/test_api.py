import subprocess
import sys
from random import Random

import pytest

import moondice


class Loaded(Random):
    def __init__(self, faces):
        self.faces = iter(faces)

    def randint(self, low, high):
        return next(self.faces)


def test_the_result_stays_the_ordinary_one_when_a_moon_die_is_better():
    """BEAST-3"""
    roll = moondice.roll(2, moon=2, rng=Loaded([5, 4, 6, 3]))
    assert (roll.result, roll.total, roll.rolls, roll.moon_rolls) == ("partial", 5, (5, 4), (6, 3))
    assert type(roll.result) is str
    assert roll.choices == [
        {"outcome": "partial", "value": 5, "moon_used": 0},
        {"outcome": "success", "value": 6, "moon_used": 1},
    ]


def test_two_sixes_are_a_critical_except_at_rating_zero():
    """CORE-DICE-1, CORE-DICE-2"""
    assert moondice.roll(2, rng=Loaded([6, 6])).result == "critical"
    assert moondice.roll(0, rng=Loaded([6, 6])).result == "success"
    assert moondice.roll(0, rng=Loaded([6, 2])).total == 2


def test_the_rating_is_the_number_of_dice_and_defaults_to_one():
    assert len(moondice.roll().rolls) == 1
    assert [len(moondice.roll(rating).rolls) for rating in (0, 1, 6, 3.0)] == [2, 1, 6, 3]


def test_a_pool_may_be_text_and_dice_in_brackets_are_judged():
    assert moondice.roll("3D6", rng=Loaded([1, 5, 2])).rolls == (1, 5, 2)
    given = moondice.roll("3d6 [5, 4, m6] = 15")
    assert (given.result, given.rolls, given.moon_rolls) == ("partial", (5, 4), (6,))


def test_a_seed_repeats_a_roll():
    assert moondice.roll(6, moon=9, rng=Random(7)) == moondice.roll(6, moon=9, rng=Random(7))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("rating", bad) for bad in (99, 7, -1, 2.5, float("nan"), float("inf"), "3", None, True)),
        *(("rating", bad) for bad in ("7d6", "2d20", "[7]", "[]")),
        *(("moon", bad) for bad in (-1, 1.5, 50)),
        ("rng", 42),
    ],
)
def test_a_bad_argument_is_refused_by_name(name, value):
    with pytest.raises(moondice.ValidationError, match=f"^{name} must") as refusal:
        moondice.roll(**{name: value})
    assert refusal.value.code == "VALIDATION_ERROR"


def test_rolling_and_the_command_line_load_nothing_heavy():
    heavy = {"PIL", "PySide6", "cv2", "icepool", "numpy"}
    script = "import sys, moondice, moondice.cli; moondice.roll(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "moondice.api" in loaded
    assert not heavy & set(loaded)
