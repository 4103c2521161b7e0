import re

import pytest

from moondice.rules.content import content
from moondice.rules.core.character.stress import suffer_trauma, take_stress
from moondice.rules.core.clocks.progress import tick_clock
from moondice.rules.core.crew.claims import claim_offers, in_reach, lose_claim, paths, seize_claim
from moondice.rules.core.crew.factions import (
    add_faction,
    add_faction_clock,
    describe_hold,
    shift_faction_hold,
    status_name,
)
from moondice.rules.core.crew.founding import claims_map
from moondice.rules.core.crew.rep import (
    crew_tier,
    describe_crew_hold,
    gain_rep,
    lose_hold,
    people_at,
)
from moondice.rules.core.downtime.activities import free_activities
from moondice.rules.core.handbook.reference import reference
from moondice.rules.core.score.consequences import threaten
from moondice.rules.core.table.checklist import checklist
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.engine.additions import crew_offers, faction_offers
from moondice.rules.engine.prompts import ask, show_prompt
from moondice.rules.engine.roll_kind import roll_controls
from moondice.rules.engine.rolling import set_roll
from moondice.rules.errors import RuleError
from moondice.rules.model.character import Harm
from moondice.rules.variants.quick_start.hold import set_hold
from moondice.rules.views.table import players_view
from tests.playing import Playing


@pytest.fixture
def table():
    table = Playing("quick-start")
    table.do(edit, "crew", claims=claims_map(table, content(table).crews["Thieves"]))
    return table


def faction(table, name="The Crows", hold=None, **fields):
    table.do(add_faction, name, **fields)
    id = list(table.campaign.factions)[-1]
    if hold is not None:
        table.do(set_hold, id, hold)
    return id


def hold(table, id):
    return describe_hold(table, table.campaign.factions[id])


def place(table, name):
    return next(n for n, one in enumerate(table.crew.claims) if one.name.startswith(name))


def controls(table):
    return {one.key: one for one in roll_controls(table, table.campaign.roll)}


def test_positions_go_by_their_old_names(table):
    """QS-1"""
    table.open("action", who=table.add(), trait="prowl")
    names = list(controls(table)["position"].options.values())
    assert names == ["Dominant", "Daring", "Desperate"]
    assert players_view(table).roll.detail == "daring, standard"


def test_the_eighth_box_brings_a_trauma_and_deepens_the_vice(table):
    """QS-2"""
    who = table.add(stress=6)
    assert table.open("vice", who=who).dice == 1
    table.do(take_stress, who, 2)
    assert (table.character(who).stress, table.character(who).out_of_scene) == (0, True)
    assert len(table.prompts("trauma")) == 1
    assert table.pool.dice == 2
    table.do(suffer_trauma, who)
    assert table.pool.dice == 3


def test_each_push_costs_two(table):
    """QS-3"""
    who = table.add(harm=(Harm(level=3),), actions={"prowl": 1})
    table.open("action", who=who, trait="prowl", push=True, push_effect=True, push_act=True)
    assert controls(table)["push_effect"].label == "Push for potency"
    table.throw("6 1")
    assert table.character(who).stress == 6


def test_hold_is_claims_plus_uncapped_rep(table):
    """QS-4"""
    assert (crew_tier(table), describe_crew_hold(table)) == (0, "0")
    table.do(seize_claim, place(table, "Drug den"))
    table.do(gain_rep, 15)
    assert describe_crew_hold(table) == "18"
    table.do(lose_hold)
    assert (describe_crew_hold(table), table.prompts("rep is full")) == ("17", [])


@pytest.fixture
def ready(table):
    table.do(seize_claim, place(table, "Turf (3)"))
    table.do(edit, "crew", rep=3, coin=4)
    return table


def test_an_allys_job_raises_the_crew(ready):
    """QS-4, QS-5"""
    crows = faction(ready, tier=2, status=3)
    ready.take(crew_offers(ready), "Advance")
    ready.answer("advance a tier", "We did their job")
    crew = ready.crew
    assert (crew.tier, crew.rep, describe_crew_hold(ready), crew.coin) == (1, 0, "3", 0)
    assert ready.campaign.factions[crows].tier == 2


@pytest.mark.parametrize(("held", "exposed"), [(11, False), (None, True)])
def test_a_strike_needs_a_vulnerable_faction_and_knocks_it_down(ready, held, exposed):
    """QS-5"""
    firm = faction(ready, "The Lampblacks", tier=2, hold=12, status=2)
    crows = faction(ready, tier=2, hold=held)
    assert hold(ready, crows) == ("11, vulnerable" if held else "12")
    ready.take(crew_offers(ready), "Advance")
    for mission in ("We struck", "We did"):
        with pytest.raises(RuleError, match="The Lampblacks"):
            ready.answer("advance a tier", mission, faction=firm)
    ready.answer("advance a tier", "We struck", faction=crows, exposed=exposed)
    assert (ready.crew.tier, ready.campaign.factions[crows].tier) == (1, 1)
    assert hold(ready, crows) == str(held or 12)
    assert "The Crows: Tier II → I" in [line.text for line in ready.receipt.lines]


