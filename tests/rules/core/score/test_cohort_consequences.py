import pytest

from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.crew.cohorts import add_cohort
from moondice.rules.core.rolls.action import position_of
from moondice.rules.core.score.consequences import threaten
from moondice.rules.engine.prompts import ask
from tests.evening import Evening

FLINT = "cohort-1"


def table(*variants):
    game = Evening(*variants)
    game.wren = game.add("Wren", actions={"prowl": 1})
    game.do(add_cohort, "Flint", kind="expert")
    return game


@pytest.fixture
def game():
    return table()


def harm(game):
    return game.campaign.cohorts[FLINT].harm


def test_a_cohorts_roll_has_consequences_like_anyones(game):
    """CORE-ACT-2, CORE-ACT-8, CORE-COH-3."""
    game.do(add_clock, "The alarm")
    game.roll("cohort action", "4", who=FLINT)
    game.next("Harm")
    game.answer("name consequence", "They accept", name="Shot")
    assert game.said[-1] == "Flint: unharmed → impaired"
    game.next("Complication")
    game.answer("name consequence", "They accept", clock="clock-1")
    game.next("Worse position")
    game.answer("consequence", "Accept")
    game.open("cohort action", who=FLINT)
    assert game.campaign.clocks["clock-1"].filled == 2
    assert position_of(game.campaign.roll) == "desperate"


@pytest.mark.parametrize(("before", "level", "after"), [(0, 1, 1), (1, 3, 3), (2, 1, 3), (4, 1, 4)])
def test_harm_takes_a_cohort_to_its_level_or_one_step_further(game, before, level, after):
    """CORE-COH-3."""
    game.set(FLINT, harm=before)
    game.do(threaten, FLINT, "harm", level)
    game.answer("consequence", "Accept")
    assert harm(game) == after


@pytest.mark.parametrize("variants", [(), ("greasing-palms", "persistent-armor")])
def test_a_cohort_cannot_resist_but_can_be_protected(variants):
    """CORE-TEAM-3."""
    game = table(*variants)
    game.do(threaten, FLINT, "harm", 2)
    assert game.labels("consequence") == ["Accept", "Wren protects"]
    game.answer("consequence", "Wren protects")
    assert "Resist" in game.labels("consequence")
    game.answer("consequence", "Accept")
    assert (harm(game), game.harm(game.wren)) == (0, [2])


def test_a_leaders_cohort_has_one_armor_against_harm(game):
    """PB-CUT, CORE-ARM-1."""
    game.give("Leader", game.wren)
    game.do(threaten, FLINT, "heat", 1)
    assert "Armor" not in game.labels("consequence")
    game.answer("consequence", "Accept")
    game.do(threaten, FLINT, "harm", 2)
    game.answer("consequence", "Armor")
    assert "Armor" not in game.labels("consequence")
    game.answer("consequence", "Accept")
    assert harm(game) == 1


def test_a_cohort_tries_a_controlled_failure_again(game):
    """CORE-ACT-2, CORE-COH-1."""
    game.roll("cohort action", "1 1", who=FLINT, position="controlled", unsuited=True)
    game.next("Try again")
    assert (position_of(game.campaign.roll), game.pool.dice) == ("risky", 0)


def test_a_cohort_in_a_group_can_share_its_consequence(game):
    """CORE-TEAM-2."""
    game.do(add_cohort, "Elsewhere")
    game.do(ask, "lead a group", who=game.wren)
    game.answer("lead a group", "Roll", **{f"with {FLINT}": True})
    game.throw("4")
    game.throw("4")
    game.next("Harm")
    exposed = [one.label for one in game.card("name consequence").controls if one.row == "On"]
    assert exposed == ["Wren", "Flint"]
    game.answer("name consequence", "They accept", **{f"on {FLINT}": True})
    assert (harm(game), game.harm(game.wren)) == (2, [2])


def test_a_cohort_in_a_group_can_be_outside_its_type(game):
    """CORE-TEAM-2, CORE-COH-1."""
    game.do(ask, "lead a group", who=game.wren)
    game.answer("lead a group", "Roll", **{f"with {FLINT}": True})
    game.throw("4")
    game.switch("Outside its type")
    game.throw("6 5")
    assert game.result.headline == "Group: partial"
