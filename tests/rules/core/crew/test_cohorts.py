import pytest

from moondice.rules.core.crew import cohorts
from moondice.rules.core.crew.cohort_action import action_offer
from moondice.rules.core.rolls.action import effect_of
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.engine.prompts import ask
from moondice.rules.model.cohort import EDGES, FLAWS, Cohort
from tests.equipped import Equipped


def crew_with(tier=1, **fields):
    game = Equipped()
    game.set("crew", tier=tier)
    game.do(cohorts.add_cohort, "", **{"types": ("Thugs",), **fields})
    return game


def cohort(game):
    return list(game.campaign.cohorts.values())[-1]


def dice(game, **settings):
    return game.open("cohort action", who=cohort(game).id, **settings).dice


@pytest.mark.parametrize(("kind", "quality", "scale"), [("gang", 2, 2), ("expert", 3, 0)])
def test_quality_and_scale_follow_tier(kind, quality, scale):
    """CORE-COH-1"""
    game = crew_with(tier=2, kind=kind)
    assert (dice(game), cohorts.cohort_scale(game, cohort(game))) == (quality, scale)
    assert dice(game, unsuited=True) == 0


def test_elite_thugs_at_tier_1_roll_2d():
    """CORE-COH-1, W37"""
    game = crew_with()
    game.give("Elite Skulks")
    assert dice(game) == 1
    game.give("Elite Thugs")
    assert dice(game, position="desperate") == 2
    game.throw("6 3")
    assert game.campaign.last.result.headline == "Success"


@pytest.mark.parametrize(
    ("edges", "flaws", "fine"),
    [(0, 0, False), (1, 1, True), (2, 1, False), (2, 2, True), (3, 3, False)],
)
def test_a_cohort_has_one_or_two_edges_and_as_many_flaws(edges, flaws, fine):
    """CORE-COH-2"""
    one = Cohort(id="cohort-1", name="Thugs", edges=EDGES[:edges], flaws=FLAWS[:flaws])
    assert (not cohorts.cohort_warning(one)) == fine


@pytest.mark.parametrize(
    ("harm", "pool", "effect", "acts"),
    [
        (0, 2, "standard", True),
        (1, 2, "limited", True),
        (2, 1, "limited", True),
        (3, 1, "limited", False),
    ],
)
def test_harm_weakens_impairs_and_breaks(harm, pool, effect, acts):
    """CORE-COH-3"""
    game = crew_with(tier=2, harm=harm)
    assert (dice(game), effect_of(game, game.campaign.roll)) == (pool, effect)
    assert (not action_offer(game, cohort(game)).refusal) == acts


def test_a_leader_gives_effect_and_armor_and_keeps_the_broken_fighting():
    """PB-CUT"""
    game = crew_with()
    game.give("Leader", game.add())
    dice(game)
    game.switch("Leader")
    assert effect_of(game, game.campaign.roll) == "great"
    assert cohorts.cohort_armor(game, cohort(game)) == 1
    assert not action_offer(game, cohort(game).but(harm=3)).refusal
    assert action_offer(game, cohort(game).but(harm=4)).refusal


@pytest.mark.parametrize(
    ("claim", "type"), [("Training Rooms", "Skulks"), ("Barracks", "Thugs"), ("Cloister", "Adepts")]
)
def test_a_claim_adds_scale_to_one_type(claim, type):
    game = crew_with(types=(type,))
    game.give(claim)
    assert cohorts.cohort_scale(game, cohort(game)) == 2
    assert cohorts.cohort_scale(game, cohort(game).but(types=("Rooks",))) == 1


@pytest.mark.parametrize("ability", ["Blood Brothers", "Zealotry"])
def test_a_crew_ability_offers_cohorts_a_die(ability):
    """CT-BRA, CT-CUL"""
    game = crew_with()
    game.give(ability)
    assert dice(game) == 1
    game.switch(ability)
    assert game.pool.dice == 2


def test_blood_brothers_are_all_thugs():
    """CT-BRA"""
    game = crew_with(types=("Rooks",))
    game.give("Blood Brothers")
    game.give("Elite Thugs")
    assert dice(game) == 2


def test_a_hooked_gang_gains_quality_for_an_added_flaw():
    """CT-HAW"""
    game = crew_with(edges=("Loyal",), flaws=("Wild",))
    game.give("Hooked")
    assert dice(game) == 1
    game.set(cohort(game).id, flaws=("Wild", "Savage"))
    assert dice(game) == 2


def test_a_vehicle_of_the_family_has_quality_tier_plus_1_and_reavers_armor_it():
    """CT-SMU"""
    game = crew_with()
    game.give("Like Part of the Family")
    game.give("Reavers")
    assert (cohort(game).kind, dice(game)) == ("vehicle", 2)
    assert [cohorts.cohort_armor(game, one) for one in game.campaign.cohorts.values()] == [0, 1]


def test_a_cohort_can_be_elite_with_no_upgrade():
    """CORE-COH-1"""
    assert dice(crew_with(elite=True)) == 2


def test_downtime_mends_a_cohorts_armor_and_raises_no_dead():
    """CORE-COH-3"""
    game = crew_with(harm=4, armor_used=1)
    game.do(set_phase, "downtime")
    assert (cohort(game).harm, cohort(game).armor_used) == (4, 0)


@pytest.mark.parametrize(("kind", "type"), [("expert", "Locksmith"), ("gang", "Adepts")])
def test_an_expert_has_any_speciality_and_a_gang_one_of_the_five_types(kind, type):
    """CORE-COH-1, CORE-COH-2"""
    game = Equipped()
    game.do(ask, "cohort")
    game.answer("cohort", "Recruit", kind=kind, type="Locksmith", edge="Loyal", flaw="Wild")
    one = cohort(game)
    assert (one.types, one.edges, one.flaws) == ((type,), ("Loyal",), ("Wild",))
