import pytest

from moondice.rules.core.character.abilities import untaken_abilities
from moondice.rules.core.character.coin import loose_coin, open_purse, withdraw
from moondice.rules.core.character.load import use_item
from moondice.rules.core.character.stress import trauma_count
from moondice.rules.core.clocks.progress import tick_clock
from moondice.rules.core.crew.claims import seize_claim
from moondice.rules.core.crew.founding import set_crew_type
from moondice.rules.core.table.evenings import xp_triggers
from moondice.rules.errors import RuleError
from moondice.rules.variants.house import liquidation
from tests.housemates import House


def liquidating(**answers):
    game = House("liquidating-stash")
    who = game.add(stash=12, coin=4, actions={"consort": 1})
    game.enter("downtime")
    game.activity(who, "Liquidate")
    game.answer("liquidate", "", stash=4, **answers)
    return game, who


def test_a_project_turns_stash_into_coin():
    """HOUSE-5, and its worked case."""
    game, who = liquidating()
    game.throw("6")
    assert (game.newest_clock.size, game.purse(who)) == (4, (4, 12))
    game.roll("project", "1", who=who)
    assert game.character(who).stash == 8
    assert game.card("spare coin").title == "4 coin to place"
    game.do(tick_clock, game.newest_clock.id, -1)
    game.do(tick_clock, game.newest_clock.id, 1)
    assert game.character(who).stash == 8


def test_with_no_clock_it_takes_one_activity():
    """HOUSE-5."""
    game, who = liquidating(size=0)
    assert (game.character(who).stash, loose_coin(game, who), game.campaign.clocks) == (8, 4, {})
    assert game.step("Wren").detail == "Liquidate · 1 free"


def test_the_clocks_size_is_a_setting():
    """HOUSE-5."""
    game, who = liquidating(size=8)
    assert game.newest_clock.size == 8
    game.do(liquidation.SIZE.turn, 6)
    game.activity(who, "Liquidate")
    game.answer("liquidate", "Only start", stash=40)
    assert (game.newest_clock.size, game.newest_clock.name) == (6, "Wren liquidates 8 stash")
    with pytest.raises(RuleError, match="from 0 to 48"):
        game.do(liquidation.SIZE.turn, 49)


def test_a_project_pays_only_the_stash_that_is_left_and_waits_for_the_switch():
    """HOUSE-5."""
    game, who = liquidating()
    game.do(withdraw, who, 5)
    game.flip("liquidating-stash")
    game.do(tick_clock, game.newest_clock.id, 4)
    assert "Wren: stash 2 → 0" in game.flip("liquidating-stash")
    assert loose_coin(game, who) == 5 + 2


def test_the_agent_turns_up_to_four_stash_once_in_each_downtime():
    """HOUSE-6."""
    game = House("agent")
    game.found("Hawkers")
    who, mate = game.add(stash=9), game.add("Brack", stash=3)
    game.enter("downtime")
    assert "See the Agent…" not in game.menu(who)
    game.do(seize_claim, game.place_of("Agent"))
    game.enter("score")
    assert "See the Agent…" not in game.menu(who)
    game.enter("downtime")
    for name in ("Wren", "Brack"):
        game.follow("The Agent", name)
        game.answer("agent", "Take", stash=9)
    assert (game.purse(who), game.purse(mate)) == ((4, 5), (3, 0))
    assert "See the Agent…" not in game.menu(who)
    game.enter("plan", "downtime")
    assert "See the Agent…" in game.menu(who)


@pytest.mark.parametrize(("crew_type", "claims"), [("Hawkers", 16), ("Bravos", 15)])
def test_only_hawkers_are_given_the_agent(crew_type, claims):
    """HOUSE-6."""
    game = House()
    game.found(crew_type)
    before = game.crew
    assert game.flip("agent")
    assert len(game.crew.claims) == claims
    game.flip("agent")
    assert game.crew == before


def test_a_swindler_sells_stash_for_what_the_gm_says():
    """HOUSE-7."""
    game = House()
    who = game.make("Slide")
    game.set(who, stash=6)
    assert "Swindler" not in [one.name for one in untaken_abilities(game, who)]
    game.flip("swindler")
    assert "Swindler" in [one.name for one in untaken_abilities(game, who)]
    assert not [label for label in game.menu(who) if label.startswith("Sell stash")]
    game.give("Swindler", who)
    game.from_menu(who, "Sell stash")
    assert "breaks off before it gives a rate" in game.card("swindle").text
    game.answer("swindle", "Sell", stash=4, coin=3)
    assert game.purse(who) == (3, 2)
    game.set(who, stash=0)
    assert not [label for label in game.menu(who) if label.startswith("Sell stash")]


def test_a_pawned_item_cannot_be_carried_until_it_is_redeemed():
    """HOUSE-7."""
    game = House()
    who = game.make("Leech")
    place, item = next((n, one) for n, one in enumerate(game.character(who).items) if one.uses)
    game.carry(who, item.name)
    game.flip("pawn-shop")
    assert "Pawn an item…" not in game.menu(who)
    game.do(seize_claim, game.place_of("Pawn shop"))
    game.from_menu(who, "Pawn an item")
    assert "Armor" not in game.card("pawn").controls[0].options
    game.answer("pawn", "Pawn it", item=item.name, coin=3)
    assert (game.character(who).coin, game.carried(who)) == (3, [])
    assert game.badges(who) == [f"In pawn: {item.name}"]
    game.from_menu(who, "Pawn an item")
    assert item.name not in game.card("pawn").controls[0].options
    assert "can carry" in game.flip("pawn-shop")[-1]
    game.carry(who, item.name)
    game.flip("pawn-shop")
    with pytest.raises(RuleError, match="in pawn"):
        game.carry(who, item.name)
    with pytest.raises(RuleError, match="in pawn"):
        game.do(use_item, who, place, 1)
    game.from_menu(who, "Redeem")
    game.answer("redeem", "Pay 2 coin", coin=2)
    game.carry(who, item.name)
    assert (game.character(who).coin, game.carried(who)) == (1, [item.name])


