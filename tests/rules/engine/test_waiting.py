"""Rolls and offers wait while the table turns to someone else."""

import pytest

from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.table.edits import delete
from moondice.rules.core.table.scenes import end_scene
from moondice.rules.core.table.switches import switch_variant
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.roll_kind import kind_of_roll, next_steps
from moondice.rules.engine.rolling import clear_result, close_roll, set_roll
from moondice.rules.engine.waiting import all_waiting, call_off, take_in_hand
from moondice.rules.errors import RuleError
from tests.werewolves import Moonlit

VAULT = "clock-1"


@pytest.fixture
def table():
    """Wren has Prowl 2 and a moon die. Brack and Ivy have Prowl 1."""
    table = Moonlit("beast")
    table.wren = table.wolf()
    table.brack = table.add("Brack", actions={"prowl": 1})
    table.ivy = table.add("Ivy", actions={"prowl": 1})
    table.do(add_clock, "Vault", 8)
    return table


def waiting(table):
    return all_waiting(table, table.campaign.roll or table.campaign.last)


def titles(table):
    return [one.title for one in waiting(table)]


def labels(table):
    return [offer.label for one in waiting(table) for offer in one.offers]


def prowl(table, who, dice="", **settings):
    table.open("action", who=who, trait="prowl", **settings)
    if dice:
        table.throw(dice)


def lead(table, who):
    table.do(ask, "lead a group", who=who)
    table.answer("lead a group", "Roll", **{f"with {table.wren}": False})


def test_a_throw_waits_with_its_dice_and_the_next_dice_go_to_the_roll_in_hand(table):
    prowl(table, table.wren, "5 4 m6")
    prowl(table, table.brack, "6")
    assert (table.campaign.last.who, titles(table)) == (table.brack, ["Wren prowls: 5 4 m6"])
    table.take(waiting(table)[0].offers, "Choose")
    table.choose(1)
    assert (table.campaign.last.result.headline, table.beast(table.wren)) == ("Success", (1, 4, 2))
    assert waiting(table) == []


def test_only_a_click_that_is_corrected_at_once_is_dropped(table):
    table.open("fortune")
    table.open("action", who=table.brack, trait="hunt")
    prowl(table, table.brack)
    assert titles(table) == []
    prowl(table, table.ivy)
    table.do(set_roll, "position", "desperate")
    table.open("action", who=table.ivy, trait="hunt")
    assert titles(table) == ["Brack prowls", "Ivy prowls"]


def test_asking_again_for_a_roll_that_waits_takes_it_in_hand(table):
    prowl(table, table.wren, "5 4 m6")
    prowl(table, table.brack)
    prowl(table, table.wren)
    assert (str(table.campaign.roll.throw), titles(table)) == ("5 4 m6 (typed)", ["Brack prowls"])
    prowl(table, table.brack)
    assert titles(table) == ["Wren prowls: 5 4 m6"]


def test_each_roll_that_was_paid_for_waits(table):
    """CORE-FLASH-1."""
    for _ in range(2):
        table.do(ask, "flashback", who=table.brack)
        table.answer("flashback", "It needs a roll")
    table.do(close_roll)
    assert [one.who for one in table.campaign.waiting_rolls] == [table.brack] * 2


def test_a_roll_that_has_gone_cannot_be_taken_in_hand(table):
    prowl(table, table.brack)
    serial = table.campaign.roll.serial
    table.throw("6")
    prowl(table, table.ivy)
    with pytest.raises(RuleError, match="already been made"):
        table.do(take_in_hand, serial)


def test_a_waiting_roll_follows_the_sheets_and_the_rules(table):
    prowl(table, table.wren, "5 4 m6")
    prowl(table, table.brack)
    prowl(table, table.ivy)
    table.do(delete, table.brack)
    table.do(switch_variant, "beast", False)
    (left,) = table.campaign.waiting_rolls
    assert left.who == table.wren
    assert not (left.throw and any(die.is_moon for die in left.throw.dice))


def test_ticks_wait_through_the_harm_and_the_resistance_and_are_marked_once(table):
    """CORE-ACT-3, CORE-RES-1."""
    prowl(table, table.brack, "4", clock=VAULT)
    last = table.campaign.last
    table.take(next_steps(table, last, last.result.choice), "Harm")
    table.answer("name consequence", "Name it", name="Cut")
    table.answer("consequence", "Resist")
    assert labels(table) == ["Tick Vault by 2"]
    table.throw("6")
    prowl(table, table.brack, "6")
    table.do(end_scene)
    (tick,) = waiting(table)[0].offers
    table.do(tick.move)
    assert (table.campaign.clocks[VAULT].filled, table.campaign.rolls) == (2, {})
    with pytest.raises(RuleError, match="already been taken"):
        table.do(tick.move)


def test_each_result_keeps_its_own_ticks_until_they_are_put_away(table):
    prowl(table, table.brack, "6", clock=VAULT, effect="great")
    prowl(table, table.ivy, "6", clock=VAULT, effect="limited")
    table.do(clear_result)
    assert labels(table) == ["Tick Vault by 1", "Tick Vault by 3"]
    table.do(waiting(table)[0].put_away.move)
    assert labels(table) == ["Tick Vault by 3"]


def test_consequences_wait_for_the_gm_until_the_story_moves_on(table):
    prowl(table, table.brack, "2")
    prowl(table, table.ivy, "4")
    table.open("fortune")
    table.throw("1")
    assert titles(table) == ["Ivy prowls: Partial", "Brack prowls: Failure"]
    prowl(table, table.brack, "6")
    assert titles(table) == ["Ivy prowls: Partial"]
    table.do(end_scene)
    assert table.campaign.rolls == {}


@pytest.mark.parametrize(
    ("dice", "outcome", "shown", "ringed"),
    [(("6", "2"), "success", "6", ()), (("2", "5"), "partial", "5", (0,))],
)
def test_a_groups_result_shows_its_winning_die(table, dice, outcome, shown, ringed):
    """CORE-TEAM-2."""
    lead(table, table.brack)
    for one in dice:
        table.throw(one)
    last = table.campaign.last
    verdict = kind_of_roll(table, last).verdict(table, last, last.result.choice)
    assert (verdict.outcome, *map(str, verdict.dice), verdict.kept) == (outcome, shown, ringed)


def test_a_group_that_is_closed_waits_and_one_that_is_called_off_is_paid_for(table):
    """CORE-TEAM-2."""
    lead(table, table.brack)
    table.throw("1")
    table.do(close_roll)
    assert titles(table) == ["Ivy prowls (2 of 2)"]
    table.do(call_off, table.campaign.waiting_rolls[0].serial)
    assert table.receipt.title == "Called off: Ivy prowls (2 of 2)"
    assert table.character(table.brack).stress == 1