@pytest.mark.parametrize(
    ("crew", "tier", "reason"),
    [({"rep": 2}, 1, "5 hold"), ({"coin": 3}, 1, "3 coin"), ({}, 3, "higher"), ({}, 0, "higher")],
)
def test_advancing_says_what_is_missing(ready, crew, tier, reason):
    """QS-5"""
    faction(ready, tier=tier, status=3)
    ready.do(edit, "crew", **crew)
    assert reason in crew_offers(ready)[0].refusal


def test_gangs_double_with_each_tier(table):
    """QS-6"""
    assert [people_at(table, tier) for tier in range(5)] == ["5", "10", "20", "40", "80"]


def test_the_worst_status_is_no_war(table):
    """QS-7"""
    assert [status_name(table, status) for status in (-2, -3)] == ["Unfriendly", "Hostile"]
    table.do(edit, "crew", tier=1, hold="weak")
    faction(table, status=-3)
    assert (crew_tier(table), free_activities(table, table.character(table.add()))) == (1, 2)


@pytest.mark.parametrize(("quiet", "statuses"), [(False, [1, -2, -1]), (True, [1, 0, 0])])
def test_a_mission_pleases_its_patron_even_when_quiet(table, quiet, statuses):
    """QS-8"""
    patron, enemy, hurt = (faction(table, name) for name in "ABC")
    table.do(ask, "payoff")
    table.answer("payoff", "Take", patron=patron, enemy=enemy, enmity="2", hurt=hurt, secret=quiet)
    assert [one.status for one in table.campaign.factions.values()] == statuses


@pytest.mark.parametrize(
    ("roles", "status"),
    [
        ({"patron": "A", "aided": "A"}, 1),
        ({"patron": "A", "hurt": "A"}, 1),
        ({"patron": "B", "enemy": "A", "hurt": "A"}, -1),
        ({"patron": "B", "enemy": "A", "aided": "A"}, 1),
        ({"patron": "B", "enemy": "A", "enemy 2": "A"}, -1),
    ],
)
def test_a_faction_has_one_part_in_a_payoff(table, roles, status):
    """QS-8"""
    ids = {name: faction(table, name) for name in "ABC"}
    table.do(ask, "payoff")
    table.answer("payoff", "Take", **{role: ids[name] for role, name in roles.items()})
    assert table.campaign.factions[ids["A"]].status == status


@pytest.mark.parametrize(("way", "statuses"), [("Take", [1, -1, -2, -1]), ("Abandon", [0] * 4)])
def test_a_mission_angers_each_of_its_patrons_enemies(table, way, statuses):
    """QS-8"""
    patron, first, second, third = (faction(table, name) for name in "ABCD")
    enemies = {"enemy": first, "enemy 2": second, "enmity 2": "2", "enemy 3": third}
    table.do(ask, "payoff")
    table.answer("payoff", way, patron=patron, **enemies)
    assert [one.status for one in table.campaign.factions.values()] == statuses


@pytest.mark.parametrize(("backer_tier", "left"), [(2, "9, vulnerable"), (3, "7, vulnerable")])
def test_each_factor_takes_hold(table, backer_tier, left):
    """QS-9"""
    crows, backer = faction(table, tier=2, hold=12), faction(table, "The Hive", tier=backer_tier)
    table.take(faction_offers(table, table.campaign.factions[crows]), "Strike at")
    table.answer("blow to hold", "Take", backer=backer, rank="2", claim="1", fame="2")
    assert hold(table, crows) == left


def test_a_score_moves_projects_either_way(table):
    """QS-10"""
    table.do(add_faction_clock, faction(table), "Regain control", 6)
    table.do(tick_clock, "clock-1", 3)
    table.do(set_phase, "aftermath")
    table.take([offer for item in checklist(table) for offer in item.offers], "Move their")
    table.answer("faction projects", "Remove", segments=2)
    table.answer("faction projects", "Add", segments=4)
    assert table.campaign.clocks["clock-1"].filled == 5


def test_a_claim_takes_its_hold_with_it(table):
    """QS-11"""
    crows, den = faction(table, tier=1, hold=10), place(table, "Gambling den")
    table.take(claim_offers(table, den), "Seize")
    assert "harder" in show_prompt(table, table.prompts("seize claim")[0].id).text
    with pytest.raises(RuleError, match="owner"):
        table.answer("seize claim", "Take it")
    table.answer("seize claim", "Take it", loser=crows)
    assert (hold(table, crows), describe_crew_hold(table)) == ("7", "3")
    assert table.campaign.factions[crows].status == -2
    table.do(lose_claim, place(table, "Lair"))
    assert describe_crew_hold(table) == "0"
    table.do(lose_claim, den, crows)
    assert hold(table, crows) == "10"


