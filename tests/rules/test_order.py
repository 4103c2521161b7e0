"""Results that wait side by side come to the same, whichever is settled first."""

from itertools import permutations

import pytest

from moondice.rules.core.character.coin import deposit, spendable
from moondice.rules.core.crew.cohorts import add_cohort
from moondice.rules.core.downtime.activities import ActivitySettings
from moondice.rules.engine.prompts import answer, waiting
from moondice.rules.engine.rolling import cancel_roll
from moondice.rules.errors import RuleError
from tests.rules.test_owed import Careless

SWAY = {"sway": 1, "hunt": 1, "prowl": 1}


@pytest.fixture
def table():
    return Careless(0)


@pytest.mark.parametrize(
    ("levels", "harm"), [((1, 2), 3), ((1, 3), 4), ((1, 1, 2), 4), ((1, 1), 2)]
)
def test_harms_on_one_cohort(levels, harm):
    """CORE-COH-3: the worst sets the level, and each of the others adds a step."""
    for order in permutations(range(len(levels))):
        table = Careless(0)
        table.do(add_cohort, "Flint")
        for level in levels:
            table.threaten("cohort-1", level)
        prompts = table.prompts("consequence")
        for place in order:
            table.do(answer, prompts[place].id, 0)
        assert table.campaign.cohorts["cohort-1"].harm == harm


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


def a_third_activity_is_thrown(table, own, crew):
    who = table.wolf(coin=own, actions=SWAY)
    table.set("crew", coin=crew, rep=0)
    table.enter("downtime")
    for dice in ("1 m1", "1 m1", "2 m6"):
        table.roll("reduce heat", dice, who=who, trait="sway")
    return who


def test_the_coin_that_pays_for_a_thrown_roll_cannot_be_spent_meanwhile(table):
    """CORE-DT-1."""
    who = a_third_activity_is_thrown(table, own=1, crew=0)
    with pytest.raises(RuleError, match="1 more is set aside for a roll"):
        table.do(deposit, who, 1)
    table.choose(0)
    assert (table.purse(who), spendable(table, who)) == ((0, 0), 0)


def test_another_roll_cannot_be_lifted_with_that_coin_unless_the_first_is_called_off(table):
    """CORE-DT-1, CORE-DT-2."""
    brack = table.add("Brack", actions=SWAY)
    a_third_activity_is_thrown(table, own=0, crew=2)
    table.open("reduce heat", who=brack, trait="sway", coin=2)
    assert ActivitySettings.of(table.campaign.roll).coin == 1
    table.throw("1")
    table.turn_to("reduce heat")
    assert ActivitySettings.of(table.campaign.roll).pay == "crew coin"
    table.do(cancel_roll)
    assert spendable(table, "crew") == 1


def test_a_thrown_roll_keeps_the_last_free_activity_and_its_lift(table):
    """CORE-DT-1, CORE-DT-2."""
    who = table.wolf(coin=2, actions=SWAY)
    table.set("crew", coin=0, rep=0)
    table.enter("downtime")
    table.roll("reduce heat", "1 m1", who=who, trait="sway")
    table.roll("reduce heat", "2 m6", who=who, trait="sway", coin=1)
    table.open("project", who=who, name="Tonic", trait="sway", coin=2)
    later = ActivitySettings.of(table.campaign.roll)
    assert (later.pay, later.coin) == ("coin", 0)
    table.throw("1 m1")
    table.turn_to("reduce heat")
    table.choose(0)
    assert (table.result.headline, table.character(who).coin) == ("Partial", 0)
