import pytest

from moondice.rules.core.character.stress import set_standing
from moondice.rules.core.downtime.activities import activities, activities_taken
from moondice.rules.core.table.scenes import end_scene, set_phase
from moondice.rules.dice import Pool
from moondice.rules.engine.additions import character_facts
from moondice.rules.engine.prompts import dismiss, show_prompt
from moondice.rules.errors import RuleError
from moondice.rules.model.character import Harm
from moondice.rules.variants.beast.amok import add_record
from moondice.rules.variants.beast.curse import cure, set_beast
from moondice.rules.variants.beast.options import rename, set_cost, set_option, set_resets
from moondice.rules.views.table import players_view

HURT = (Harm(level=1, name="Bruised"), Harm(level=3, name="Shot"))


def test_resisting_buys_only_the_scene(table):
    """BEAST-6"""
    table.do(set_phase, "score")
    who = table.wolf(filled=4, pool=5)
    table.answer("transformation", "Resist")
    assert table.pool == Pool(dice=1)
    table.throw("4")
    assert (table.character(who).stress, table.beast(who)) == (2, (4, 4, 5))
    table.prowl(who, "6 1 m1 m1 m1 m1 m1")
    assert players_view(table).waiting == ("Wren holds the Beast back, until the scene ends",)
    card = show_prompt(table, table.prompts("transformation")[0].id)
    assert "Resist" not in [one.label for one in card.options]
    table.do(end_scene)
    assert table.beast(who) == (0, 4, 1)
    assert table.prompts("transformed") and not table.prompts("transformation")


def test_a_full_clock_is_escaped_only_by_unmarking_it(table):
    """BEAST-6"""
    who = table.wolf(filled=4)
    with pytest.raises(RuleError):
        table.do(dismiss, table.prompts("transformation")[0].id)
    table.do(set_beast, who, 3)
    assert not table.prompts("transformation")


def test_the_gm_has_them_until_they_come_round(table):
    """BEAST-7"""
    who = table.wolf(pool=5)
    table.transform(who)
    assert table.beast(who) == (0, 4, 1)
    assert "spare the crew" in show_prompt(table, table.prompts("transformed")[0].id).text
    table.answer("transformed", "Play on")
    table.answer("transformed", "They come round", state="naked, on the docks")
    assert table.receipt.title == "Wren comes round: naked, on the docks"
    assert not table.prompts("transformed")


def test_between_scores_it_is_a_free_run_amok(table):
    """BEAST-7"""
    who = table.wolf(pool=3)
    table.transform(who, "downtime")
    table.answer("transformed", "Roll Run Amok")
    table.throw("m6 m2 m1")
    assert len(table.campaign.factions) == 1
    assert (table.beast(who), activities_taken(table, who)) == ((0, 4, 1), [])


@pytest.mark.parametrize(("options", "left"), [((), HURT), (("healing",), ())])
def test_healing_clears_all_harm(table, options, left):
    """BEAST-16"""
    wren, brack = (table.wolf(*options, name=name, harm=HURT) for name in ("Wren", "Brack"))
    table.transform(wren)
    table.run_amok(brack, "m4")
    assert [table.character(who).harm for who in (wren, brack)] == [left, left]


@pytest.mark.parametrize("amok", [False, True])
def test_a_temporary_power_ends_at_its_cost(table, amok):
    """BEAST-17"""
    who = table.wolf("temporary")
    table.do(set_cost, who, "her voice")
    table.run_amok(who, "m4") if amok else table.transform(who)
    assert table.beast(who) is None
    assert "The cost comes due: her voice" in table.said


@pytest.mark.parametrize("phase", ["score", "downtime"])
def test_a_fatal_power_ends_the_character(table, phase):
    """BEAST-18"""
    who = table.wolf("fatal")
    assert "Run Amok" not in [one.label for one in activities(table, table.character(who))]
    table.transform(who, phase)
    assert table.character(who).standing == "dead"
    table.answer("transformed", "It is told")
    assert not table.prompts("transformation")


@pytest.mark.parametrize(
    "pair",
    [
        pytest.param(("fatal", "temporary"), id="BEAST-18 temporary"),
        pytest.param(("fatal", "shrinking"), id="BEAST-18 shrinking"),
        pytest.param(("fatal", "growing"), id="BEAST-18 growing"),
        pytest.param(("shrinking", "growing"), id="BEAST-20"),
    ],
)
def test_options_that_clash_are_refused_either_way(table, pair):
    for first, second in (pair, pair[::-1]):
        with pytest.raises(RuleError, match="cannot be played with"):
            table.do(set_option, table.wolf(first), second, True)


@pytest.mark.parametrize(
    ("ratchet", "after_two"),
    [
        pytest.param("shrinking", (0, 4, 1), id="BEAST-19"),
        pytest.param("growing", (2, 6, 3), id="BEAST-20"),
    ],
)
def test_the_sixth_reset_of_a_ratchet_is_final(table, ratchet, after_two):
    who = table.wolf(ratchet)
    assert table.beast(who) == (0, 6, 1)
    for resets in range(1, 7):
        assert table.character(who).standing == "active"
        table.transform(who)
        assert resets != 2 or table.beast(who) == after_two
    assert table.character(who).standing != "active"
    assert "Wren is gone: only the Beast remains" in table.said


def test_switching_options_resizes_the_clock_and_transforms_nobody(table):
    """BEAST-19"""
    who = table.wolf("shrinking", "unpredictable", filled=7)
    assert table.beast(who) == (7, 10, 1)
    table.do(set_option, who, "unpredictable", False)
    assert table.beast(who) == (5, 6, 1)
    table.do(set_resets, who, 9)
    assert table.beast(who) == (0, 1, 1)
    assert not table.prompts("transformation")


