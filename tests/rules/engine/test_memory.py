"""Seeded random play: what is kept from roll to roll is what working it out again would give."""

from moondice.campaign.rulebook import RULEBOOK
from moondice.campaign.sample import sample_campaign
from moondice.rules.core.table.edits import edit
from moondice.rules.engine.additions import table_offers
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.roll_kind import next_steps
from moondice.rules.engine.waiting import offers_under
from moondice.rules.engine.warnings import roll_warnings
from tests.random_play import Chooser
from tests.rules.engine.test_interrupted_play import after


def test_kept_warnings_and_offers_are_those_of_a_fresh_copy():
    game, chooser = Game(sample_campaign(), RULEBOOK), Chooser(1)
    warned = offered = 0
    for turn in range(200):
        if turn % 10 == 0 and game.at_table:
            game = after(game, move(edit, chooser.rng.choice(game.at_table).id, stress=7))
        game = after(game, chooser.any_move(game))
        campaign = game.campaign
        rolls = (*campaign.open_rolls, *campaign.results)
        for roll in rolls:
            fresh = Game(campaign.model_copy(deep=True), RULEBOOK)
            assert roll_warnings(game, roll) == roll_warnings(fresh, roll)
            warned += bool(roll_warnings(game, roll))
            if roll.result:
                assert offers_under(game, roll) == next_steps(fresh, roll, roll.result.choice)
                offered += bool(offers_under(game, roll))
        # The Table page is not refreshed when only a roll changes.
        no_rolls = Game(campaign.replacing({one.id: None for one in rolls}), RULEBOOK)
        assert table_offers(game) == table_offers(no_rolls)
    assert warned > 10 and offered > 10
