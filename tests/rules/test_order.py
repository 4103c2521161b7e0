"""Results that wait side by side come to the same, whichever is settled first."""

import pytest

from moondice.rules.engine.prompts import waiting
from tests.rules.test_owed import Careless


@pytest.fixture
def table():
    return Careless(0)


@pytest.mark.parametrize("level", [2, 4])
@pytest.mark.parametrize("accepted_first", [True, False])
def test_a_transformation_heals_the_harm_that_came_before_it(table, accepted_first, level):
    """BEAST-16."""
    who, other = table.wolf("healing", healing=2), table.add("Brack")
    table.threaten(who, level)
    table.threaten(other, 1)
    table.threaten(who, 2, "heat")
    if accepted_first:
        table.answer("consequence", "Accept")
    table.transform(who)
    while table.prompts("consequence"):
        table.answer("consequence", "Accept")
    assert (table.harm(who), table.character(who).healing) == ([], 0)
    assert (table.harm(other), table.crew.heat) == ([1], 2)
    assert [one.kind for one in waiting(table)] == ["transformed"]


def test_a_resistance_that_was_thrown_still_costs_after_the_healing(table):
    """BEAST-16, CORE-RES-2."""
    who = table.wolf("healing")
    table.threaten(who, 2)
    table.answer("consequence", "Resist")
    table.throw("2 m6")
    table.transform(who)
    table.choose(0)
    assert (table.harm(who), table.stress(who)) == ([], 4)
