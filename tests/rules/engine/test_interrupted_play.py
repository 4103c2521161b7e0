"""Seeded random play: no new roll costs an old one, and no trauma comes of a roll untold."""

import pytest

from moondice.campaign.create import create_campaign
from moondice.rules.core.character.stress import trauma_count
from moondice.rules.core.table.edits import edit
from moondice.rules.dice import throw_pool
from moondice.rules.engine.game import Game, play
from moondice.rules.engine.moves import move
from moondice.rules.engine.roll_kind import roll_pool
from moondice.rules.engine.rolling import best_choices, choose, throw_dice
from moondice.rules.engine.warnings import choice_warnings, roll_warnings
from moondice.rules.errors import RuleError
from tests.campaign.filing import opened
from tests.random_play import Chooser


def after(game, chosen):
    try:
        return Game(play(game, chosen).campaign, game.rulebook)
    except RuleError:
        return game


def check_the_roll_is_told(game, rng):
    """Gives how many traumas it came to, with one character at the end of their tether."""
    game = after(game, move(edit, rng.choice(game.at_table).id, stress=rng.randint(6, 8)))
    roll = game.campaign.roll
    if roll.throw:
        choice = rng.choice(best_choices(game, roll))
        told, made = choice_warnings(game, choice), move(choose, choice)
    else:
        told = roll_warnings(game, roll)
        made = move(throw_dice, throw_pool(roll_pool(game, roll), rng))
    then = after(game, made)
    struck = {
        id
        for id, one in game.campaign.characters.items()
        if trauma_count(then, then.character(id)) > trauma_count(game, one)
    }
    assert struck <= {line.about for line in told if "trauma" in line.text.lower()}, roll
    return len(struck)


@pytest.mark.parametrize("seed", [2, 4])
def test_no_roll_is_dropped_for_another_and_no_trauma_is_untold(tmp_path, seed):
    create_campaign(tmp_path / "sample.moondice", sample=True)
    with opened(tmp_path / "sample.moondice") as file:
        game = file.game
    chooser, kept, traumas = Chooser(seed), 0, 0
    for _ in range(250):
        game = after(game, chooser.any_move(game))
        if not (game.campaign.roll and game.at_table):
            continue
        held = {
            (one.serial, one.throw) for one in game.campaign.open_rolls if one.begun or one.owed
        }
        still = after(game, chooser.act(game)).campaign.open_rolls
        assert held <= {(one.serial, one.throw) for one in still}
        kept += len(held)
        traumas += check_the_roll_is_told(game, chooser.rng)
    assert kept > 20
    assert traumas > 0
