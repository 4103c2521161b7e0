from math import comb
from random import Random

import pytest

from moondice.rules.fairness import chance_of_straying, judge_fairness, usual_range


def thrown(rng, dice, weights=(1,) * 6):
    faces = rng.choices(range(6), weights, k=dice)
    return [faces.count(face) for face in range(6)]


@pytest.mark.parametrize(("spread", "chance"), [(4.351, 0.5), (11.070, 0.05), (15.086, 0.01)])
def test_the_chance_matches_the_chi_squared_table(spread, chance):
    step = (spread * 100 / 2) ** 0.5
    faces = [100 + step, 100 - step, 100, 100, 100, 100]
    assert chance_of_straying(faces) == pytest.approx(chance, rel=1e-3)


@pytest.mark.parametrize(
    ("faces", "finding"),
    [
        ([0] * 6, "too few"),
        ([0] * 5 + [59], "too few"),
        ([10] * 6, "fair"),
        ([5] * 5 + [35], "uneven"),
    ],
)
def test_the_verdict(faces, finding):
    assert judge_fairness(faces).finding == finding


def test_fair_dice_are_seldom_accused_and_loaded_ones_are_caught():
    rng = Random(6)
    accused = sum(judge_fairness(thrown(rng, 60)).finding == "uneven" for _ in range(3000))
    assert 10 < accused < 50
    assert judge_fairness(thrown(rng, 600, (1, 1, 2, 1, 1, 1))).reason.startswith("3 came up")


def test_the_usual_range_holds_a_face_about_19_times_in_20():
    low, high = usual_range(600)
    ways = sum(comb(600, seen) * 5 ** (600 - seen) for seen in range(601) if low <= seen <= high)
    assert ways / 6**600 == pytest.approx(0.95, abs=0.01)
