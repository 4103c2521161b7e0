"""Variants side by side, and switched in the middle of things."""

import pytest

from moondice.rules.content import content
from moondice.rules.core.character.harm import take_harm
from moondice.rules.core.downtime.activities import activities
from moondice.rules.core.perks import perk_summary
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.core.table.switches import preview_switch, switch_variant
from moondice.rules.engine.prompts import ask
from moondice.rules.model.character import Item
from moondice.rules.model.perk import Bonus, Perk
from moondice.rules.variants.beast.curse import cure, set_beast
from moondice.rules.variants.beast.options import set_option, set_resets
from moondice.rules.variants.house.dynamic_downtime import BANK
from moondice.rules.variants.stack.slots import stack_of
from tests.werewolves import Moonlit


def test_switching_off_the_open_rolls_own_variant_calls_it_off():
    """HOUSE-8"""
    table = Moonlit("beast", "greasing-palms", "persistent-armor")
    table.open("grease palms", who=table.add())
    table.do(switch_variant, "greasing-palms", False)
    assert (table.campaign.roll, table.said) == (None, ["The open roll is called off"])


def test_dice_that_a_switch_takes_out_of_the_pool_are_thrown_again():
    """HOUSE-1"""
    table = Moonlit("beast", "persistent-armor")
    who = table.wolf(items=(Item(name="Armor", armor="armor", carried=True),))
    table.open("resistance", who=who, worn="armor")
    table.throw("4 1 m6")
    table.do(switch_variant, "harm-stack", True)
    assert table.campaign.roll.throw
    table.do(switch_variant, "persistent-armor", False)
    assert table.campaign.roll.throw is None
    assert table.said == ["The open roll is thrown again, with 1 black and 1 moon"]


def test_switching_the_beast_off_names_all_that_it_leaves_waiting():
    """BEAST-6, BEAST-7, BEAST-10"""
    table = Moonlit("beast")
    who = table.wolf()
    table.run_amok(who, "m4")
    table.transform(who)
    table.do(set_beast, who, 4)
    table.answer("transformation", "Resist")
    assert preview_switch(table, "beast", False)[1:] == [
        "“Fear of the Beast Passes” stays, and does nothing meanwhile",
        "The 1 heat for the Beast waits until this is on again",
        "The open roll is called off",
    ]


@pytest.mark.parametrize("change", [(cure,), (set_option, "gentle", True)])
def test_moon_dice_are_not_free_once_the_curse_stops_lending_them(change):
    """BEAST-4, BEAST-14"""
    table = Moonlit("beast")
    who = table.wolf()
    table.prowl(who, "4 2 m6")
    table.do(change[0], who, *change[1:])
    assert [(one.outcome, one.moon_used) for one in table.choices] == [("partial", 0)]


@pytest.mark.parametrize(
    ("options", "kind", "label", "dice"),
    [
        pytest.param((), "transformation", "Resist", "4", id="BEAST-6"),
        pytest.param(("unpredictable",), "beast wedges", "Roll", "m1 m1", id="BEAST-15"),
    ],
)
def test_a_group_action_waits_for_the_beasts_rolls(options, kind, label, dice):
    table = Moonlit("beast")
    wren = table.wolf(*options, filled=3)
    table.add("Brack", actions={"prowl": 1})
    table.do(ask, "lead a group", who=wren)
    table.answer("lead a group", "Roll")
    table.throw("1 1 m6")
    table.turn_to("group action")  # she would otherwise choose last
    table.choose(1)
    table.answer(kind, label)
    table.throw(dice)
    table.turn_to("group action")
    table.throw("2")
    assert table.campaign.last.result.headline == "Group: success"


def test_a_flashback_to_run_amok_cannot_dodge_a_full_clock():
    """BEAST-6, BEAST-8"""
    table = Moonlit("beast")
    table.do(set_phase, "score")
    who = table.wolf(filled=4)
    (amok,) = [one for one in activities(table, table.character(who)) if one.silver]
    assert amok.refusal.startswith("Too late")


def test_run_amok_waits_for_wedges_that_are_still_to_be_rolled():
    """BEAST-8, BEAST-15"""
    table = Moonlit("beast")
    who = table.wolf("unpredictable")
    table.prowl(who, "1 1 m6", 1)
    table.do(set_phase, "downtime")
    [amok] = [one for one in activities(table, table.character(who)) if one.silver]
    assert amok.refusal == "Roll the wedges that are owed first."


def test_only_a_run_amok_that_is_chosen_banks_a_die():
    """BEAST-7, BEAST-8, HOUSE-3"""
    table = Moonlit("beast", "dynamic-downtime")
    who = table.wolf()
    table.run_amok(who, "m4")
    table.transform(who, "downtime")
    table.answer("transformed", "Roll")
    table.throw("m4")
    assert BANK.read(table) == 1


def test_one_who_is_lost_to_a_doom_has_no_last_score():
    """BEAST-19, HOUSE-16"""
    table = Moonlit("beast")
    who = table.wolf("shrinking")
    table.do(set_resets, who, 5)
    table.transform(who)
    table.do(switch_variant, "one-last-score", True)
    assert (table.character(who).standing, table.crew.claims) == ("retired", ())


def test_werewolf_healing_empties_even_a_vampires_stack():
    """BEAST-16, STACK-7"""
    table = Moonlit("beast", "harm-stack")
    who = table.wolf("healing", abilities=(Perk(name="Undead", bonuses=(Bonus(to="feeding"),)),))
    for level in (1, 2, 2, 3):
        table.do(take_harm, who, level)
    table.transform(who)
    table.do(take_harm, who, 2)
    assert list(stack_of(table.character(who))) == [3]


@pytest.mark.parametrize(
    ("variant", "ability", "words"),
    [
        pytest.param("harm-stack", "Vigorous", "free recovery", id="STACK-6 Vigorous"),
        pytest.param("harm-stack", "Physicker", "as the healer", id="STACK-6 Physicker"),
        pytest.param("harm-stack", "Anointed", "free recovery", id="STACK-6 Anointed"),
        pytest.param("pain-clock", "Vigorous", "pain clock", id="HOUSE-13"),
    ],
)
def test_an_abilitys_summary_follows_the_way_of_healing(variant, ability, words):
    table = Moonlit(variant)
    perk = (content(table).abilities | content(table).crew_abilities)[ability]
    assert words not in perk_summary(Moonlit(), perk)
    assert words in perk_summary(table, perk)
    own = perk_summary(table, perk.but(name="Homebrew", summary="Its own words."))
    assert own.startswith("Its own words. With the") and words in own
