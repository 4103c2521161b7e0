"""Abilities, upgrades and claims that change a sheet or a downtime; the spirit playbooks."""

import pytest

from moondice.rules.core.character.abilities import action_cap, drop_ability
from moondice.rules.core.character.advancement import extra_xp_triggers
from moondice.rules.core.character.harm import felt_level, take_harm
from moondice.rules.core.character.stress import (
    stress_boxes,
    take_stress,
    trauma_boxes,
    trauma_count,
)
from moondice.rules.core.character.xp import xp_boxes
from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.crew.cohorts import add_cohort
from moondice.rules.core.crew.rep import crew_tier
from moondice.rules.core.crew.upgrades import add_upgrade, mark_upgrade
from moondice.rules.core.downtime.activities import activities, activities_left, ways_to_pay
from moondice.rules.core.downtime.healing import healing_boxes
from moondice.rules.core.table.checklist import checklist
from moondice.rules.core.table.scenes import end_downtime, set_phase
from moondice.rules.engine.additions import character_offers, crew_offers
from moondice.rules.engine.prompts import ask
from moondice.rules.model.character import Harm
from tests.equipped import Equipped


def holding(*names, playbook="", **fields):
    game = Equipped()
    who = game.make(playbook)
    for name in names:
        game.give(name, who)
    game.set(who, **fields)
    return game, who


def test_a_tenth_stress_box_comes_and_goes_and_the_trauma_threshold_follows():
    """PB-HOU"""
    game, who = holding("Survivor")
    game.do(take_stress, who, 9)
    sheet = game.character(who)
    assert (sheet.stress, stress_boxes(game, sheet), trauma_count(game, sheet)) == (9, 10, 0)
    game.do(drop_ability, who, 0)
    sheet = game.character(who)
    assert (sheet.stress, stress_boxes(game, sheet), trauma_count(game, sheet)) == (8, 9, 0)
    game.do(take_stress, who, 1)
    assert trauma_count(game, game.character(who)) == 1


@pytest.mark.parametrize(
    ("upgrade", "track", "usual"),
    [
        pytest.param("Hardened", trauma_boxes, 4, id="CT-ASS"),
        pytest.param("Ordained", trauma_boxes, 4, id="CT-CUL"),
        pytest.param("Composed", stress_boxes, 9, id="CT-HAW"),
        pytest.param("Steady", stress_boxes, 9, id="CT-SHA"),
    ],
)
def test_three_boxes_of_an_upgrade_lengthen_a_track(upgrade, track, usual):
    game, who = holding()
    game.do(add_upgrade, upgrade)
    game.do(mark_upgrade, upgrade)
    assert track(game, game.character(who)) == usual
    game.do(mark_upgrade, upgrade)
    assert track(game, game.character(who)) == usual + 1


def test_vigorous_heals_at_3_and_tough_as_nails_feels_less():
    """PB-CUT, PB-HOU"""
    game, who = holding("Vigorous", "Tough as Nails")
    sheet = game.character(who)
    assert healing_boxes(game, sheet) == 3
    assert [felt_level(game, sheet, Harm(level=level)) for level in (1, 2, 3, 4)] == [0, 1, 2, 4]


def test_vengeful_adds_a_trigger_for_its_holder_and_for_the_crew():
    """PB-HOU"""
    game, who = holding("Vengeful")
    sheets = (game.character(who), None, game.character(game.add("Brack")))
    assert [len(extra_xp_triggers(game, sheet)) for sheet in sheets] == [1, 1, 0]


@pytest.mark.parametrize(
    ("name", "stress"),
    [
        pytest.param("Manifest", 1, id="PB-GHO"),
        pytest.param("Overcharge", 1, id="PB-HUL"),
        pytest.param("Terrible Power", 1, id="PB-VAM power"),
        pytest.param("Arcane Sight", 1, id="PB-VAM sight"),
        pytest.param("A Void in the Echo", 2, id="PB-VAM void"),
        pytest.param("Emberdeath", 3, id="CT-ASS"),
        pytest.param("Bound in Darkness", 1, id="CT-CUL"),
    ],
)
def test_a_power_costs_its_stress_in_one_click(name, stress):
    game, who = holding(name)
    game.take(character_offers(game, game.character(who)), name)
    assert game.character(who).stress == stress


