import pytest

from moondice.rules.core.downtime.faction_clocks import advance_faction, faction_turns
from moondice.rules.core.downtime.training import train
from moondice.rules.core.table.checklist import checklist
from moondice.rules.core.table.evenings import end_evening, start_evening
from moondice.rules.engine.additions import faction_offers, table_offers
from moondice.rules.errors import RuleError
from moondice.rules.variants.house.dealt_dice import dealing
from moondice.rules.variants.house.dynamic_downtime import BANK
from tests.housemates import House


def scheming(*variants, tier=2, clocks=2):
    game = House(*variants)
    faction = game.faction(tier=tier)
    return game, faction, [game.clock(f"Plot {n}", 8, faction) for n in range(clocks)]


def test_four_characters_taking_two_activities_each_bank_eight():
    """HOUSE-3."""
    game = House("dynamic-downtime")
    crew = [game.add(name) for name in "ABCD"]
    game.enter("downtime")
    for who in crew:
        game.do(train, who, "insight")
        game.roll("reduce heat", "3 4", who=who)
    assert game.step("The GM’s bank").detail.startswith("8 dice")


@pytest.mark.parametrize("phase", ["downtime", "score"])
def test_any_number_of_activities_cost_nothing(phase):
    """HOUSE-3, in downtime or as flashbacks."""
    game = House("dynamic-downtime")
    who = game.add(coin=2)
    game.set("crew", coin=2, rep=2)
    game.enter(phase)
    for _ in range(5):
        game.roll("reduce heat", "3 4", who=who)
    assert (game.character(who).coin, game.crew.coin, game.crew.rep) == (2, 2, 2)
    assert BANK.read(game) == 5


def test_the_gm_splits_the_bank_among_factions():
    """HOUSE-3."""
    game, first, (plot,) = scheming("dynamic-downtime", tier=5, clocks=1)
    other = game.clock("Rival plot", 8, game.faction("The Lamps"))
    game.enter("downtime")
    game.do(BANK.turn, 5)
    game.follow("The GM’s bank", "The Dockers")
    assert game.pool.dice == 3
    game.tick(banked=1)
    game.throw("4")
    game.follow("The GM’s bank", "The Lamps")
    game.throw("6 6 1 1")
    assert (game.filled(plot, other), BANK.read(game)) == ([2, 5], 0)
    assert "bank is empty" in faction_offers(game, game.campaign.factions[first])[0].refusal
    with pytest.raises(RuleError, match="bank is empty"):
        game.do(advance_faction, first)


def test_the_bank_outlasts_the_switch():
    """HOUSE-3."""
    game = House("dynamic-downtime")
    game.do(BANK.turn, 3)
    assert "3 dice" in game.flip("dynamic-downtime")[0]
    assert game.flip("dynamic-downtime") == ["The GM’s bank still holds 3 dice"]


@pytest.mark.parametrize(
    ("tier", "dice", "deal", "ticks"),
    [
        (2, "2 6", None, [3, 1]),
        (2, "2 6", ["2", "6"], [1, 3]),
        (2, "4 5", None, [2, 2, 0]),
        (2, "4 5", ["", "5", "4"], [0, 2, 2]),
        (3, "6 6 1", ["66", "1"], [5, 1]),
        (2, "6 6", None, [3, 3]),
        (0, "6 2", None, [1, 0]),
    ],
)
def test_a_factions_dice_are_dealt_onto_its_clocks(tier, dice, deal, ticks):
    """HOUSE-4, and its worked cases."""
    game, faction, clocks = scheming("faction-dice", tier=tier, clocks=len(ticks))
    game.do(advance_faction, faction)
    game.throw(dice)
    assert not any(game.filled(*clocks))
    game.answer("deal dice", "Tick", **dict(zip(clocks, deal or (), strict=False)))
    assert game.filled(*clocks) == ticks
    assert game.receipt.secret


def test_no_die_is_dealt_twice():
    """HOUSE-4."""
    game, faction, clocks = scheming("faction-dice")
    game.do(advance_faction, faction)
    game.throw("6 2")
    with pytest.raises(RuleError, match="only one clock"):
        game.answer("deal dice", "Tick", **dict.fromkeys(clocks, "6"))
    assert dealing("62", {"a": "6", "b": "2"}, "b", "6") == {"a": "2", "b": "6"}
    assert dealing("66", {"a": "6", "b": "6"}, "a", "66") == {"a": "66", "b": ""}
    assert dealing("62", {"a": "6", "b": ""}, "a", "") == {"a": "", "b": ""}


def test_the_factions_move_between_evenings():
    """HOUSE-4."""
    game, _, clocks = scheming("faction-dice")
    game.enter("downtime")
    for ticks in ([2, 1], [4, 2]):
        game.do(start_evening, ())
        assert not faction_turns(game)
        game.do(end_evening, "")
        game.answer("factions turn", "The Dockers")
        game.throw("5 1")
        game.answer("deal dice", "Tick")
        assert (game.filled(*clocks), game.prompts("factions turn")) == (ticks, [])


def test_banked_dice_replace_the_tier():
    """HOUSE-4, with HOUSE-3."""
    game, faction, clocks = scheming("faction-dice", "dynamic-downtime", tier=1, clocks=3)
    game.do(BANK.turn, 3)
    game.do(advance_faction, faction)
    game.throw("6 4 1")
    game.answer("deal dice", "Tick")
    assert (game.filled(*clocks), BANK.read(game)) == ([3, 2, 1], 0)


@pytest.mark.parametrize(
    ("variants", "title", "detail"),
    [
        pytest.param(["faction-dice"], "Factions", "Roll Tier, and deal the dice", id="HOUSE-4"),
        pytest.param(["dynamic-downtime"], "The GM’s bank", "1 die to split", id="HOUSE-3"),
        pytest.param(["dynamic-downtime", "faction-dice"], "The GM’s bank", "1 die", id="both"),
    ],
)
def test_the_checklist_has_one_step_for_the_factions(variants, title, detail):
    game, _, _ = scheming(*variants)
    game.enter("downtime")
    game.do(BANK.turn, 1)
    (item,) = [one for one in checklist(game) if "The Dockers" in [o.label for o in one.offers]]
    assert item.title == title and item.detail.startswith(detail)


def test_dice_that_are_not_yet_dealt_outlast_the_switch():
    """HOUSE-4."""
    game, faction, clocks = scheming("faction-dice")
    game.do(advance_faction, faction)
    game.throw("6 2")
    assert game.flip("faction-dice") == ["Dice not yet dealt for The Dockers are put by"]
    game.flip("faction-dice")
    game.answer("deal dice", "Tick")
    assert game.filled(*clocks) == [3, 1]


def test_the_bank_is_set_by_hand_and_spent_from_the_table():
    """HOUSE-3."""
    game, _, _ = scheming("dynamic-downtime")
    game.take(table_offers(game), "Bank: 0 dice")
    game.answer("bank", "Make it 4", dice=4)
    game.take(table_offers(game), "Bank: 4 dice")
    game.answer("bank", "The Dockers")
    assert game.pool.dice == 4
