"""A trauma or a transformation is told before the choice. A stress track has 9 boxes."""

import pytest

from moondice.rules.core.table.edits import edit
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.rolling import set_roll
from moondice.rules.engine.warnings import choice_warnings, option_warnings, roll_warnings
from moondice.rules.variants.beast.curse import set_secret
from tests.werewolves import Moonlit


@pytest.fixture
def table():
    return Moonlit("beast")


def words(lines):
    return [line.text for line in lines]


def of_the_roll(table):
    return words(roll_warnings(table, table.campaign.roll))


def of_the_prompt(table, kind, who, **answers):
    table.do(ask, kind, who=who)
    return words(option_warnings(table, table.prompts(kind)[-1].id, answers))


def test_a_push_that_marks_the_last_box_is_told_before_and_after_it_is_chosen(table):
    """CORE-ACT-4, CORE-STR-1."""
    who = table.add(stress=6)
    table.open("action", who=who, trait="prowl")
    assert of_the_roll(table) == []
    table.do(set_roll, "push", True)
    assert of_the_roll(table) == ["Push for effect: trauma for Wren"]
    table.do(edit, who, stress=7)
    assert of_the_roll(table) == ["Trauma for Wren"]
    table.do(set_roll, "push", False)
    assert of_the_roll(table) == ["Push or Push for effect: trauma for Wren"]


def test_an_assist_is_told_for_the_helper_and_so_is_a_last_trauma(table):
    """CORE-TEAM-1, CORE-STR-2."""
    who = table.add()
    table.add("Ivy", stress=7)
    table.add("Brack", stress=8, traumas=("Cold", "Soft", "Haunted"))
    table.open("action", who=who, trait="prowl")
    assert of_the_roll(table) == ["Assisting: a last trauma for Brack"]


@pytest.mark.parametrize(("stress", "told"), [(3, []), (4, ["Resist: risk of trauma for Wren"])])
def test_resisting_is_a_risk_once_five_stress_would_fill_the_track(table, stress, told):
    """CORE-RES-2."""
    table.do(ask, "consequence", who=table.add(stress=stress), sort="harm", level=1)
    assert words(option_warnings(table, table.prompts("consequence")[0].id)) == told


@pytest.mark.parametrize(("stress", "told"), [(1, []), (2, ["Trauma for Wren"])])
def test_a_flashback_is_told_by_its_price(table, stress, told):
    """CORE-FLASH-1."""
    assert of_the_prompt(table, "flashback", table.add(stress=7), stress=stress) == told


@pytest.mark.parametrize(("stress", "told"), [(5, []), (6, ["Risk of trauma for Wren"])])
def test_leading_three_who_may_all_fail_is_told_before_anyone_throws(table, stress, told):
    """CORE-TEAM-2."""
    leader = table.add(stress=stress)
    table.add("Ivy")
    table.add("Brack")
    assert of_the_prompt(table, "lead a group", leader) == told


def test_only_the_choice_that_fills_the_beasts_clock_is_told(table):
    """BEAST-4, BEAST-6."""
    who = table.wolf(filled=2, pool=2)
    table.open("action", who=who, trait="prowl")
    table.throw("2 1 m6 m6")
    told = {one.moon_used: words(choice_warnings(table, one)) for one in table.choices}
    assert told == {0: [], 1: [], 2: ["Transformation for Wren"]}
    assert not choice_warnings(table, table.choices[-1])[0].secret
    table.do(set_secret, who, True)
    assert choice_warnings(table, table.choices[-1])[0].secret


@pytest.mark.parametrize(
    ("filled", "told"),
    [(3, []), (4, ["Risk of transformation for Wren"]), (7, ["Transformation for Wren"])],
)
def test_wedges_still_to_be_rolled_are_counted(table, filled, told):
    """BEAST-15: the two moon dice that she will have mark from 1 to 4 of the 8 wedges."""
    table.open("action", who=table.wolf("unpredictable", filled=filled), trait="prowl")
    table.throw("2 1 m6")
    assert words(choice_warnings(table, table.choices[-1])) == told
