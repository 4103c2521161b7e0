"""What is kept from one roll to the next is what would have been worked out afresh."""

from moondice.campaign.create import create_campaign
from moondice.rules.engine.game import Game
from moondice.rules.engine.rolling import cancel_roll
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
