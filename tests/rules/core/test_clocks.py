import pytest

from moondice.rules.core.clocks.progress import add_clock, is_locked, live_clocks, tick_clock
from moondice.rules.core.rolls.action import ActionSettings
from moondice.rules.core.table.edits import delete
from moondice.rules.engine.additions import clock_offers, table_offers
from moondice.rules.errors import RuleError
from tests.evening import Evening


@pytest.fixture
def game():
    game = Evening()
    for name in ("Escape", "Caught", "Dawn"):
        game.do(add_clock, name)
    return game


def clock(game, number):
    return game.campaign.clocks[f"clock-{number}"]


def menu(game, number, label):
    game.take(clock_offers(game, clock(game, number)), label)


def set_up(game, number, **answers):
    menu(game, number, "Kind")
    game.answer("clock", "Done", **answers)


def names(game):
    return [one.name for one in live_clocks(game)]


def test_a_clock_has_four_segments_unless_told_otherwise(game):
    """CORE-CLK-1."""
    game.do(tick_clock, "clock-1", 9)
    assert clock(game, 1).filled == 4
    with pytest.raises(RuleError, match="from 1 to 48"):
        game.do(add_clock, "Forever", 49)


def test_racing_clocks_have_a_winner_or_tie(game):
    """CORE-CLK-2."""
    set_up(game, 1, kind="racing", partner="clock-2")
    game.do(tick_clock, "clock-2", 4)
    assert game.said[-1] == "Caught wins the race with Escape"
    game.do(tick_clock, "clock-1", 4)
    assert game.said[-1] == "Escape ties with Caught, if one moment filled both"


def test_a_clock_leaves_one_race_for_another(game):
    set_up(game, 1, kind="racing", partner="clock-2")
    set_up(game, 3, kind="racing", partner="clock-2")
    assert [clock(game, n).partner for n in (1, 2, 3)] == [None, "clock-3", "clock-2"]


def test_a_race_with_a_hidden_clock_is_kept_from_the_players(game):
    set_up(game, 1, kind="racing", partner="clock-2", visibility="hidden")
    game.do(tick_clock, "clock-2", 4)
    assert game.receipt.lines[-1].secret


def test_a_linked_clock_waits_for_its_partner(game):
    """CORE-CLK-2."""
    wren = game.add()
    set_up(game, 2, kind="linked", partner="clock-1")
    game.open("action", who=wren, clock="clock-2")
    assert ActionSettings.of(game.campaign.roll).clock == ""
    game.do(tick_clock, "clock-1", 4)
    assert game.said[-1] == "Caught is unlocked"
    game.open("action", who=wren, clock="clock-2")
    assert ActionSettings.of(game.campaign.roll).clock == "clock-2"


def test_links_cannot_form_a_ring_and_end_with_their_partner(game):
    set_up(game, 2, kind="linked", partner="clock-1")
    set_up(game, 3, kind="linked", partner="clock-2")
    set_up(game, 1, kind="linked", partner="clock-3")
    assert [is_locked(game, clock(game, n)) for n in (1, 2, 3)] == [False, True, True]
    game.do(delete, "clock-1")
    assert not is_locked(game, clock(game, 2))


def test_a_partner_is_made_in_one_step(game):
    menu(game, 1, "Link a new clock")
    game.answer("clock", "Done", name="The roof", size=6)
    roof = clock(game, 4)
    assert (roof.name, roof.size, is_locked(game, roof)) == ("The roof", 6, True)


def test_finished_clocks_are_archived_with_the_score_but_not_a_tug_of_war(game):
    """CORE-CLK-2."""
    set_up(game, 1, kind="mission")
    set_up(game, 2, kind="tug-of-war")
    game.do(tick_clock, "clock-2", 4)
    game.do(tick_clock, "clock-1", 4)
    assert game.said[-1] == "Escape: time has run out"
    game.enter("downtime", "free play")
    assert names(game) == ["Caught", "Dawn"]
    game.do(tick_clock, "clock-2", -3)
    assert clock(game, 2).filled == 1
    game.take(table_offers(game), "Archived clocks")
    game.answer("archived clocks", "Bring it back")
    assert names(game) == ["Escape", "Caught", "Dawn"]


def test_clocks_can_be_reordered_and_archived(game):
    menu(game, 3, "Move earlier")
    menu(game, 1, "Move later")
    assert names(game) == ["Dawn", "Escape", "Caught"]
    menu(game, 1, "Archive")
    assert names(game) == ["Dawn", "Caught"]


def test_an_owned_clock_goes_with_its_owner(game):
    set_up(game, 1, owner=(wren := game.add()))
    set_up(game, 2, owner="crew")
    game.do(delete, wren)
    assert names(game) == ["Caught", "Dawn"]


def test_the_scores_unfinished_clocks_are_put_away_together(game):
    set_up(game, 2, owner="crew")
    game.enter("aftermath")
    game.take(table_offers(game), "Archive the score")
    assert names(game) == ["Caught"]


def test_a_new_clock_comes_last_however_the_others_were_moved(game):
    menu(game, 3, "Move earlier")
    game.do(delete, "clock-1")
    game.do(add_clock, "Dusk")
    assert [one.order for one in live_clocks(game)] == [2, 3, 4]
    assert names(game) == ["Dawn", "Caught", "Dusk"]
