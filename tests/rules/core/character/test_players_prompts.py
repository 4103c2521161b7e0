"""The prompts about a character that their own player may answer from a seat."""

import pytest

from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.character.xp import mark_xp
from moondice.rules.core.score.consequences import threaten
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.engine.prompts import ask, show_prompt, waiting
from moondice.rules.views.seat.options import seat_options
from tests.equipped import Equipped


def guile(game, who):
    game.give("Sinister Guile", who)
    game.do(set_phase, "downtime")


CAUSES = {
    "trauma": lambda game, who: game.do(take_stress, who, 9),
    "advance": lambda game, who: game.do(mark_xp, who, "playbook", 8),
    "ability choice": lambda game, who: game.give("Dark Talent", who),
    "crew dot": lambda game, who: game.give("Deadly"),
    "guile": guile,
    "overindulgence": lambda game, who: game.do(ask, "overindulgence", who=who),
    "consequence": lambda game, who: game.do(threaten, who, "harm", 2),
}


def offered(game, seat, prompt):
    return [one for one in seat_options(game, seat).prompts if one.id == prompt.id]


@pytest.mark.parametrize("kind", CAUSES)
def test_a_player_has_every_option_but_the_waiver_and_a_teammate_has_none_of_them(kind):
    game = Equipped()
    wren, brack = game.make("Lurk"), game.make("Cutter", "Brack")
    CAUSES[kind](game, wren)
    prompt = next(one for one in waiting(game) if (one.kind, one.who) == (kind, wren))
    card = show_prompt(game, prompt.id)
    waiver = getattr(card.kind, "waiver", "")
    own = [one.label for one in card.options if one.label not in (waiver, "Brack protects")]

    (seen,) = offered(game, wren, prompt)
    assert [one.label for one in seen.options] == own
    theirs = {one.label for other in offered(game, brack, prompt) for one in other.options}
    assert theirs <= {"Brack protects"}

    game.do(seen.options[0].move)
    assert prompt.id not in game.campaign.prompts


@pytest.mark.parametrize(("kind", "keys"), [("trauma", ["own"]), ("advance", ["veteran"])])
def test_a_player_may_name_a_trauma_or_borrow_an_ability_but_not_make_one_up(kind, keys):
    game = Equipped()
    wren = game.make("Lurk")
    CAUSES[kind](game, wren)
    (seen,) = seat_options(game, wren).prompts
    assert [one.control.key for one in seen.controls] == keys


def test_a_private_overindulgence_stays_with_the_gm():
    game = Equipped()
    wren = game.make("Lurk")
    game.do(ask, "overindulgence", who=wren, private=True)
    assert seat_options(game, wren).prompts == ()
