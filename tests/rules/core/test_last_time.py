"""What “Last time” leads with, how it is reworded, and when the players' screen shows it."""

import pytest

from moondice.rules.core.character.stress import add_trauma, take_stress
from moondice.rules.core.clocks.progress import add_clock, fill_clock
from moondice.rules.core.crew.factions import add_faction, set_status
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.evenings import end_evening, start_evening
from moondice.rules.core.table.last_time import last_time
from moondice.rules.core.table.scenes import note_news
from moondice.rules.engine.prompts import ask
from moondice.rules.variants.beast.curse import set_secret
from moondice.rules.views.audience import THE_TABLE
from moondice.rules.views.journal import seen_journal
from moondice.rules.views.table import players_view
from tests.werewolves import Moonlit

WREN, BRACK = "character-1", "character-2"


@pytest.fixture
def game():
    """An eventful evening, in the reverse of the order in which it is told."""
    game = Moonlit("beast")
    game.wolf()
    game.add("Brack")
    game.do(start_evening, (WREN, BRACK))
    game.do(note_news, "It brought 2 heat")
    for number, seen in enumerate(("shown", "hidden", "name only", "shown"), 1):
        game.do(add_clock, f"Plot {number}", visibility=seen)
        game.do(fill_clock, f"clock-{number}", 4)
    game.do(fill_clock, "clock-4", 3)  # a misclick
    game.do(add_faction, "The Crows")
    game.do(set_status, "faction-1", -3)
    game.do(take_stress, BRACK, 9)
    game.do(add_trauma, BRACK, "Cold")
    game.transform(WREN, "free play")
    game.answer("transformed", "")
    game.run_amok(WREN, "m6")
    game.do(end_evening, "")
    return game


def test_it_leads_with_what_a_table_remembers(game):
    assert last_time(game).splitlines() == [
        "The Beast takes Wren.",
        "Brack was pushed past their limit, and is now Cold.",
        "The crew went to war with The Crows.",
        "Hunters are after Wren.",
        "A clock filled: Plot 1.",
        "It brought 2 heat.",
        "Play stopped in downtime.",
    ]
    game.do(set_secret, WREN, True)
    game.do(edit, "faction-1", hidden=True)
    assert not any(word in last_time(game) for word in ("Wren", "Crows", "war"))


def test_the_gms_wording_opens_the_evening_until_players_have_something_else_to_watch(game):
    game.do(ask, "start evening")
    game.answer("start evening", "Begin", told="Wren grew <b>fur.\n\nIt brought 2 heat.")
    assert players_view(game).last_time == ("Wren grew <b>fur.", "It brought 2 heat.")
    game.answer("last time", "Show the new words", told="Wren grew fangs.")
    game.open("fortune", private=True)
    game.do(fill_clock, "clock-2", 1)
    assert players_view(game).last_time == ("Wren grew fangs.",)
    game.open("action", who=BRACK, trait="wreck")
    assert (players_view(game).last_time, game.prompts("last time")) == ((), [])


def test_what_becomes_a_secret_leaves_the_screen_and_the_recap_however_it_was_worded(game):
    game.do(start_evening, (WREN, BRACK), "She grew fur.\nPlot 1 came off.\nIt brought 2 heat.")
    begun = game.receipt
    game.do(set_secret, WREN, True)
    game.do(edit, "clock-1", visibility="hidden")
    assert players_view(game).last_time == ("It brought 2 heat.",)
    (entry,) = seen_journal(game, THE_TABLE, [begun])
    assert [line.text for line in entry.lines][1:] == ["Last time: It brought 2 heat."]
