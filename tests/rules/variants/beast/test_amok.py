import pytest

from moondice.rules.core.clocks.progress import add_clock, live_clocks, tick_clock
from moondice.rules.core.crew.factions import at_war
from moondice.rules.core.crew.npcs import tie_to
from moondice.rules.core.downtime.activities import activities, activities_left
from moondice.rules.core.table.edits import delete, edit
from moondice.rules.engine.prompts import show_prompt
from moondice.rules.engine.rolling import set_roll
from moondice.rules.variants.beast.amok import add_record, strike_record
from moondice.rules.variants.beast.curse import cure
from moondice.rules.variants.beast.state import the_beast


def clocks(table):
    return [(one.name, one.filled, one.size) for one in live_clocks(table)]


def test_it_costs_an_activity_keeps_the_best_and_resets(table):
    """BEAST-8"""
    who = table.wolf(filled=3, pool=3)
    table.run_amok(who, "m1 m5 m2")
    assert table.campaign.last.result.headline == "Fear"
    assert table.beast(who) == (0, 4, 1)
    assert activities_left(table, table.character(who)) == 1


def test_anyone_may_pay_for_a_low_roll(table):
    """BEAST-9"""
    who, brack = table.wolf(), table.add("Brack", coin=2)
    table.run_amok(who, "m3")
    table.answer("beast damages", "Brack pays")
    assert (table.character(brack).coin, clocks(table)) == (1, [])


def test_with_no_coin_anywhere_the_fear_starts(table):
    """BEAST-9"""
    table.run_amok(table.wolf(), "m3")
    assert clocks(table) == [("Fear of the Beast Passes", 0, 4)]


def test_coin_spent_since_the_roll_leaves_the_fear(table):
    """BEAST-9"""
    who = table.wolf(coin=1)
    table.run_amok(who, "m3")
    table.do(edit, who, coin=0)
    table.answer("beast damages", "Nobody can")
    assert clocks(table) == [("Fear of the Beast Passes", 0, 4)]


def test_one_fear_clock_grows_and_ends_when_full(table):
    """BEAST-10"""
    wren, brack = table.wolf(), table.wolf(name="Brack")
    table.run_amok(wren, "m4")
    table.do(tick_clock, "clock-1", 1)
    table.run_amok(brack, "m5")
    assert clocks(table) == [("Fear of the Beast Passes", 1, 8)]
    table.do(tick_clock, "clock-1", 7)
    assert clocks(table) == []
    table.run_amok(brack, "m5")
    assert clocks(table) == [("Fear of the Beast Passes", 0, 4)]


def test_hunters_close_in_on_the_whole_crew(table):
    """BEAST-11"""
    seen = []
    for who in [table.wolf(), table.wolf(name="Brack")] * 2:
        table.run_amok(who, "m6")
        (hunters,) = table.campaign.factions.values()
        seen.append((hunters.tier, hunters.status))
    assert seen == [(2, -1), (2, -2), (3, -2), (3, -3)]
    assert at_war(table)
    table.do(delete, hunters.id)
    table.run_amok(who, "m6")
    assert [(one.tier, one.status) for one in table.campaign.factions.values()] == [(2, -1)]


@pytest.mark.parametrize("pick", ["An ally", "An enemy", "Their worst", "Their closest"])
def test_a_critical_is_recorded_on_the_sheet(table, pick):
    """BEAST-12"""
    who = table.wolf(pool=2)
    table.run_amok(who, "m6 m6")
    table.answer("beast gets out", pick, name="Marlane")
    (note,) = the_beast(table, who).record
    assert note.startswith(pick) and note.endswith(": Marlane")
    assert not table.campaign.factions


def test_a_cure_closes_the_roll(table):
    who = table.wolf()
    table.take(activities(table, table.character(who)), "Run Amok")
    table.do(cure, who)
    assert table.campaign.roll is None


def test_the_werewolf_is_asked_to_pay_first(table):
    """BEAST-9"""
    table.add("Brack", coin=1)
    table.do(edit, "crew", name="The crew", coin=1)
    table.run_amok(table.wolf(coin=1), "m2")
    options = show_prompt(table, table.prompts("beast damages")[0].id).options
    assert [one.label.split(" pays")[0] for one in options] == ["Wren", "Brack", "The crew"]


def test_no_other_clock_is_taken_for_the_fear(table):
    """BEAST-10"""
    table.do(add_clock, "Alarm", 6)
    table.run_amok(table.wolf(), "m4")
    assert clocks(table) == [("Alarm", 0, 6), ("Fear of the Beast Passes", 0, 4)]


def test_someone_known_can_be_put_on_record_and_struck_out(table):
    """BEAST-12"""
    who = table.wolf(pool=2)
    table.do(tie_to, who, "Marlane", "friend")
    table.run_amok(who, "m6 m6")
    table.answer("beast gets out", "An ally", npc="npc-1")
    for note in ("A rumour", "Bazso knows"):
        table.do(add_record, who, note)
    table.do(strike_record, who, 1)
    assert the_beast(table, who).record == ("An ally has caught it: Marlane", "Bazso knows")


def test_the_gms_extra_dice_are_moon_dice(table):
    """BEAST-8"""
    table.take(activities(table, table.character(table.wolf(pool=2))), "Run Amok")
    table.do(set_roll, "extra", 1)
    assert (table.pool.ordinary, table.pool.moon) == (0, 3)


def test_only_a_werewolf_can_run_amok(table):
    """BEAST-8"""
    assert not [one for one in activities(table, table.character(table.add())) if one.silver]
