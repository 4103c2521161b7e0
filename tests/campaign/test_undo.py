"""Moves, undo and redo on a real file."""

import pytest

from moondice.campaign.check import check_campaign
from moondice.campaign.create import create_campaign
from moondice.campaign.errors import AmendConflict, CampaignError, Damaged
from moondice.rules.core.clocks.progress import add_clock, tick_clock
from moondice.rules.core.table.edits import delete, edit
from moondice.rules.engine.moves import move
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.rolling import cancel_roll, open_roll, set_roll, throw_dice
from moondice.rules.errors import RuleError
from tests.campaign.filing import (
    ALARM,
    BRACK,
    WREN,
    opened,
    reopened,
    resist,
    run_sql,
    small_file,
    typed,
)


def stress(campaign, who=WREN):
    return campaign.game.character(who).stress


def marks(campaign):
    return [(entry.undone, entry.superseded) for entry in campaign.journal()]


def test_a_misclick_shows_in_the_journal_and_one_undo_restores_it(campaign):
    campaign.do(edit, WREN, stress=2)
    assert "5 → 2" in campaign.journal()[0].receipt.title
    campaign.undo()
    assert stress(campaign) == 5
    assert marks(campaign) == [(True, False)]
    campaign.redo()
    assert stress(campaign) == 2
    assert marks(campaign) == [(False, False)]


def test_undo_and_redo_survive_a_restart(campaign):
    campaign.do(edit, WREN, stress=2)
    campaign.do(tick_clock, ALARM, 1)
    campaign.undo()
    with reopened(campaign) as again:
        assert (again.undo_title, again.redo_title) == ("Wren: stress 5 → 2", "Alarm: 0 → 1 of 4")
        again.redo()
        assert again.game.campaign.clocks[ALARM].filled == 1
        again.undo()
        again.undo()
        assert (stress(again), again.undo_title) == (5, "")


def test_a_new_move_ends_redo_but_the_journal_keeps_what_was_undone(campaign):
    campaign.do(edit, WREN, stress=2)
    campaign.undo()
    campaign.do(edit, WREN, stress=3)
    assert campaign.redo_title == ""
    assert marks(campaign) == [(False, False), (True, False)]


def test_a_roll_is_one_undo_step(campaign):
    before = campaign.game.campaign
    campaign.do(open_roll, "action", who=WREN, trait="prowl")
    campaign.do(set_roll, "position", "desperate")
    campaign.do(throw_dice, typed("6 2"))
    after = campaign.game.campaign
    assert (campaign.undo_title, len(campaign.journal())) == ("Wren prowls", 1)
    campaign.undo()
    assert (campaign.game.campaign, campaign.undo_title) == (before, "")
    campaign.redo()
    assert campaign.game.campaign == after


def test_a_move_made_in_mid_roll_is_its_own_step(campaign):
    campaign.do(open_roll, "action", who=WREN, trait="prowl")
    campaign.do(tick_clock, ALARM, 1)
    campaign.do(throw_dice, typed("6 2"))
    campaign.undo()
    assert campaign.game.campaign.roll
    assert campaign.game.campaign.clocks[ALARM].filled == 1


def test_a_cancelled_roll_a_closed_form_and_an_idle_move_leave_no_step(campaign):
    campaign.do(open_roll, "action", who=WREN, trait="prowl")
    campaign.do(cancel_roll)
    campaign.do(ask, "a form")
    campaign.do(lambda draft: draft.remove("prompt-1"))
    campaign.do(edit, WREN, stress=5)
    assert (campaign.undo_title, campaign.journal()) == ("", [])


def test_undoing_a_deletion_puts_everything_back_in_order(campaign):
    campaign.do(add_clock, "Her debt", owner=WREN)
    before = campaign.game.campaign
    campaign.do(delete, WREN)
    campaign.undo()
    assert list(campaign.game.campaign.entities()) == list(before.entities())


def test_subscribers_hear_of_the_changed_ids_only(campaign):
    heard = []
    campaign.subscribe(heard.append)
    campaign.do(edit, WREN, stress=2)
    with pytest.raises(RuleError):
        campaign.do(edit, WREN, stress=-1)
    campaign.undo()
    campaign.undo()
    assert heard == [{WREN}, {WREN}]


def test_amending_takes_the_cost_back_before_charging_again(campaign):
    """Resisting costs 6 less the best die."""
    resist(campaign, "4")
    assert stress(campaign) == 7
    campaign.amend(move(throw_dice, typed("5")))
    campaign.amend(move(throw_dice, typed("3")))
    assert stress(campaign) == 8
    assert marks(campaign) == [(False, False), (False, True), (False, True)]
    for before in (6, 7, 5):
        campaign.undo()
        assert stress(campaign) == before
    assert (stress(campaign), campaign.undo_title) == (5, "")


def test_an_amendment_after_other_moves_is_its_own_step(campaign):
    resist(campaign, "4")
    campaign.do(tick_clock, ALARM, 1)
    campaign.do(open_roll, "action", who=BRACK, trait="wreck")
    campaign.amend(move(throw_dice, typed("6")))
    assert (stress(campaign), campaign.game.campaign.roll.who) == (5, BRACK)
    campaign.undo()
    assert (stress(campaign), campaign.game.campaign.clocks[ALARM].filled) == (7, 1)
    assert marks(campaign) == [(True, False), (False, False), (False, False)]