@pytest.mark.parametrize(
    ("names", "stress"),
    [
        pytest.param(["Ghost Veil"], 4, id="PB-LUR"),
        pytest.param(["Dissipate"], 3, id="PB-GHO Dissipate"),
        pytest.param(["Poltergeist"], 3, id="PB-GHO Poltergeist"),
        pytest.param(["Ghost Veil", "Ancient Obelisk"], 3, id="CT-CUL arcane"),
        pytest.param(["Electroplasmic Projectors", "Ancient Obelisk"], 3, id="PB-HUL not arcane"),
    ],
)
def test_two_extras_cost_two_more(names, stress):
    game, who = holding(*names)
    game.take(character_offers(game, game.character(who)), names[0])
    game.answer("power", "Use it", extras=2)
    assert game.character(who).stress == stress


def test_breaking_a_ghost_contract_is_level_3_harm():
    """PB-SPI"""
    game, who = holding("Ghost Contract")
    game.take(character_offers(game, game.character(who)), "Ghost Contract")
    assert [harm.level for harm in game.character(who).harm] == [3]


@pytest.mark.parametrize(
    ("playbook", "boxes", "condition", "after"),
    [
        pytest.param("Ghost", 9, "Territorial", 4, id="PB-GHO"),
        pytest.param("Hull", 10, "Clanking", 2, id="PB-HUL"),
    ],
)
def test_a_spirit_has_drain_its_own_conditions_and_a_vice_with_no_roll(
    playbook, boxes, condition, after
):
    game, who = holding(playbook=playbook, stress=7)
    game.do(set_phase, "downtime")
    game.take(activities(game, game.character(who)), "Indulge")
    assert f"Wren: drain 7 → {after}" in game.said
    game.do(take_stress, who, boxes - after - 1)
    assert not game.prompts("trauma")
    game.do(take_stress, who, 1)
    assert condition in game.labels("trauma") and "Cold" not in game.labels("trauma")


def test_a_vampire_starts_with_four_traumas_and_plays_on():
    """PB-VAM"""
    game, who = holding(playbook="Vampire")
    for condition in ("Ruthless", "Secretive", "Cold", "Vicious"):
        game.answer("trauma", condition)
    sheet = game.character(who)
    assert not game.campaign.prompts
    tracks = [xp_boxes(game, sheet, track) for track in ("playbook", "insight")]
    assert (stress_boxes(game, sheet), tracks) == (12, [10, 8])
    assert "Slumber" in sheet.blanks.options


@pytest.mark.parametrize("blow", [(take_stress, 12), (take_harm, 4)], ids=["trauma", "death"])
def test_for_the_undead_trauma_or_fatal_harm_is_level_3_harm(blow):
    """PB-VAM"""
    game, who = holding(playbook="Vampire")
    for _ in range(2):
        game.do(blow[0], who, blow[1])
        sheet = game.character(who)
        assert ([harm.level for harm in sheet.harm], trauma_count(game, sheet)) == ([3], 4)
    assert not game.prompts("fatal harm") and not game.prompts("career ends")


def test_a_vampire_heals_by_feeding_alone():
    """PB-VAM"""
    game, who = holding(playbook="Vampire", stress=6, harm=(Harm(level=1), Harm(level=3)))
    game.do(set_phase, "downtime")
    assert "Recover" not in [one.label for one in activities(game, game.character(who))]
    game.open("vice", who=who)
    game.throw("3")
    sheet = game.character(who)
    assert (sheet.stress, [harm.level for harm in sheet.harm]) == (3, [2])


def test_a_dark_talent_is_for_one_attribute():
    """PB-VAM"""
    game, who = holding("Dark Talent")
    game.answer("ability choice", "Resolve")
    pools = [game.open("resistance", who=who, trait=one).dice for one in ("resolve", "insight")]
    caps = [action_cap(game, game.character(who), one) for one in ("sway", "hunt")]
    assert (pools, caps) == ([1, 0], [5, 3])


@pytest.mark.parametrize(("gift", "free", "dice"), [("An extra", 3, 0), ("+1d", 2, 1)])
def test_sinister_guile_gives_an_activity_or_a_die(gift, free, dice):
    """PB-VAM"""
    game, who = holding("Sinister Guile")
    game.do(set_phase, "downtime")
    game.answer("guile", gift)
    assert activities_left(game, game.character(who)) == free
    assert game.open("acquire asset", who=who).dice == dice


def test_war_dogs_lose_neither_hold_nor_an_activity():
    """CT-BRA, CORE-FAC-2, W34"""
    game, who = holding()
    game.set("crew", tier=2, hold="weak")
    game.faction(status=-3)
    game.faction("The Hive", status=-3)
    game.do(ask, "heat")
    game.do(set_phase, "downtime")
    assert (crew_tier(game), activities_left(game, game.character(who))) == (1, 1)
    game.give("War Dogs")
    assert (crew_tier(game), activities_left(game, game.character(who))) == (2, 2)
    assert game.labels("heat", exposure="quiet") == ["Take 1 heat"]


