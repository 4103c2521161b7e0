"""A group throws in any order, and a werewolf chooses last (CORE-TEAM-2, BEAST-3)."""

import pytest

from moondice.rules.core.table.edits import delete
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.rolling import cancel_roll, set_roll
from tests.werewolves import Moonlit


def group(secret=False, wolves=1):
    table = Moonlit("beast")
    table.wren = table.wolf(secret=secret)
    table.brack = (
        table.wolf(name="Brack") if wolves > 1 else table.add("Brack", actions={"prowl": 1})
    )
    table.ash = table.add("Ash", actions={"prowl": 1})
    table.ivy = table.add("Ivy")
    table.do(ask, "lead a group", who=table.wren)
    table.answer("lead a group", "Roll", **{f"with {table.ivy}": False})
    return table


def settled(table):
    assert not table.campaign.open_rolls
    return table.campaign.last.result.headline, table.character(table.wren).stress


def test_members_throw_in_any_order_and_only_once():
    table = group()
    table.do(set_roll, "who", table.ash)
    table.throw("5")
    table.do(set_roll, "who", table.brack)
    assert table.campaign.last.result.title == "Ash prowls (1 of 3)"
    table.throw("2")
    table.do(set_roll, "who", table.ash)
    assert table.campaign.roll.who == table.wren
    table.throw("1 1 m1")
    assert settled(table) == ("Group: partial", 2)


@pytest.mark.parametrize(
    ("moon", "result"), [(0, ("Group: partial", 2)), (1, ("Group: success", 1))]
)
def test_a_werewolf_who_throws_first_chooses_when_the_rest_have_thrown(moon, result):
    table = group()
    table.do(set_roll, "assist", table.ivy)
    table.throw("1 1 1 m6")
    table.do(set_roll, "assist", table.ivy)
    assert (table.campaign.roll.who, table.pool.dice) == (table.brack, 1)  # the one assist is spent
    table.throw("2")
    table.throw("5")
    assert (table.campaign.roll.who, table.pool.dice) == (table.wren, 3)
    table.choose(moon)
    assert (settled(table), table.character(table.ivy).stress) == (result, 1)


def test_two_werewolves_both_wait():
    table = group(wolves=2)
    for dice in ("1 1 m6", "2 2 m5", "1"):
        table.throw(dice)
    assert table.campaign.roll.who == table.wren
    table.choose(0)
    table.choose(1)
    assert settled(table) == ("Group: partial", 2)


def test_a_secret_beast_chooses_at_once():
    table = group(secret=True)
    table.throw("1 1 m6")
    assert (table.campaign.roll.who, len(table.choices)) == (table.wren, 2)


@pytest.mark.parametrize("mishap", ["called off", "deleted", "her choice is called off"])
def test_the_leader_pays_once_whatever_becomes_of_the_other_rolls(mishap):
    table = group()
    table.throw("1 1 m6")
    table.throw("2")
    if mishap == "deleted":
        table.do(delete, table.ash)
    elif mishap == "called off":
        table.do(cancel_roll)
        table.turn_to("group action")
    else:
        table.turn_to("group action")
        table.do(cancel_roll)
        table.turn_to("group action")
    table.throw("1") if mishap.startswith("her") else table.choose(0)
    assert settled(table) == ("Group: failure", 2)