def test_an_amendment_that_needs_more_dice_reopens_the_roll(campaign):
    resist(campaign, "4")
    campaign.amend(move(set_roll, "extra", 1))
    assert stress(campaign) == 5
    with pytest.raises(CampaignError, match="no roll"):
        campaign.amend(move(throw_dice, typed("6")))
    assert marks(campaign) == [(False, True)]
    campaign.do(throw_dice, typed("4 5"))
    campaign.amend(move(throw_dice, typed("4 3")))
    assert stress(campaign) == 7
    campaign.undo()
    assert (stress(campaign), campaign.undo_title) == (6, "Amend: Wren resists with Prowess")
    campaign.undo()
    assert (stress(campaign), campaign.game.campaign.last.throw) == (7, typed("4"))


def test_a_conflict_offers_two_ways_on(campaign):
    resist(campaign, "4")
    campaign.do(edit, WREN, stress=1)
    with pytest.raises(AmendConflict, match="stress 7 → 1"):
        campaign.amend(move(throw_dice, typed("6")))

    campaign.amend(move(throw_dice, typed("6")), record_only=True)
    assert (stress(campaign), campaign.game.campaign.last.throw) == (1, typed("6"))
    with pytest.raises(AmendConflict):
        campaign.amend(move(throw_dice, typed("5")))

    campaign.undo_back_to_roll()
    assert stress(campaign) == 7
    campaign.amend(move(throw_dice, typed("5")))
    assert stress(campaign) == 6
    assert [entry.stands for entry in campaign.journal()] == [True, False, False, False]


def test_a_results_controls_go_by_the_game_before_it_until_a_move_conflicts(campaign):
    def stress_as_rolled():
        game, _ = campaign.as_rolled(campaign.game.campaign.last)
        return game.character(WREN).stress, game.campaign.clocks[ALARM].filled

    resist(campaign, "4")
    assert stress_as_rolled() == (5, 0)
    campaign.do(tick_clock, ALARM, 1)
    assert stress_as_rolled() == (5, 1)
    campaign.do(edit, WREN, stress=1)
    assert stress_as_rolled() == (1, 1)
    campaign.undo()
    assert stress_as_rolled() == (5, 1)
    resist(campaign, "5")
    assert stress_as_rolled() == (7, 1)


def test_amending_withdraws_the_question_that_the_roll_raised(campaign):
    resist(campaign, "1")
    assert campaign.game.campaign.prompts
    campaign.amend(move(throw_dice, typed("6")))
    assert (stress(campaign), campaign.game.campaign.prompts) == (5, {})


def test_amending_never_takes_away_what_a_later_move_points_at(campaign):
    def throw_and_start_a_clock(draft):
        throw_dice(draft, typed("4"))
        add_clock(draft, "Grudge")

    campaign.do(open_roll, "resistance", who=WREN, trait="prowess")
    campaign.do(throw_and_start_a_clock)
    campaign.do(edit, ALARM, partner="clock-2")
    with pytest.raises(AmendConflict, match="relies on"):
        campaign.amend(move(throw_dice, typed("6")))
    campaign.undo_back_to_roll()
    campaign.amend(move(throw_dice, typed("6")))
    assert list(campaign.game.campaign.clocks) == [ALARM]


def test_there_is_nothing_to_amend_before_a_roll(campaign):
    with pytest.raises(CampaignError, match="no roll"):
        campaign.amend(move(throw_dice, typed("6")))


def test_the_journal_pages_and_searches_in_any_script(campaign):
    for name in ("Straße", "ЛУНА", "100%", "The tide"):
        campaign.do(add_clock, name)
    first = campaign.journal(limit=3)
    (rest,) = campaign.journal(before=first[-1].id)
    assert "tide" in first[0].receipt.title
    assert "Straße" in rest.receipt.title
    found = [len(campaign.journal(search=words)) for words in ("STRASSE", "луна", "%", "tide new")]
    assert found == [1, 1, 1, 1]


def test_a_step_takes_far_less_room_than_the_sheet_that_it_changed(tmp_path):
    create_campaign(path := tmp_path / "sample.moondice", sample=True)
    with opened(path) as campaign:
        size, crew = path.stat().st_size, campaign.game.campaign.crew
        for number in range(20):
            campaign.do(edit, "crew", lair=f"Cellar № {number}")
    assert path.stat().st_size - size < 20 * len(crew.to_json()) / 2
    with opened(path) as campaign:
        for _ in range(20):
            campaign.undo()
        assert campaign.game.campaign.crew == crew
        campaign.redo()
        assert campaign.game.campaign.crew.lair == "Cellar № 0"


@pytest.mark.parametrize("garbled", ["substr(after, 1, length(after) - 2)", "x'0102'", "x''"])
def test_a_garbled_step_is_found_and_never_restored(tmp_path, garbled):
    with opened(path := small_file(tmp_path / "crew.moondice")) as campaign:
        campaign.do(edit, WREN, stress=1)
        campaign.undo()
    run_sql(path, f"UPDATE changes SET after = {garbled}")
    with pytest.raises(Damaged, match=WREN):
        check_campaign(path)
    with opened(path) as campaign:
        with pytest.raises(Damaged, match=WREN):
            campaign.redo()
        assert campaign.game.character(WREN).stress == 5