@pytest.mark.parametrize(
    ("stash", "pool", "dice", "price"),
    [(25, 2, "5 2", 1), (7, 0, "6 3", 2), (10, 1, "6", 0), (20, 2, "6 6", 0)],
)
def test_greasing_palms_rolls_lifestyle_and_costs_coin(stash, pool, dice, price):
    """HOUSE-8, and its worked cases."""
    game = House("greasing-palms")
    who = game.add(stash=stash, coin=3, stress=2)
    game.threaten(who, 1, "heat")
    game.answer("consequence", "Grease palms")
    assert game.pool.dice == pool
    game.throw(dice)
    assert (game.character(who).coin, game.stress(who)) == (3 - price, 2)
    assert (game.prompts("consequence"), game.crew.heat) == ([], 0)


def short_of_coin(*variants, **fields):
    game = House("greasing-palms", *variants)
    who = game.add(**{"coin": 1, "stash": 4, **fields})
    game.set("crew", coin=4)
    game.from_menu(who, "Grease palms")
    assert "75% that 1 coin is too little" in game.forecast
    game.throw("6 3")
    assert (game.character(who).coin, game.crew.coin) == (0, 4)
    return game, who


def test_only_their_own_coin_will_do():
    """HOUSE-8."""
    game, who = short_of_coin()
    game.answer("short of coin", "Take 2 from stash")
    assert (game.purse(who), game.character(who).traumas) == ((0, 2), ())


def test_a_debt_fills_a_trauma_slot_until_it_is_paid_with_one_more():
    """HOUSE-9, and its worked case."""
    game, who = short_of_coin("neck-deep")
    assert (game.badges(who), trauma_count(game, game.character(who))) == (["Owes 1"], 1)
    assert "Struggled with their debt" in xp_triggers(game, game.character(who))
    game.set(who, coin=1)
    game.from_menu(who, "Pay off")
    assert game.labels("debt") == []
    game.set(who, coin=2)
    game.answer("debt", "Pay 2 coin")
    assert (game.character(who).coin, game.character(who).traumas, game.badges(who)) == (0, (), [])
    assert "Struggled with their debt" not in xp_triggers(game, game.character(who))


def test_more_debt_joins_the_same_slot_and_outlasts_the_switch():
    """HOUSE-9."""
    game, who = short_of_coin("neck-deep")
    game.roll("grease palms", "1 1", who=who)
    game.flip("neck-deep")
    assert game.character(who).traumas == ()
    game.flip("neck-deep")
    assert (game.badges(who), game.character(who).traumas) == (["Owes 3"], ("Debt",))
    game.set(who, traumas=())
    assert game.badges(who) == []


def test_a_debt_in_the_last_slot_ends_a_career():
    """HOUSE-9."""
    game, who = short_of_coin("neck-deep", traumas=("Cold", "Soft", "Haunted"))
    game.answer("career ends", "Retire")
    assert game.character(who).standing == "retired"


def test_a_crew_that_turns_to_hawking_is_given_the_agent():
    """HOUSE-6."""
    game = House("agent")
    game.found("Bravos")
    game.do(set_crew_type, "Hawkers")
    assert [one.name for one in game.crew.claims[15:]] == ["Agent"]


def test_a_sale_that_is_shelved_frees_its_stash():
    """HOUSE-5."""
    game, who = liquidating()
    game.set(game.newest_clock.id, archived=True)
    game.activity(who, "Liquidate")
    game.answer("liquidate", "Only start", stash=12)
    assert game.newest_clock.name == "Wren liquidates 12 stash"


@pytest.mark.parametrize(("holder", "offered"), [("character-1", True), ("crew", False)])
def test_liquidating_is_offered_beside_the_quick_withdrawal(holder, offered):
    """HOUSE-5."""
    game = House("liquidating-stash")
    game.add(stash=4)
    game.do(open_purse, holder)
    assert ("Liquidate…" in game.labels("move coin")) == offered


def test_someone_with_no_debt_hears_nothing_of_it():
    """HOUSE-9."""
    game = House("greasing-palms", "neck-deep")
    who = game.add(coin=2)
    game.roll("grease palms", "1 1", who=who)
    assert (game.said[1:], game.character(who).traumas) == (["Wren: coin 2 → 0"], ())


def test_pawning_one_item_leaves_the_rest_in_hand_and_a_last_coin_redeems_it():
    """HOUSE-7."""
    game = House()
    who = game.make("Lurk")
    game.flip("pawn-shop")
    game.do(seize_claim, game.place_of("Pawn shop"))
    game.carry(who, "Lantern")
    game.from_menu(who, "Pawn an item")
    game.answer("pawn", "Pawn it", coin=2)
    assert game.carried(who) == ["Lantern"]
    game.from_menu(who, "Redeem")
    game.answer("redeem", "Pay 2 coin")
    assert (game.character(who).coin, game.badges(who)) == (0, [])


def test_a_shortfall_can_take_the_last_of_a_stash():
    """HOUSE-8."""
    game, who = short_of_coin(stash=2)
    game.answer("short of coin", "Take 2 from stash")
    assert game.purse(who) == (0, 0)
