import pytest

from moondice.rules.core.character.coin import spendable
from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.crew.cohorts import add_cohort
from moondice.rules.core.crew.factions import add_faction_clock
from moondice.rules.core.downtime.activities import activities_left
from moondice.rules.core.downtime.assets import forget_asset
from moondice.rules.core.downtime.faction_clocks import note_faction_turn
from moondice.rules.core.table.checklist import checklist
from moondice.rules.core.table.edits import delete
from moondice.rules.core.table.scenes import end_downtime
from moondice.rules.engine.additions import crew_offers, faction_offers
from moondice.rules.engine.roll_kind import roll_controls
from moondice.rules.engine.rolling import set_roll
from moondice.rules.model.table import Score
from moondice.rules.views.table import players_view
from tests.evening import Evening

SERIES = [("3 1", 1), ("5 1", 2), ("6 1", 3), ("6 6", 5)]


@pytest.fixture
def game():
    game = Evening()
    game.wren = game.add("Wren", actions={"study": 2, "consort": 2, "tinker": 2})
    game.brack = game.add("Brack")
    game.set("crew", tier=2)
    game.enter("downtime")
    return game


def begin_again(game):
    game.do(end_downtime)
    game.enter("downtime")


def left(game, who):
    return activities_left(game, game.character(who))


def cool(game, dice="1 1", **settings):
    return game.roll("reduce heat", dice, who=game.wren, trait="consort", **settings)


def test_two_activities_are_free_and_more_cost_coin_or_rep(game):
    """CORE-DT-1."""
    game.set(game.wren, coin=1)
    game.set("crew", coin=1, rep=2)
    purses = []
    for pay in ("rep", "rep", "", "rep", ""):
        cool(game, pay=pay)
        purses.append((game.character(game.wren).coin, game.crew.coin, game.crew.rep))
    assert purses == [(1, 1, 2), (1, 1, 2), (0, 1, 2), (0, 1, 1), (0, 0, 1)]
    assert (left(game, game.wren), left(game, game.brack)) == (0, 2)
    begin_again(game)
    assert left(game, game.wren) == 2


def test_war_leaves_one_free_activity_unless_the_crew_is_used_to_it(game):
    """CORE-DT-1."""
    game.faction(status=-3)
    assert left(game, game.wren) == 1
    game.give("War Dogs")
    assert left(game, game.wren) == 2


def test_the_checklist_shows_who_has_done_what_and_skips_the_absent(game):
    ash = game.add("Ash", present=False, traumas=("Cold",))
    game.set(game.brack, traumas=("Soft",))
    cool(game)
    game.follow("Wren", "Train")
    game.answer("train", "Insight")
    assert [(one.title, one.detail, one.done) for one in checklist(game)] == [
        ("Wren", "Reduce heat and Train", True),
        ("Brack", "2 free · 1 stress if they abstain", False),
    ]
    game.do(end_downtime)
    assert (game.stress(ash), game.stress(game.brack), game.table.phase) == (0, 1, "free play")


def test_downtime_runs_on_through_free_play(game):
    cool(game)
    game.enter("free play", "downtime")
    assert left(game, game.wren) == 1


def test_a_friend_adds_a_die_and_coin_lifts_the_result_to_critical_at_most(game):
    """CORE-DT-2."""
    game.set("crew", heat=8, coin=4)
    game.set(game.wren, coin=1)
    assert cool(game, "5 1 1", friend=True, coin=3).dice == 3
    assert (game.crew.heat, game.character(game.wren).coin, game.crew.coin) == (3, 0, 3)


def test_coin_that_is_not_there_lifts_nothing(game):
    game.set("crew", heat=8, coin=1)
    cool(game)
    cool(game)
    cool(game, coin=1)
    assert (game.crew.heat, game.crew.coin) == (5, 0)


@pytest.mark.parametrize(
    ("dice", "coin", "quality", "spent"),
    [
        ("3 1", 0, 1, 0),
        ("5 1", 0, 2, 0),
        ("6 1", 0, 3, 0),
        ("6 6", 0, 4, 0),
        ("5 1", 3, 4, 2),
        pytest.param("5 1", 4, 5, 4, id="W26"),
    ],
)
def test_an_asset_is_rolled_on_tier(game, dice, coin, quality, spent):
    """CORE-DT-3."""
    game.set("crew", coin=4)
    assert game.roll("acquire asset", dice, who=game.brack, coin=coin).dice == 2
    assert (game.result.headline, game.crew.coin) == (f"Quality {quality}", 4 - spent)


def test_a_repeat_asset_is_easier_and_a_restricted_one_draws_heat(game):
    """CORE-DT-3."""
    game.roll("acquire asset", "4 4", who=game.wren, asset="Fire oil", restricted=True)
    assert game.crew.heat == 2
    assert game.open("acquire asset", who=game.brack, asset="fire oil ").dice == 3


