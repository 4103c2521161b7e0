import pytest

from moondice.rules.core.character import coin
from moondice.rules.core.character.coin import SpareCoinSettings
from moondice.rules.core.crew.upgrades import find_upgrade, set_upgrade
from moondice.rules.core.table.edits import delete
from moondice.rules.engine.prompts import dismiss
from moondice.rules.errors import RuleError
from tests.equipped import Equipped


def wealth(game):
    sheets = sum(one.coin + one.stash for one in game.campaign.characters.values())
    return (
        sheets
        + game.crew.coin
        + sum(SpareCoinSettings.of(one).coin for one in game.prompts("spare coin"))
    )


@pytest.mark.parametrize(("vaults", "kept"), [(0, 4), (1, 8), (2, 16)])
def test_the_crew_keeps_4_coin_or_8_or_16_with_vaults(vaults, kept):
    """CORE-COIN-1"""
    game = Equipped()
    wren = game.add()
    for _ in range(vaults):
        game.give("Vault")
    game.do(coin.gain_coin, "crew", 20)
    game.do(coin.gain_coin, wren, 20)
    assert (game.crew.coin, game.character(wren).coin) == (kept, 4)


def test_more_coin_than_can_be_held_waits_to_be_placed_and_none_vanishes():
    """CORE-COIN-1"""
    game = Equipped()
    wren, brack = game.add(coin=3), game.add("Brack", coin=2)
    game.do(coin.gain_coin, wren, 9)
    assert wealth(game) == 14
    with pytest.raises(RuleError):
        game.do(dismiss, game.prompts("spare coin")[0].id)
    game.answer("spare coin", "Give 2 to Brack", to=brack)
    game.answer("spare coin", "Give 4 to", to="crew")
    game.answer("spare coin", "Stash 1", to=wren, amount=1)
    assert wealth(game) == 14
    game.answer("spare coin", "Spend 1")
    assert (game.character(wren).coin, game.character(wren).stash, game.crew.coin) == (4, 1, 4)
    assert not game.prompts("spare coin")


def test_sharing_out_leaves_the_odd_coin_and_what_a_purse_cannot_take():
    game = Equipped()
    wren, brack = game.add(coin=3), game.add("Brack")
    game.do(coin.gain_coin, "crew", 9)
    game.answer("spare coin", "Share out 2 each")
    assert (game.character(wren).coin, game.character(brack).coin) == (4, 2)
    assert (coin.loose_coin(game, "crew"), coin.loose_coin(game, wren)) == (1, 1)


def test_loose_coin_outlives_its_holder():
    game = Equipped()
    wren = game.add()
    game.do(coin.gain_coin, wren, 6)
    game.do(delete, wren)
    game.answer("spare coin", "Give 2")
    assert game.crew.coin == 2


def test_losing_a_vault_spills_its_coin():
    game = Equipped()
    game.give("Vault")
    game.do(coin.gain_coin, "crew", 7)
    game.do(set_upgrade, find_upgrade(game, "Vault"), 0)
    assert (game.crew.coin, coin.loose_coin(game, "crew")) == (4, 3)


def test_loose_coin_is_spent_first_and_nobody_overspends():
    game = Equipped()
    game.do(coin.gain_coin, "crew", 6)
    with pytest.raises(RuleError, match="takes 7 coin"):
        game.do(coin.spend_coin, "crew", 7)
    game.do(coin.spend_coin, "crew", 3)
    assert (game.crew.coin, game.prompts("spare coin")) == (3, [])


def test_opening_a_purse_twice_leaves_one_form():
    game = Equipped()
    wren = game.add(coin=3)
    for _ in range(2):
        game.do(coin.open_purse, wren)
    assert len(game.campaign.prompts) == 1


def test_stash_goes_in_at_one_for_one_and_comes_out_at_two_for_one():
    """CORE-COIN-2, W31"""
    game = Equipped()
    wren = game.add(coin=3, stash=2)
    game.do(coin.open_purse, wren)
    game.answer("move coin", "Stash", amount=3)
    assert (game.character(wren).coin, game.character(wren).stash) == (0, 5)
    with pytest.raises(RuleError, match="6 stash"):
        game.do(coin.withdraw, wren, 3)
    game.do(coin.open_purse, wren)
    game.answer("move coin", "Withdraw", amount=2)
    assert (game.character(wren).coin, game.character(wren).stash) == (2, 1)


def test_a_full_stash_takes_no_deposit():
    """CORE-COIN-2"""
    game = Equipped()
    wren = game.add(coin=3, stash=39)
    with pytest.raises(RuleError, match="room for 1"):
        game.do(coin.deposit, wren, 2)


@pytest.mark.parametrize(
    ("stash", "fate", "lifestyle"),
    [
        (9, "poor", 0),
        (10, "poor", 1),
        (11, "meager", 1),
        (20, "meager", 2),
        (21, "modest", 2),
        (39, "modest", 3),
        (40, "fine", 4),
    ],
)
def test_stash_sets_lifestyle_and_retirement(stash, fate, lifestyle):
    """CORE-COIN-2, CORE-COIN-3, W30"""
    game = Equipped()
    assert (coin.retirement(stash), game.character(game.add(stash=stash)).lifestyle) == (
        fate,
        lifestyle,
    )


def test_the_last_of_the_stash_can_be_filled_and_drawn():
    """CORE-COIN-2"""
    game = Equipped()
    wren = game.add(coin=2, stash=38)
    game.do(coin.open_purse, wren)
    game.answer("move coin", "Stash", amount=2)
    assert game.character(wren).stash == 40
    game.set(wren, stash=2)
    game.do(coin.open_purse, wren)
    game.answer("move coin", "Withdraw")
    assert (game.character(wren).coin, game.character(wren).stash) == (1, 0)


def test_coin_is_shared_out_only_among_several():
    game = Equipped()
    game.add()
    game.do(coin.gain_coin, "crew", 8)
    assert not any(label.startswith("Share") for label in game.labels("spare coin"))
    game.add("Brack")
    assert "Share out 2 each" in game.labels("spare coin")


def test_coin_written_in_above_the_limit_stays():
    """CORE-COIN-1: the GM outranks the app."""
    game = Equipped()
    game.set("crew", coin=7)
    assert (game.crew.coin, game.prompts("spare coin")) == (7, [])


def test_losing_a_vault_that_was_not_needed_moves_no_coin():
    """CORE-COIN-1"""
    game = Equipped()
    game.give("Vault")
    game.set("crew", coin=3)
    game.do(set_upgrade, game.crew.upgrades[0], 0)
    assert [line for line in game.said if "coin" in line] == []