def test_a_hero_keeps_control(table):
    """BEAST-21"""
    table.transform(table.wolf(theme="heroic"))
    assert table.receipt.title == "Limit Break: Wren unleashes the Fire"
    assert "stays in control" in show_prompt(table, table.prompts("transformed")[0].id).text


def test_a_run_amok_can_be_the_last_reset(table):
    """BEAST-19"""
    who = table.wolf("shrinking")
    table.do(set_resets, who, 5)
    table.run_amok(who, "m4")
    assert players_view(table).moment.text == "Nothing else remains."


def test_the_gm_can_waive_the_run_amok(table):
    who = table.wolf(pool=3)
    table.transform(who, "free play")
    table.answer("transformed", "Roll")
    table.answer("transformed", "No roll")
    assert (table.beast(who), table.campaign.roll) == ((0, 4, 1), None)


@pytest.mark.parametrize(
    ("name", "why"), [(" ", "cannot be empty"), ("x" * 41, "up to 40 letters")]
)
def test_a_name_that_will_not_do_is_refused_in_plain_words(table, name, why):
    """BEAST-21"""
    with pytest.raises(RuleError, match=why):
        table.do(rename, table.wolf(), "clock", name)


def holding_back(table, *options):
    table.do(set_phase, "score")
    who = table.wolf(*options, filled=99)
    table.answer("transformation", "Resist")
    table.throw("6")
    return who


@pytest.mark.parametrize("change", [(set_beast, 4, 3), (set_option, "healing", True)])
def test_a_change_that_leaves_the_clock_full_leaves_it_held_back(table, change):
    """BEAST-6"""
    who = holding_back(table)
    table.do(change[0], who, *change[1:])
    table.do(end_scene)
    assert table.prompts("transformed")


@pytest.mark.parametrize("change", [(set_beast, 3), (set_option, "unpredictable", True)])
def test_a_clock_that_fills_afresh_can_be_resisted_afresh(table, change):
    """BEAST-6"""
    who = holding_back(table)
    table.do(change[0], who, *change[1:])
    table.do(set_beast, who, 99)
    table.do(end_scene)
    table.answer("transformation", "Resist")
    assert not table.prompts("transformed")


@pytest.mark.parametrize(("holding", "left_open"), [(True, None), (False, "action")])
def test_giving_in_calls_off_only_the_roll_to_hold_back(table, holding, left_open):
    """BEAST-6"""
    who = table.wolf(filled=4)
    if holding:
        table.answer("transformation", "Resist")
    else:
        table.open("action", who=who, trait="prowl")
    table.answer("transformation", "Let it happen")
    assert (table.campaign.roll and table.campaign.roll.kind) == left_open


def test_a_transformation_sweeps_away_the_beasts_other_prompts(table):
    """BEAST-7"""
    who = table.wolf("unpredictable")
    table.transform(who)
    table.prowl(who, "1 1 m6", 1)
    table.transform(who, "downtime")
    assert [one.kind for one in table.campaign.prompts.values()] == ["transformed"]


@pytest.mark.parametrize(
    ("wolf", "phase", "labels", "asks_where"),
    [
        ({}, "score", ["Play on", "They come round"], False),
        ({"secret": True}, "score", ["They come round"], True),
        ({"secret": True}, "downtime", ["Roll Run Amok", "No roll"], False),
    ],
)
def test_the_gm_is_asked_one_thing_at_a_time(table, wolf, phase, labels, asks_where):
    """BEAST-7"""
    table.transform(table.wolf(**wolf), phase)
    card = show_prompt(table, table.prompts("transformed")[0].id)
    assert ([one.label for one in card.options], bool(card.controls)) == (labels, asks_where)


def test_a_run_amok_that_is_chosen_is_no_transformation(table):
    """BEAST-8"""
    table.run_amok(table.wolf(), "m4")
    assert not table.prompts("transformed")


def test_one_who_was_lost_has_no_moon_dice_if_the_gm_brings_them_back(table):
    """BEAST-18"""
    who = table.wolf("fatal")
    table.transform(who)
    table.do(set_standing, who, "active")
    assert table.open("action", who=who, trait="prowl") == Pool(dice=2)


def test_the_printed_sheet_has_the_options_until_the_cure_and_the_record_after(table):
    """BEAST-12, BEAST-17"""
    who = table.wolf("healing")

    def facts():
        return [(one.label, one.value) for one in character_facts(table, table.character(who))]

    assert facts() == [("Options", "Werewolf healing")]
    table.do(set_option, who, "temporary", True)
    table.do(set_cost, who, "her voice")
    table.do(add_record, who, "Marlane knows")
    assert facts()[1:] == [("Cost", "her voice"), ("On record", "Marlane knows")]
    table.do(cure, who)
    assert facts() == [("On record", "Marlane knows")]


def test_a_change_between_scores_is_not_asked_for_twice(table):
    """BEAST-7"""
    who = table.add("Brack")
    table.transform(table.wolf(), "downtime")
    assert not table.prompts("transformation")
    table.open("action", who=who, trait="prowl")
    table.answer("transformed", "No roll")
    assert table.campaign.roll.who == who


def test_a_cure_lets_off_the_run_amok_that_was_owed(table):
    """BEAST-7"""
    who = table.wolf()
    table.transform(who, "downtime")
    table.do(cure, who)
    table.answer("transformed", "They come round")
    assert not table.campaign.prompts
