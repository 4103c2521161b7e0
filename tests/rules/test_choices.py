import pytest

from moondice.rules.choices import Outcome, judge, legal_choices, put_forward
from moondice.rules.dice import parse_dice


def told(choices):
    return ", ".join(f"{c.outcome} {c.value} using {c.moon_used}" for c in choices)


@pytest.mark.parametrize(
    ("dice", "result"),
    [
        ("1", "failure 1"),
        ("3 2 1", "failure 3"),
        ("1 4", "partial 4"),
        ("5 5 5", "partial 5"),
        ("2 6 5", "success 6"),
        ("6 1 6", "critical 6"),
        ("6 6 6 6 6 6 6 6", "critical 6"),
    ],
)
def test_the_highest_die_is_kept_and_two_sixes_are_a_critical(dice, result):
    """CORE-DICE-1"""
    assert told(judge(parse_dice(dice))) == f"{result} using 0"


@pytest.mark.parametrize(
    ("dice", "result"), [("6 2", "failure 2"), ("4 6", "partial 4"), ("6 6", "success 6")]
)
def test_zero_dice_keep_the_lower_and_are_never_critical(dice, result):
    """CORE-DICE-2"""
    assert told(judge(parse_dice(dice), zero=True)) == f"{result} using 0"


@pytest.mark.parametrize(
    ("dice", "choices"),
    [
        ("4 2 m6", "partial 4 using 0, success 6 using 1"),
        ("6 2 m6", "success 6 using 0, critical 6 using 1"),
        ("6 6 m6", "critical 6 using 0"),
        ("6 m6 m6", "success 6 using 0, critical 6 using 1"),
        ("4 m5", "partial 4 using 0"),
        ("1 m4 m5 m6", "failure 1 using 0, partial 5 using 1, success 6 using 1"),
        ("3 m6 m6", "failure 3 using 0, success 6 using 1, critical 6 using 2"),
    ],
)
def test_each_better_outcome_is_offered_for_the_fewest_moon_dice(dice, choices):
    """BEAST-3"""
    assert told(judge(parse_dice(dice))) == choices


@pytest.mark.parametrize(
    ("dice", "choices"),
    [
        ("6 6 m6", "success 6 using 0"),
        ("5 2 m6 m6", "failure 2 using 0, success 6 using 1, critical 6 using 2"),
    ],
)
def test_on_zero_dice_only_two_moon_sixes_are_a_critical(dice, choices):
    """BEAST-5"""
    assert told(judge(parse_dice(dice), zero=True)) == choices


def test_a_moon_die_that_does_no_better_stays_legal():
    """BEAST-3"""
    assert told(legal_choices(parse_dice("6 2 m6 m1"), zero=False)) == (
        "success 6 using 0, success 6 using 1, failure 1 using 1, critical 6 using 1"
    )


def test_what_is_better_depends_on_the_kind_of_roll():
    """BEAST-3: on a resistance roll a 5 costs less than a 4, though both are partial."""
    choices = legal_choices(parse_dice("4 m5"), zero=False)
    offered = put_forward(choices, merit=lambda choice: (choice.value,))
    assert told(offered) == "partial 4 using 0, partial 5 using 1"


def test_moon_dice_alone_always_use_one():
    """BEAST-13"""
    assert told(judge(parse_dice("m2 m5"))) == "partial 5 using 1"


def test_a_choice_points_at_the_dice_that_give_it():
    assert [choice.kept for choice in judge(parse_dice("2 6 m1 m6"))] == [(1,), (1, 3)]


def test_a_table_of_four_runs_from_failure_to_critical():
    assert Outcome.FAILURE.pick(*"abcd") == "a"
    assert Outcome.CRITICAL.pick(*"abcd") == "d"