@pytest.mark.parametrize(("dice", "ticks"), SERIES)
def test_a_project_starts_and_goes_on(game, dice, ticks):
    """CORE-DT-4."""
    game.roll("project", dice, who=game.wren, name="Map the sewers")
    game.roll("project", "1 1", who=game.wren)
    [clock] = game.campaign.clocks.values()
    assert (clock.name, clock.size, clock.owner) == ("Map the sewers", 8, game.wren)
    assert clock.filled == ticks + 1


@pytest.mark.parametrize(
    ("heat", "dice", "after"),
    [*((8, dice, 8 - ticks) for dice, ticks in SERIES), pytest.param(2, "6 6", 0, id="W27")],
)
def test_reducing_heat(game, heat, dice, after):
    """CORE-DT-5."""
    game.set("crew", heat=heat, wanted=1)
    cool(game, dice)
    assert (game.crew.heat, game.crew.wanted) == (after, 1)


def test_each_track_is_trained_once(game):
    """CORE-DT-6."""
    game.give("Prowess Training")
    for track in ("Prowess", "Playbook"):
        game.follow("Wren", "Train")
        game.answer("train", track)
    game.follow("Wren", "Train")
    assert game.character(game.wren).xp == {"prowess": 2, "playbook": 1}
    assert game.labels("train") == ["Insight +1", "Resolve +1"]


@pytest.mark.parametrize(("dice", "ticks"), SERIES)
def test_a_faction_rolls_its_tier_in_private(game, dice, ticks):
    """CORE-NPC-1."""
    faction = game.faction("The Crows", tier=2)
    for name in ("Take the docks", "Find the spy"):
        game.do(add_faction_clock, faction, name, 8)
    game.follow("Factions", "The Crows")
    game.throw(dice)
    assert players_view(game).roll is None
    assert game.step("Factions").secret
    game.next("The Crows")
    game.throw("1 1")
    assert [one.filled for one in game.campaign.clocks.values()] == [ticks, 1]
    assert game.step("Factions").done


def test_a_deleted_faction_is_forgotten_as_target_boss_and_mover(game):
    faction = game.faction()
    game.set("table", boss=faction, score=Score(target=faction))
    game.do(note_faction_turn, faction)
    game.do(delete, faction)
    assert faction not in game.table.to_json()


def test_a_maneuver_is_noted_for_the_gm_alone(game):
    """CORE-NPC-1."""
    faction = game.faction("The Crows", hold="weak")
    game.take(faction_offers(game, game.campaign.factions[faction]), "Maneuver")
    game.answer("maneuver", "Note", what="strengthens its hold")
    assert game.receipt.secret
    assert game.campaign.factions[faction].hold == "strong"


@pytest.mark.parametrize(("heat", "coin"), [(2, 3), (6, 0)])
def test_a_den_pays_the_best_die_less_heat_once(game, heat, coin):
    game.give("Vice Den")
    game.set("crew", heat=heat)
    game.follow("Income", "Vice Den")
    game.throw("5 2")
    assert (game.crew.coin, game.step("Income").offers) == (coin, [])


def test_abilities_act_as_downtime_begins_and_ends(game):
    game.do(end_downtime)
    game.set("crew", heat=1)
    game.give("High Society")
    game.give("No Traces")
    game.give("A Little Something on the Side", game.wren)
    game.enter("downtime")
    assert (game.crew.heat, game.crew.rep) == (0, 0)
    game.enter("plan")
    assert (game.crew.rep, [one.stash for one in game.at_table]) == (1, [2, 0])


def test_calculating_gives_one_spare_activity_to_anyone(game):
    game.set("crew", coin=4)
    game.give("Calculating", game.brack)
    for coin in (4, 4, 4, 3):
        cool(game)
        assert game.crew.coin == coin


def test_connected_lifts_a_result_for_nothing(game):
    game.set("crew", heat=8)
    game.give("Connected", game.wren)
    cool(game, "6 1")
    assert game.crew.heat == 3


def test_an_analyst_has_two_free_ticks(game):
    game.give("Analyst", game.wren)
    game.do(add_clock, "The cipher", 8, kind="project", owner=game.wren)
    for _ in range(2):
        game.follow("Wren", "Free tick")
    assert (game.campaign.clocks["clock-1"].filled, left(game, game.wren)) == (2, 2)
    assert not any(one.label.startswith("Free") for one in game.step("Wren").offers)


@pytest.mark.parametrize(("gift", "expected"), [("An extra", (3, 2)), ("+1d", (2, 3))])
def test_guile_gives_time_or_dice(game, gift, expected):
    game.give("Sinister Guile", game.wren)
    begin_again(game)
    game.answer("guile", gift)
    assert (left(game, game.wren), cool(game, "").dice) == expected


def test_all_hands_lets_a_cohort_take_one_activity(game):
    game.give("All Hands")
    game.do(add_cohort, "Flint", kind="expert")
    cool(game, "")
    game.do(set_roll, "cohort", "cohort-1")
    game.throw("1 1 1")
    assert left(game, game.wren) == 2
    cool(game, "")
    assert not game.toggles("Wren")


