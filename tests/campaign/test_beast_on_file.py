"""What the Beast asks of undo and of the recap."""

from contextlib import closing

import pytest

from moondice.campaign.exchange.recap import recap
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.table.switches import switch_variant
from moondice.rules.engine.prompts import answer, dismiss
from moondice.rules.engine.rolling import best_choices, choose, open_roll, throw_dice
from moondice.rules.variants.beast.curse import make_werewolf, set_secret
from moondice.rules.variants.beast.options import set_option
from moondice.rules.variants.beast.state import beast_of
from tests.campaign.filing import BRACK, WREN, typed


@pytest.fixture
def cursed(campaign):
    campaign.do(switch_variant, "beast", True)
    campaign.do(make_werewolf, WREN)
    campaign.do(set_option, WREN, "unpredictable", True)
    return campaign


def prompt(file, kind):
    return next(one.id for one in file.game.campaign.prompts.values() if one.kind == kind)


def give_in(file):
    file.do(open_roll, "action", who=WREN, trait="prowl")
    file.do(throw_dice, typed("2 1 m6"))
    file.do(choose, best_choices(file.game, file.game.campaign.roll)[1])


def roll_wedges(file):
    file.do(answer, prompt(file, "beast wedges"), 0)
    file.do(throw_dice, typed("m5 m1"))
    assert beast_of(file.game, WREN).filled == 2


@pytest.mark.parametrize("dismissing", [False, True])
def test_the_wedge_roll_is_undone_with_its_cause(cursed, dismissing):
    """BEAST-15"""
    before = cursed.game.campaign
    give_in(cursed)
    if dismissing:
        cursed.do(dismiss, prompt(cursed, "beast shows"))
    roll_wedges(cursed)
    after = cursed.game.campaign
    cursed.undo()
    assert cursed.game.campaign == before
    cursed.redo()
    assert cursed.game.campaign == after


def test_a_wedge_roll_that_waited_is_undone_alone(cursed):
    """BEAST-15"""
    give_in(cursed)
    cursed.do(take_stress, BRACK, 1)
    before = cursed.game.campaign
    roll_wedges(cursed)
    cursed.undo()
    assert cursed.game.campaign == before


def test_a_beast_that_is_hidden_later_leaves_the_recap(cursed):
    def told(**options):
        with closing(cursed.snapshot()) as copy:
            text = recap(copy, **options)
        assert "Brack" in text
        return [word in text for word in ("werewolf", "predictable", "m6", "stirs")]

    give_in(cursed)
    roll_wedges(cursed)
    cursed.do(take_stress, BRACK, 1)
    assert all(told())
    cursed.do(set_secret, WREN, True)
    assert not any(told())
    assert all(told(secrets=True))
