"""What is kept from one roll to the next is what would have been worked out afresh."""

from moondice.campaign.create import create_campaign
from moondice.campaign.rulebook import RULEBOOK
from moondice.campaign.sample import sample_campaign
from moondice.rules.core.table.edits import edit
from moondice.rules.engine.additions import table_offers
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.roll_kind import next_steps
from moondice.rules.engine.rolling import cancel_roll
from moondice.rules.engine.waiting import offers_under
from moondice.rules.engine.warnings import roll_warnings
from moondice.rules.model.campaign import Campaign
from moondice.rules.views.audience import THE_GM, THE_TABLE, Audience
from moondice.rules.views.table import players_view
from tests.campaign.filing import opened
from tests.random_play import Chooser
from tests.rules.engine.test_interrupted_play import after


def sample(folder):
    create_campaign(folder / "sample.moondice", sample=True)
    with opened(folder / "sample.moondice") as file:
        return file.game


def test_the_cards_are_kept_while_only_rolls_change(tmp_path):
    game = sample(tmp_path)
    rolling = after(game, Chooser(1).act(game))
    assert rolling.campaign.roll
    cards = players_view(game).characters
    assert players_view(rolling).characters is cards
    assert players_view(after(rolling, cancel_roll)).characters is cards


def test_each_audience_sees_what_it_would_with_nothing_kept(tmp_path):
    game, chooser = sample(tmp_path), Chooser(3)
    for _ in range(30):
        game = after(game, chooser.any_move(game))
        for audience in (THE_GM, Audience(seat="character-1"), THE_TABLE):
            copy = Campaign.of(game.campaign.entities()).but(ids=game.campaign.ids)
            afresh = players_view(Game(copy, game.rulebook), audience=audience, forms={})
            assert players_view(game, audience=audience, forms={}) == afresh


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
