"""What players are asked on their screen, and what it is said to cost."""

import pytest

from moondice.rules.core.character.coin import gain_coin
from moondice.rules.core.character.load import choose_load
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.character.xp import mark_xp
from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.score.consequences import threaten
from moondice.rules.core.table.handouts import add_letter, show_handout, take_down_handout
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.engine.rolling import set_roll
from moondice.rules.model.character import Item
from moondice.rules.variants.beast.curse import make_werewolf
from moondice.rules.views import options
from moondice.rules.views.table import players_view
from tests.equipped import Equipped
from tests.werewolves import WREN, Moonlit

GEAR = (
    Item(name="Armor", load=2, armor="armor"),
    Item(name="Rope", carried=True),
    Item(name="Anvil", load=3),
)


@pytest.fixture
def table():
    table = Moonlit("beast")
    table.wren = table.add(
        "Wren", actions=WREN, stress=7, load="light", items=GEAR, traumas=("Cold",)
    )
    table.brack = table.add("Brack")
    return table


def said(seen):
    return {one.label: " · ".join(cost.text for cost in one.costs) for one in seen}


def asked(table, **how):
    return said(players_view(table, **how).decision.options)


def test_a_consequence_stands_with_each_answer_and_its_cost_but_no_waiver(table):
    """CORE-RES-2, CORE-ARM-1, CORE-TEAM-3"""
    table.do(threaten, table.wren, "harm", 2, name="A sabre")
    costs = asked(table)
    assert list(costs) == ["Accept", "Resist", "Armor", "Brack protects"]
    assert costs["Accept"] == "Level 2 harm · −1d"
    # With 2 boxes left, one die of 4 or less is a trauma.
    assert all(
        words in costs["Resist"] for words in ("Prowess: 1 ", "67% trauma", "Risk of trauma")
    )
    assert "level 1 harm" in costs["Armor"] and "load 1 → 3 of 3" in costs["Armor"]


def test_what_can_be_added_to_a_roll_is_shown_until_the_throw(table):
    """CORE-ACT-4, CORE-ACT-5, CORE-TEAM-1"""
    table.open("action", who=table.wren, trait="prowl")
    table.do(set_roll, "assist", table.brack)
    extras = players_view(table).extras
    assert list(said(extras)) == ["Push", "Brack assists", "Bargain", "Push for effect", "Trade"]
    assert said(extras)["Push"] == "+1d for 2 stress"
    assert [one.label for one in extras if one.chosen] == ["Brack assists"]
    table.throw("6 1 1")
    assert players_view(table).extras == ()


def test_loads_are_asked_for_until_everyone_has_one(table):
    """CORE-LOAD-1"""
    table.do(set_phase, "plan")
    table.do(choose_load, table.wren, "heavy")
    assert list(asked(table)) == ["Light 3", "Normal 5", "Heavy 6"]
    assert players_view(table).decision.notes[0] == "Wren: Heavy load, up to 6"
    table.do(add_letter, "A note", "Come alone")
    table.do(show_handout, *table.campaign.handouts)
    assert players_view(table).decision is None
    table.do(take_down_handout)
    assert players_view(table).decision
    table.do(choose_load, table.brack, "light")
    assert players_view(table).decision is None


def test_sharing_coin_follows_what_the_gm_enters(table):
    table.do(gain_coin, "crew", 7)
    [prompt] = table.campaign.prompts
    assert (
        asked(table, forms={prompt: {"amount": 2, "to": table.brack}})["Stash 2"]
        == "Brack: stash 0 → 2"
    )
    assert players_view(table, forms={}).decision is None


def test_an_advance_shows_what_each_ability_does_but_not_what_the_gm_is_typing():
    table = Equipped()
    table.do(mark_xp, table.make("Cutter"), "playbook", 8)
    [prompt] = table.campaign.prompts
    assert "5, 7 and 8" in asked(table)["Mule"]
    assert asked(table, forms={prompt: {"own": "Half a thought"}}) == asked(table)


def test_a_variants_prompt_gets_the_same():
    table = Moonlit("beast")
    table.wolf(filled=4)
    assert list(asked(table)) == ["Let it happen", "Resist"]


def test_a_secret_beast_and_a_hidden_clock_change_nothing_that_is_asked():
    seen = []
    for secrets in (False, True):
        table = Moonlit("beast")
        who = table.add(actions=WREN, stress=7)
        on = {}
        if secrets:
            table.do(make_werewolf, who, secret=True)
            table.do(add_clock, "The informer", 2, visibility="hidden")
            on = {"clock": next(iter(table.campaign.clocks))}
        views = []
        for step in [
            (set_phase, "downtime"),
            (threaten, who, "complication", 2),
            (take_stress, who, 2),
        ]:
            table.do(*step, **(on if step[0] is threaten else {}))
            views.append(players_view(table).decision)
        seen.append(views)
    assert seen[0] == seen[1] and len(set(seen[0])) == 3


def test_each_option_is_previewed_once_for_a_state_of_the_game(table, monkeypatch):
    table.do(threaten, table.wren, "harm", 2)
    previews, play = [], options.play
    monkeypatch.setattr(options, "play", lambda *args: previews.append(args) or play(*args))
    players_view(table)
    players_view(table)
    assert len(previews) == 3


def test_cards_and_sheets_show_load_armor_trauma_gear_and_xp_triggers(table):
    assert players_view(table).characters[0].facts == ("load 1/3", "1 trauma")
    poster = players_view(table, poster=table.wren).poster
    panels = {
        one.heading: [e.text for e in one.entries] for column in poster.columns for one in column
    }
    assert (panels["Load 1 of 3"], panels["Gear left"]) == (["Rope"], ["Load 2: Armor"])
    assert len(panels["Earns xp"]) == 3
    table.put(table.character(table.wren).but(items=(GEAR[0].but(carried=True),)))
    assert "armor" in players_view(table).characters[0].facts
    table.do(threaten, table.wren, "harm", 1)
    table.answer("consequence", "Armor")
    assert "armor used" in players_view(table).characters[0].facts


def test_a_secret_run_amok_is_not_among_the_activities_taken():
    table = Moonlit("beast")
    table.run_amok(table.wolf(secret=True, filled=2), "m6")
    decision = players_view(table, forms={}).decision
    assert "1 free" in decision.notes[0] and "amok" not in str(decision).lower()