def test_a_cohort_heals_a_level_and_another_if_tended(game):
    """CORE-COH-3."""
    game.do(add_cohort, "The Rats", harm=3)
    begin_again(game)
    game.follow("Wren", "Upkeep")
    game.answer("upkeep", "Tend")
    assert (game.campaign.cohorts["cohort-1"].harm, left(game, game.wren)) == (1, 1)


@pytest.mark.parametrize(
    ("chore", "coin"),
    [pytest.param("Replace", 0, id="CORE-COH-3"), pytest.param("Hide", 2, id="CORE-CREW-5")],
)
def test_replacing_a_cohort_or_hiding_the_lair_takes_two_activities(game, chore, coin):
    game.set("crew", coin=4)
    game.give("Hidden Lair")
    game.do(add_cohort, "The Rats", harm=4)
    if chore == "Hide":
        game.take(crew_offers(game), "See to the lair")
    else:
        game.follow("Wren", "Upkeep")
    game.answer("upkeep", chore)
    assert (spendable(game, "crew"), left(game, game.wren)) == (coin, 0)
    assert game.campaign.cohorts["cohort-1"].harm == (0 if chore == "Replace" else 4)


def options_of(game, key):
    controls = roll_controls(game, game.campaign.roll)
    return next((list(one.options) for one in controls if one.key == key), None)


def test_an_extra_activity_offers_only_what_the_crew_has(game):
    """CORE-DT-1."""
    cool(game)
    cool(game, "")
    assert options_of(game, "pay") is None
    game.throw("1 1")
    for rep, ways in ((0, ["waived"]), (1, ["rep", "waived"])):
        game.set("crew", rep=rep)
        cool(game, "")
        assert options_of(game, "pay") == ways


def test_a_cohort_is_offered_the_work_if_it_is_fit_and_cannot_be_pushed(game):
    """CT-SMU."""
    game.give("All Hands")
    game.do(add_cohort, "The Rats", harm=3)
    cool(game, "")
    assert options_of(game, "cohort") is None
    game.do(add_cohort, "Flint", kind="expert")
    assert options_of(game, "cohort") == ["", "cohort-2"] and game.toggles("Push")
    game.do(set_roll, "cohort", "cohort-2")
    assert not game.toggles("Push")


def test_work_is_offered_on_unfinished_clocks_their_own_projects_first(game):
    """CORE-DT-4."""
    for kind, owner in (
        ("danger", game.wren),
        ("project", game.brack),
        ("project", game.wren),
        ("danger", None),
        ("project", game.wren),
    ):
        game.do(add_clock, "Work", kind=kind, owner=owner)
    game.set("clock-5", filled=4)
    game.open("project", who=game.wren)
    assert options_of(game, "clock") == ["clock-3", "clock-2", "clock-1", ""]


def test_an_asset_that_is_struck_out_is_no_longer_a_repeat(game):
    """CORE-DT-3."""
    for name in ("Boat", "Rope"):
        game.roll("acquire asset", "4 4", who=game.wren, asset=name)
    game.do(forget_asset, "Boat")
    pools = [game.open("acquire asset", who=game.wren, asset=one).dice for one in ("Boat", "Rope")]
    assert pools == [2, 3]


def test_the_factions_are_offered_one_at_a_time_and_can_be_rolled_again(game):
    """CORE-NPC-1."""
    factions = [game.faction(name, tier=1) for name in ("Crows", "Hive", "Lost")]
    for faction in factions:
        game.do(add_faction_clock, faction, "Grow", 8)
    game.do(add_faction_clock, factions[0], "Spy", 8)
    game.set("clock-1", filled=8)
    for _ in range(2):
        game.take(faction_offers(game, game.campaign.factions[factions[0]]), "Roll")
        game.throw("4")
    assert (game.campaign.clocks["clock-4"].filled, game.next_labels) == (4, ["Hive"])


def test_a_maneuver_keeps_the_gms_words(game):
    """CORE-NPC-1."""
    faction = game.faction("The Crows")
    game.take(faction_offers(game, game.campaign.factions[faction]), "Maneuver")
    game.answer("maneuver", "Note", what="applies pressure", how="a fire")
    assert game.said == ["The Crows applies pressure: a fire"]


def test_a_cohort_is_tended_once_in_a_downtime(game):
    """CORE-COH-3."""
    game.do(add_cohort, "The Rats", harm=3)
    game.follow("Wren", "Upkeep")
    game.answer("upkeep", "Tend")
    assert "Upkeep" not in [one.label for one in game.step("Brack").offers]


def test_a_barge_is_moved_for_one_activity_by_someone_who_is_here(game):
    """CT-SMU."""
    game.give("Barge")
    game.set("crew", coin=1)
    game.take(crew_offers(game), "See to the lair")
    game.answer("upkeep", "Move the lair")
    assert (left(game, game.wren), game.crew.coin) == (1, 1)
    for who in (game.wren, game.brack):
        game.set(who, present=False)
    assert "See to the lair…" not in [one.label for one in crew_offers(game)]