def test_the_thieves_map(table):
    """QS-13"""
    near = [one.name for one in table.crew.claims if in_reach(table.crew, one) and not one.lair]
    assert near == ["Watch reports", "Turf (1)", "Turf (1)", "Lookouts (Thieves)"]
    assert len(paths(table.crew)) == 3 * 4 + 2 * 5
    for number in range(15):
        table.do(seize_claim, number)
    assert describe_crew_hold(table) == str(1 + 1 + 2 + 3 + 4 + 3 + 3)
    table.do(set_phase, "downtime")
    assert table.crew.coin == 2
    crews = content(table).crews
    assert crews["Thieves"].abilities == crews["Shadows"].abilities
    assert "Thieves" not in content(Playing()).crews


@pytest.mark.parametrize(
    ("claim", "when", "roll"),
    [
        ("City records", "A burglary", "engagement"),
        ("Bazaar", "A shakedown", "engagement"),
        ("Ambush points", "A robbery", "engagement"),
        ("Lookouts (Thieves)", "Spotting or escaping trouble", "action"),
    ],
)
def test_a_thieves_claim_adds_its_die(table, claim, when, roll):
    """QS-13"""
    settings = {"who": table.add(), "trait": "survey", f"{claim}: {when}": True}
    without = table.open(roll, **settings).dice
    table.do(seize_claim, place(table, claim))
    assert table.pool.dice == without + 1


def test_each_fence_adds_a_coin(table):
    """QS-13"""
    for name in ("Luxury fence", "Street fence"):
        table.do(seize_claim, place(table, name))
    table.do(ask, "payoff")
    table.answer("payoff", "Take", haul="minor", **{"Street fence: A robbery": True})
    assert table.crew.coin == 3


def test_the_reference_follows_the_edition(table):
    entries = reference(table)
    ids = {id for one in entries for id in one.ids}
    assert {"QS-2", "QS-4", "QS-9"} <= ids and not ids & {"CORE-CREW-3", "CORE-FAC-2"}
    published = [one for one in entries if not one.variant]
    assert not re.findall(r" war\b|strong hold|ninth|[Rr]isky", repr(published))
    assert all(one.topic for one in entries)


def test_watch_reports_give_more_detail(table):
    """QS-13"""
    table.do(seize_claim, place(table, "Watch reports"))
    who = table.add(actions={"study": 1})
    table.open("gather information", who=who, **{"Watch reports: About a target": True})
    table.throw("4")
    assert table.campaign.last.result.headline == "Great detail"


def test_attributes_and_resistance_are_as_published(table):
    """CORE-ATT-2, CORE-RES-2"""
    who = table.add(actions={"attune": 2, "command": 1, "sway": 1, "prowl": 1})
    assert table.open("resistance", who=who, trait="resolve").dice == 3
    table.do(threaten, who, "harm", 3)
    table.answer("consequence", "Resist")
    table.do(set_roll, "ruling", "reduced")
    table.throw("2")
    table.answer("consequence", "Accept")
    character = table.character(who)
    assert (character.stress, [harm.level for harm in character.harm]) == (4, [2])


@pytest.mark.parametrize(("gains", "held"), [(True, "7"), (False, "5, vulnerable")])
def test_a_faction_gains_and_loses_hold_by_ones(table, gains, held):
    """QS-4"""
    crows = faction(table, tier=1)
    table.do(shift_faction_hold, crows, gains)
    assert hold(table, crows) == held


def test_with_no_factions_nothing_asks_for_one(table):
    """QS-8, QS-11"""
    table.do(ask, "payoff")
    controls = show_prompt(table, table.prompts("payoff")[0].id).controls
    assert "patron" not in [one.key for one in controls]
    table.take(claim_offers(table, place(table, "Drug den")), "Seize")
    table.answer("seize claim", "Take it")
    assert describe_crew_hold(table) == "3"


def test_turf_on_a_published_map_gives_one_hold(table):
    """QS-4"""
    table.do(edit, "crew", claims=claims_map(table, content(table).crews["Shadows"]))
    table.do(seize_claim, place(table, "Turf"))
    assert describe_crew_hold(table) == "1"


@pytest.mark.parametrize(("tier", "allowed"), [(2, False), (3, True), (4, True), (5, False)])
def test_the_last_rise_takes_18_hold_and_a_faction_one_or_two_tiers_up(table, tier, allowed):
    """QS-4, QS-5"""
    faction(table, tier=tier, status=3)
    table.do(edit, "crew", tier=2, rep=17, coin=4)
    assert "It takes 18 hold" in crew_offers(table)[0].refusal
    table.do(gain_rep, 1)
    assert (not crew_offers(table)[0].refusal) == allowed
    if allowed:
        table.take(crew_offers(table), "Advance")
        table.answer("advance a tier", "We did their job")
        assert table.receipt.lines[-1].text == "This is what the crew set out to become"


def test_a_patron_can_be_the_boss_and_one_more_enemy_is_always_offered(table):
    """QS-8"""
    patron, first, second = (faction(table, name) for name in "ABC")
    table.do(ask, "payoff")
    card = show_prompt(table, table.prompts("payoff")[0].id, {"patron": patron, "enemy": first})
    picks = {one.key: one for one in card.controls}
    assert patron in picks["boss"].options
    assert list(picks["enemy 2"].options) == ["", second]