def test_what_a_downtime_brings_by_itself():
    """PB-SLI, CT-ASS, CT-HAW, CT-SMU"""
    names = ("A Little Something on the Side", "High Society", "Just Passing Through", "No Traces")
    game, who = holding(*names)
    game.set("crew", heat=2)
    game.do(set_phase, "downtime")
    game.do(end_downtime)
    assert (game.character(who).stash, game.crew.heat, game.crew.rep) == (2, 0, 1)


@pytest.mark.parametrize(
    "claim",
    [
        *("Vice Den", "Protection Racket", "Fighting Pits", "Side Business"),
        *("Foreign Market", "Gambling Den", "Drug Den"),
    ],
)
def test_a_business_pays_the_tier_rolls_kept_die_less_heat(claim):
    game, _ = holding(claim)
    game.set("crew", tier=1, heat=2)
    game.do(set_phase, "downtime")
    game.take([offer for step in checklist(game) for offer in step.offers], claim)
    game.throw("5")
    assert game.crew.coin == 3


def test_an_analyst_has_two_free_ticks():
    """PB-LEE"""
    game, who = holding("Analyst")
    game.do(add_clock, "The cipher", 8, kind="project", owner=who)
    game.do(set_phase, "downtime")
    while free := [o for step in checklist(game) for o in step.offers if "Free tick" in o.label]:
        game.take(free, "Free")
    assert game.campaign.clocks["clock-1"].filled == 2


def test_calculating_gives_anyone_one_more_activity_and_all_hands_a_cohort_one():
    """PB-SPI, CT-SMU"""
    game, _ = holding("Calculating", "All Hands")
    game.do(add_cohort, "The Eels")
    friend, ways = game.add("Brack"), []
    game.do(set_phase, "downtime")
    for cohort in ("", "", "cohort-1", ""):
        game.open("acquire asset", who=friend, cohort=cohort)
        game.throw("1 1")
        ways.append(next(iter(ways_to_pay(game, game.character(friend))), "free"))
    assert ways == ["free", "spare activity", "spare activity", "waived"]


def test_training_doubles_one_track_and_a_workshop_adds_quality():
    """CORE-CREW-5"""
    game, who = holding("Prowess Training", "Workshop")
    game.do(set_phase, "downtime")
    game.do(ask, "train", who=who)
    assert game.labels("train") == ["Playbook +1", "Insight +1", "Prowess +2", "Resolve +1"]
    game.open("craft", who=who)
    game.throw("4 4")
    assert game.campaign.last.result.headline == "Quality 1"


@pytest.mark.parametrize("name", ["Jail Bird", "Parole Influence"])
def test_a_prison_term_can_be_set_one_level_lower(name):
    """PB-SPI, CORE-JAIL-4"""
    game, who = holding(name)
    game.set("crew", wanted=2)
    game.do(ask, "conviction")
    assert game.labels("conviction", convict=who) == ["Prison: a month or two"]


def test_cell_block_control_spares_a_trauma_and_a_jail_bird_makes_friends():
    """PB-SPI, CORE-JAIL-4"""
    game, who = holding("Cell Block Control", "Jail Bird")
    game.faction()
    game.open("incarceration", who=who)
    game.throw("1")
    assert not game.prompts("trauma") and game.labels("prison status") == ["+1 status"]


def test_a_barge_moves_the_lair_for_an_activity():
    """CT-SMU"""
    game, who = holding("Barge")
    game.do(set_phase, "downtime")
    game.take(crew_offers(game), "See to the lair")
    game.answer("upkeep", "Move the lair")
    assert activities_left(game, game.character(who)) == 1


def test_downtime_heals_a_cohort_and_mends_its_armor():
    """CORE-COH-3"""
    game = Equipped()
    game.do(add_cohort, "The Eels", harm=2, armor_used=1)
    game.do(add_cohort, "The Drowned", harm=4)
    game.do(set_phase, "downtime")
    cohorts = game.campaign.cohorts.values()
    assert [(one.harm, one.armor_used) for one in cohorts] == [(1, 0), (4, 0)]


def test_a_vampires_trauma_is_never_announced_as_fatal():
    """PB-VAM"""
    game, who = holding(playbook="Vampire")
    game.do(take_stress, who, 12)
    assert game.said[-1] == "Wren: level 3 harm, Overwhelmed"
