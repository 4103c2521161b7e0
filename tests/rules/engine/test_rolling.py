import pytest

from moondice.rules.dice import Source, Throw, parse_dice
from moondice.rules.engine.moves import move
from moondice.rules.engine.rolling import replay, set_roll, throw_dice
from tests.evening import Evening
from tests.werewolves import Moonlit


@pytest.fixture
def game():
    game = Evening()
    game.wren = game.add("Wren", actions={"prowl": 3})
    return game


def amend(game, key, value):
    game.do(replay, game.campaign.last, move(set_roll, key, value))


@pytest.mark.parametrize(
    ("call", "extra", "outcome"),
    [("5", -2, "partial"), ("66", -1, "critical"), ("66", -3, "success"), ("66", -2, None)],
)
def test_a_call_stands_in_any_pool_that_could_have_thrown_it(game, call, extra, outcome):
    """CORE-DICE-1, CORE-DICE-2: one die is never a critical, so it is thrown again."""
    game.open("action", who=game.wren, trait="prowl")
    game.do(throw_dice, Throw(dice=parse_dice(call), source=Source.TYPED, called=True))
    amend(game, "extra", extra)
    assert (None if game.campaign.roll else game.result.choice.outcome) == outcome


def test_a_called_pair_of_moon_sixes_goes_with_a_roller_who_has_one_moon_die():
    """BEAST-3."""
    game = Moonlit("beast")
    two, one = game.wolf(pool=2), game.wolf(pool=1)
    game.open("action", who=two, trait="prowl")
    game.do(throw_dice, Throw(dice=parse_dice("4 m6 m6"), source=Source.TYPED, called=True))
    game.do(set_roll, "who", one)
    assert game.campaign.roll.throw is None
