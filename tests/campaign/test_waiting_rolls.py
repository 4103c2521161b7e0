"""Undo and amendment go roll by roll while several wait, in a new campaign or an old one."""

import pytest

from moondice.campaign.check import check_campaign
from moondice.campaign.errors import AmendConflict
from moondice.rules.engine.moves import move
from moondice.rules.engine.prompts import answer, ask
from moondice.rules.engine.rolling import (
    best_choices,
    choose,
    close_roll,
    open_roll,
    set_roll,
    throw_dice,
)
from moondice.rules.engine.waiting import all_waiting, call_off, take_in_hand
from tests.campaign.filing import ALARM, BRACK, WREN, interrupted, reopened, resist, typed


def standing(file):
    """Whose roll is in hand, and whose wait."""
    campaign = file.game.campaign
    return campaign.roll and campaign.roll.who, [one.who for one in campaign.waiting_rolls]


def stresses(file):
    return [one.stress for one in file.game.campaign.characters.values()]


def turn_to_the_first(file):
    file.do(take_in_hand, file.game.campaign.waiting_rolls[0].serial)


def start_a_group(file):
    file.do(ask, "lead a group", who=WREN)
    file.do(answer, *file.game.campaign.prompts, 0)
    file.do(throw_dice, typed("2 1"))
    file.do(close_roll)


def test_each_undo_takes_back_one_roll_even_after_a_restart(campaign):
    campaign.do(open_roll, "action", who=WREN, trait="prowl")
    campaign.do(set_roll, "push", True)
    campaign.do(open_roll, "resistance", who=BRACK, trait="prowess")
    campaign.do(throw_dice, typed("5"))
    turn_to_the_first(campaign)
    campaign.do(throw_dice, typed("6 2 1"))
    with reopened(campaign) as again:
        seen = []
        while again.undo_title:
            seen.append((stresses(again), *standing(again)))
            again.undo()
        assert seen == [([7, 1], None, []), ([5, 1], None, [WREN]), ([5, 0], WREN, [])]


def test_undo_brings_back_a_roll_that_was_called_off(campaign):
    start_a_group(campaign)
    before = campaign.game.campaign
    campaign.do(call_off, before.waiting_rolls[0].serial)
    campaign.undo()
    assert campaign.game.campaign == before


def test_undoing_a_change_of_roller_leaves_the_roll(campaign):
    resist(campaign, "4")
    made = campaign.game.campaign
    campaign.amend(move(set_roll, "who", BRACK))
    assert stresses(campaign) == [5, 2]
    campaign.undo()
    assert (campaign.game.campaign, campaign.journal(2)[1].stands) == (made, True)


def test_taking_an_earlier_rolls_ticks_does_not_stop_an_amendment_nor_does_that_undo_them(campaign):
    campaign.do(open_roll, "action", who=BRACK, trait="wreck", clock=ALARM)
    campaign.do(throw_dice, typed("6"))
    resist(campaign, "4")
    campaign.do(all_waiting(campaign.game, campaign.game.campaign.last)[0].offers[0].move)
    campaign.amend(move(throw_dice, typed("6")))
    now = campaign.game.campaign
    assert (stresses(campaign), now.clocks[ALARM].filled, now.rolls) == ([5, 0], 2, {})


def test_an_amendment_that_needs_dice_lets_the_roll_in_hand_wait(campaign):
    resist(campaign, "4")
    campaign.do(open_roll, "action", who=BRACK, trait="wreck")
    campaign.amend(move(set_roll, "extra", 1))
    assert standing(campaign) == (WREN, [BRACK])


def test_amending_a_groups_throw_hands_on_one_turn_with_the_new_dice(campaign):
    """CORE-TEAM-2."""
    start_a_group(campaign)
    campaign.amend(move(throw_dice, typed("6 1")))
    assert standing(campaign) == (BRACK, [])
    campaign.do(throw_dice, typed("2 2"))
    assert campaign.game.campaign.last.result.headline == "Group: success"


def test_an_amendment_never_drops_dice_thrown_for_the_next_turn(campaign):
    start_a_group(campaign)
    (turn,) = campaign.game.campaign.waiting_rolls
    campaign.do(lambda draft: draft.put(turn.but(throw=typed("6 6"))))
    with pytest.raises(AmendConflict, match="Dice have been thrown"):
        campaign.amend(move(throw_dice, typed("6 1")))


def test_a_question_that_an_amendment_asks_again_is_the_same_question(campaign):
    resist(campaign, "1")
    asked = campaign.game.campaign.prompts
    campaign.amend(move(throw_dice, typed("2")))
    assert (len(asked), campaign.game.campaign.prompts) == (1, asked)


@pytest.mark.parametrize("suffix", [".moondice", ".json"])
def test_format_1_opens_with_its_throw_in_hand_and_its_group_waiting(tmp_path, suffix):
    with interrupted(tmp_path, suffix) as old:
        assert (standing(old), old.game.campaign.prompts) == ((WREN, [WREN]), {})
        turn_to_the_first(old)
        for dice in ("1 m1 m1", "1 1", "1 1"):
            old.do(throw_dice, typed(dice))
        assert old.game.campaign.last.result.headline == "Group: success"
        turn_to_the_first(old)
        old.do(choose, best_choices(old.game, old.game.campaign.roll)[0])
        assert old.journal(1)[0].receipt.title == "Wren prowls: 5 4 m6 m3 (typed). Partial"
        assert old.game.campaign.open_rolls == []


def test_the_undo_history_of_format_1_goes_back_past_the_waiting_group(tmp_path):
    with interrupted(tmp_path) as old:
        left = old.game.campaign
        old.undo()
        assert (old.game.campaign.open_rolls, old.undo_title) == ([], "Deleted Gone")
        old.redo()
        assert old.game.campaign == left
        assert "4 characters" in check_campaign(old.path)
