import pytest

from moondice.rules.core.crew import rep
from moondice.rules.core.crew.claims import lose_claim, seize_claim
from moondice.rules.core.crew.factions import (
    at_war,
    set_status,
    shift_faction_hold,
    shift_status,
    status_name,
)
from moondice.rules.engine.additions import faction_offers
from moondice.rules.engine.prompts import dismiss
from moondice.rules.errors import RuleError
from tests.equipped import Equipped


def standing(game):
    return rep.crew_tier(game), rep.crew_hold(game)


def test_tiers_run_to_6_and_scale_counts_people():
    """CORE-CREW-1"""
    game = Equipped()
    people = [rep.people_at(game, scale) for scale in range(7)]
    assert people == ["1 or 2", "3 to 6", "12", "20", "40", "80", "160"]
    game.faction(tier=6)
    with pytest.raises(RuleError):
        game.faction(tier=7)


@pytest.mark.parametrize(("turf", "needed"), [(0, 12), (2, 10), (3, 9), (4, 8), (6, 6), (7, 6)])
def test_turf_shortens_the_rep_track_which_then_earns_no_more(turf, needed):
    """CORE-CREW-2, W32"""
    game = Equipped()
    for _ in range(turf):
        game.give("Turf")
    game.do(rep.gain_rep, 20)
    assert rep.rep_needed(game) == game.crew.rep == needed


def test_rep_needed_follows_turf_at_once():
    game = Equipped()
    game.found("Shadows")
    game.do(rep.gain_rep, 11)
    game.do(seize_claim, game.place_of("Turf"))
    assert rep.rep_needed(game) == 11 and game.prompts("rep is full")
    game.do(lose_claim, game.place_of("Turf"))
    assert rep.rep_needed(game) == 12 and not game.prompts("rep is full")


def test_full_rep_makes_weak_hold_strong_for_nothing():
    """CORE-CREW-3"""
    game = Equipped()
    game.set("crew", tier=1, hold="weak", coin=2)
    with pytest.raises(RuleError, match="not full"):
        game.do(rep.develop)
    game.do(rep.gain_rep, 12)
    game.answer("rep is full", "Strengthen hold")
    assert (*standing(game), game.crew.rep, game.crew.coin) == (1, "strong", 0, 2)


def test_full_rep_and_strong_hold_buy_a_tier_for_8_times_the_new_one():
    """CORE-CREW-3, W33"""
    game = Equipped()
    game.give("Turf")
    game.set("crew", tier=1, rep=11, coin=15)
    with pytest.raises(RuleError, match="16 coin"):
        game.do(rep.develop)
    wren = game.add(coin=3)
    game.do(rep.develop)
    assert (*standing(game), game.crew.rep, rep.turf(game)) == (2, "weak", 0, 1)
    assert (game.crew.coin, game.character(wren).coin) == (0, 2)


@pytest.mark.parametrize(
    ("perks", "cost"), [(["Patron"], 8), (["Hardcase"], 14), (["Patron", "Hardcase"], 6)]
)
def test_a_tier_can_cost_less(perks, cost):
    """CORE-JAIL-4, CT-ASS"""
    game = Equipped()
    game.set("crew", tier=1)
    for name in perks:
        game.give(name)
    assert rep.tier_cost(game) == cost


def test_losing_hold_step_by_step():
    """CORE-CREW-4"""
    game = Equipped()
    game.set("crew", tier=1)
    steps = []
    for _ in range(3):
        game.do(rep.lose_hold)
        steps.append(standing(game))
    assert steps == [(1, "weak"), (0, "weak"), (0, "weak")]
    assert "lair is under threat" in game.said[0]


def test_a_faction_gains_and_loses_hold_the_same_way():
    game = Equipped()
    id, steps = game.faction(tier=2), []
    for gains in (True, True, False, False):
        game.do(shift_faction_hold, id, gains)
        steps.append((game.campaign.factions[id].tier, game.campaign.factions[id].hold))
    assert steps == [(3, "weak"), (3, "strong"), (3, "weak"), (2, "weak")]


def test_status_starts_neutral_and_runs_from_war_to_allies():
    """CORE-FAC-1"""
    game = Equipped()
    id, seen = game.faction(), []
    for by in (0, 1, 1, 5, -4, -1, -5):
        game.do(shift_status, id, by)
        seen.append((status := game.campaign.factions[id].status, status_name(game, status)))
    assert seen == [
        (0, "Neutral"),
        (1, "Helpful"),
        (2, "Friendly"),
        (3, "Allies"),
        (-1, "Interfering"),
        (-2, "Hostile"),
        (-3, "War"),
    ]


@pytest.mark.parametrize(("hold", "in_war"), [("weak", (1, "weak")), ("strong", (2, "weak"))])
def test_wars_cost_one_step_of_hold_between_them_until_peace(hold, in_war):
    """CORE-FAC-2, W34"""
    game = Equipped()
    game.set("crew", tier=2, hold=hold)
    wars = [game.faction(status=-3), game.faction("The Hive", status=-3)]
    assert standing(game) == in_war
    game.do(set_status, wars[0], -2)
    assert at_war(game) and standing(game) == in_war
    game.do(set_status, wars[1], -2)
    assert standing(game) == (2, hold) and "The crew is at peace" in game.said


def test_fiends_count_wanted_levels_as_turf():
    """CT-BRA"""
    game = Equipped()
    game.set("crew", wanted=2)
    assert rep.rep_needed(game) == 12
    game.give("Fiends")
    assert rep.rep_needed(game) == 10


@pytest.mark.parametrize(("allies", "needed"), [(2, 10), (4, 9)])
def test_accord_counts_up_to_three_allies_as_turf(allies, needed):
    """CT-HAW"""
    game = Equipped()
    game.give("Accord")
    for status in (2, *[3] * allies):
        game.faction(status=status)
    assert rep.rep_needed(game) == needed


def test_leverage_adds_to_gains_of_rep_alone():
    """CT-SMU"""
    game = Equipped()
    game.give("Leverage")
    for amount in (2, 0, -1):
        game.do(rep.gain_rep, amount)
    assert game.crew.rep == 2


def test_the_good_stuff_is_two_above_tier():
    """CT-HAW"""
    game = Equipped()
    game.set("crew", tier=1)
    game.give("The Good Stuff")
    assert rep.product_quality(game) == 3


@pytest.mark.parametrize(("label", "hold"), [("Gain hold", "strong"), ("Lose hold", "weak")])
def test_no_faction_rises_past_tier_6(label, hold):
    """CORE-CREW-1"""
    game = Equipped()
    id = game.faction(tier=6)
    game.take(faction_offers(game, game.campaign.factions[id]), label)
    assert (game.campaign.factions[id].tier, game.campaign.factions[id].hold) == (6, hold)


def test_a_full_track_that_was_waved_away_does_not_ask_again():
    game = Equipped()
    game.do(rep.gain_rep, 12)
    game.do(dismiss, game.prompts("rep is full")[0].id)
    game.set("crew", coin=1)
    assert not game.prompts("rep is full")
