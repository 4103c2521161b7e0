import pytest

from moondice.campaign.packs import shipped_packs
from moondice.rules.core.book import CORE
from moondice.rules.core.crew.claims import (
    ask_for_prison_claim,
    claim_offers,
    in_reach,
    lose_claim,
    seize_claim,
    set_owner,
    write_claim,
)
from moondice.rules.core.crew.founding import set_crew_type
from moondice.rules.core.crew.rep import turf
from moondice.rules.core.crew.upgrades import add_upgrade, find_upgrade, mark_upgrade
from moondice.rules.engine.rulebook import Rulebook
from tests.equipped import Equipped


@pytest.fixture
def game():
    game = Equipped()
    game.found("Shadows")
    return game


def reachable(game):
    return [one.square for one in game.crew.claims if not one.held and in_reach(game.crew, one)]


def test_paths_lead_from_the_lair_through_what_is_held(game):
    """CORE-CREW-6"""
    assert reachable(game) == [3, 7, 9, 13]
    game.do(seize_claim, 9 - 1)
    assert reachable(game) == [3, 4, 7, 10, 13]
    game.do(seize_claim, 1 - 1)
    assert reachable(game) == [3, 4, 7, 10, 13]


def test_seizing_a_claim_costs_2_status_with_the_loser_and_may_please_its_enemy(game):
    """CORE-CREW-6"""
    loser, enemy = game.faction(), game.faction("The Hive")
    game.take(claim_offers(game, game.place_of("Tavern")), "Seize it")
    assert "harder" in game.card("seize claim").text
    game.answer("seize claim", "Take it", loser=loser, pleased=enemy)
    assert [one.status for one in game.campaign.factions.values()] == [-2, 1]
    assert game.crew.claims[game.place_of("Tavern")].held


def test_a_lost_lair_suspends_every_claim(game):
    """CORE-CREW-6"""
    game.do(seize_claim, game.place_of("Turf"))
    game.do(lose_claim, game.place_of("Lair"))
    assert turf(game) == 0
    game.do(seize_claim, game.place_of("Lair"))
    assert turf(game) == 1


def test_a_blank_crew_writes_in_its_own_map():
    game = Equipped()
    game.found()
    game.do(write_claim, "Warehouses", 2)
    game.do(write_claim, "Bell tower: we hear everything")
    game.do(seize_claim, 2)
    assert game.open("acquire asset", who=game.add()).dice == 1
    assert (game.crew.claims[2].square, game.crew.claims[-1].square) == (3, None)


def test_prison_claims_can_each_be_won_so_many_times(game):
    """CORE-JAIL-4"""
    won = []
    while True:
        game.do(ask_for_prison_claim)
        if not (labels := game.labels("prison claim")):
            break
        won.append(labels[0].partition(":")[0])
        game.answer("prison claim", labels[0])
    assert {name: won.count(name) for name in won} == {
        "Allied Claim": 4,
        "Cell Block Control": 1,
        "Guard Payoff": 2,
        "Hardcase": 1,
        "Parole Influence": 1,
        "Smuggling": 2,
    }


def test_an_allied_claim_is_another_crew_types_and_never_turf(game):
    """CORE-JAIL-4"""
    game.do(ask_for_prison_claim)
    offered = game.card("prison claim").controls[0].options
    assert not {"Turf", "Lair", "Tavern", "Hardcase"} & offered.keys()
    game.answer("prison claim", "Allied Claim: Warehouses", borrowed="Warehouses")
    assert game.open("acquire asset", who=game.add()).dice == 1


def borrowable(game):
    game.do(ask_for_prison_claim)
    return game.card("prison claim").controls[0].options


def test_a_claim_is_borrowed_once(game):
    """CORE-JAIL-4"""
    assert "Warehouses" in borrowable(game)
    game.answer("prison claim", "Allied Claim", borrowed="Warehouses")
    assert "Warehouses" not in borrowable(game)


def test_turf_that_gives_hold_cannot_be_borrowed_either():
    """CORE-JAIL-4, QS-13"""
    offered = borrowable(Equipped("quick-start"))
    assert "Gambling den" in offered and not [one for one in offered if "Turf" in one]


def test_picking_the_crews_own_type_again_leaves_its_map_alone(game):
    game.do(write_claim, "Bell tower: we hear everything", 0)
    game.do(set_owner, 1, game.faction())
    before = game.crew
    game.do(set_crew_type, "Shadows")
    assert game.crew == before


def test_a_new_crew_type_keeps_what_is_held_on_its_map_or_off_it(game):
    for name in ("Tavern", "Lookouts"):
        game.do(seize_claim, game.place_of(name))
    game.do(write_claim, "Bell tower")
    game.do(set_crew_type, "Smugglers")
    kept = [(one.name, one.square) for one in game.crew.claims if one.held or not one.square]
    assert kept == [("Tavern", 5), ("Lair", 8), ("Lookouts", None), ("Bell tower", None)]


def test_writing_in_an_upgrade_that_the_crew_has_takes_no_box_away(game):
    """CORE-CREW-5"""
    for _ in range(3):
        game.do(mark_upgrade, "Mastery")
    game.do(add_upgrade, "Mastery")
    assert find_upgrade(game, "Mastery").marked == 4


def test_a_claims_owner_is_the_one_who_loses_it(game):
    """CORE-CREW-6"""
    owner = game.faction()
    game.do(set_owner, game.place_of("Tavern"), owner)
    for name in ("Tavern", "Lookouts"):
        game.take(claim_offers(game, game.place_of(name)), "Seize it")
        game.answer("seize claim", "Take it")
    assert game.campaign.factions[owner].status == -2


def test_the_prompt_to_seize_goes_when_another_claim_takes_the_square(game):
    game.take(claim_offers(game, 0), "Seize it")
    game.do(write_claim, "Bell tower", 0)
    assert not game.prompts("seize claim")


def test_with_no_maps_any_claim_but_turf_or_a_prisons_can_be_borrowed():
    """CORE-JAIL-4"""
    game = Equipped()
    game.rulebook = Rulebook(CORE, packs=lambda: shipped_packs()[:1])
    assert {"Turf", "Hardcase", "Envoy"} & borrowable(game).keys() == {"Envoy"}


def test_a_crew_keeps_the_coin_that_it_earned_before_it_was_founded():
    """CORE-NEW-2"""
    game = Equipped()
    game.set("crew", coin=4)
    game.found()
    assert game.crew.coin == 4
