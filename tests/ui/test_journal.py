"""The Journal page."""

import pytest
from PySide6.QtWidgets import QApplication, QDialog

from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.notes import write_note
from moondice.rules.dice import Source
from moondice.rules.engine.moves import move
from moondice.rules.engine.rolling import open_roll, throw_dice
from moondice.rules.views.table import players_view
from moondice.ui.pages.journal.page import PAGE
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip
from tests.campaign.filing import WREN, small_file, typed
from tests.driving import settle


@pytest.fixture
def gm(launch, tmp_path):
    return launch(small_file(tmp_path / "crew.moondice"))


def lines(gm):
    """What the page says, from the top down."""
    settle()
    rows = gm.window.pages["Journal"].rows.widgets.values()
    return [gm.words(one) for one in rows]


def test_an_empty_journal_says_what_to_do(gm):
    assert "Press J" in gm.words(gm.page("Journal"))


def test_a_note_is_one_key_the_words_and_enter_and_players_never_see_it(gm):
    seen = players_view(gm.game)
    gm.press("J")
    gm.type("Lyssa <b>knows</b> & waits")
    assert gm.moves == 2
    gm.page("Journal")
    assert "Lyssa <b>knows</b> & waits\nGM’s note" in lines(gm)[1]
    assert players_view(gm.game) == seen


def test_a_misclick_shows_and_is_marked_once_undone(gm):
    gm.page("Journal")
    gm.desk.do(edit, WREN, stress=2)
    assert "5 → 2" in lines(gm)[1]
    gm.press("Ctrl+Z")
    assert "undone" in lines(gm)[1]
    assert gm.game.character(WREN).stress == 5


@pytest.mark.parametrize(
    ("source", "words"),
    [(Source.CLICKED, "clicked"), (Source.TYPED, "typed"), (Source.CAMERA, "read by the camera")],
)
def test_an_old_roll_says_how_its_dice_came_and_whether_they_were_corrected(gm, source, words):
    gm.desk.do(open_roll, "action", who=WREN, trait="prowl")
    gm.desk.do(throw_dice, typed("3 2").but(source=source))
    gm.desk.campaign.amend(move(throw_dice, typed("5 2").but(source=source, corrected=True)))
    gm.page("Journal")
    _, now, first = lines(gm)
    assert f"Partial\nRisky, standard\n{words}, corrected" in now
    assert f"Failure\nRisky, standard\n{words}\n" in first
    assert "amended" in first


def test_entries_are_grouped_by_evening_and_score(gm):
    gm.desk.do(edit, "table", evening=1, score_name="The vault")
    gm.desk.do(edit, "table", evening=2, score_name="The barge")
    gm.page("Journal")
    headings = [one.partition(" ·")[0] for one in lines(gm) if "\n" not in one]
    assert headings == ["Evening 2", "The barge", "Evening 1", "The vault"]


def test_search_paging_and_going_to_an_evening(gm):
    gm.desk.do(write_note, "the first")
    gm.desk.do(edit, "table", evening=1)
    for number in range(PAGE):
        gm.desk.do(write_note, f"number {number}")
    page = gm.page("Journal")
    assert (len(page.entries), page.newer.isEnabled()) == (PAGE, False)
    gm.click(page.older)
    assert ("the first" in lines(gm)[-1], page.older.isEnabled()) == (True, False)
    gm.click(page.newer)
    assert f"number {PAGE - 1}" in lines(gm)[1]

    gm.click("Evening", page)
    gm.pick("Before the first evening")
    assert len(page.entries) == 1
    gm.click(page.search)
    gm.type("NUMBER 17", enter=False)
    assert [one.receipt.title for one in page.entries.values()] == ["Note: number 17"]
    gm.type("x", enter=False)
    assert "No entry" in gm.words(page)


def test_a_recap_is_copied_without_secrets(gm):
    gm.desk.do(add_clock, "The tide")
    gm.desk.do(add_clock, "The traitor", visibility="hidden")
    gm.desk.do(write_note, "Lyssa knows")
    gm.click("Recap", gm.page("Journal"))
    gm.pick("Copy")
    copied = QApplication.clipboard().text()
    QApplication.clipboard().clear()
    assert [word in copied for word in ("tide", "traitor", "Lyssa")] == [True, False, False]


def test_another_campaign_shows_its_own_entries(gm, tmp_path):
    gm.desk.do(write_note, "here")
    gm.page("Journal")
    gm.desk.open(small_file(tmp_path / "other.moondice"))
    gm.desk.do(write_note, "there")
    gm.page("Journal")
    assert "there" in lines(gm)[1]


def test_the_smallest_window_shortens_no_button(gm):
    gm.window.resize(*theme.SMALLEST_WINDOW)
    chips = [one for one in gm.page("Journal").findChildren(Chip) if one.isVisible()]
    assert chips and all(one.width() >= one.sizeHint().width() for one in chips)
    assert gm.window.pages["Journal"].search.width() >= 140


def test_a_half_typed_note_outlasts_a_glance_at_another_window(gm):
    gm.press("J")
    gm.type("The buyer ", enter=False)
    gm.press("F1")
    gm.window.findChild(QDialog).activateWindow()
    settle()
    assert not gm.window.isActiveWindow()
    gm.type("lied")
    assert "The buyer lied" in gm.words(gm.page("Journal"))


def test_an_entry_is_given_a_note_and_a_roll_is_corrected_in_place(gm):
    gm.desk.do(open_roll, "action", who=WREN, trait="prowl", position="desperate")
    gm.desk.do(throw_dice, typed("3 2"))
    page = gm.page("Journal")
    assert "Failure\nDesperate, standard" in lines(gm)[1]
    gm.click("Note", page)
    gm.type("Lyssa <i>saw")
    gm.click("Edit note", page)
    gm.type(" it all")
    gm.click("Correct", page)
    gm.type("9")
    assert "cannot show 9" in gm.notice
    gm.press("Backspace")
    gm.type("6 2")
    (entry,) = lines(gm)[1:]
    assert all(words in entry for words in ("Success", "sheets stayed", "Lyssa <i>saw it all"))
    gm.press("Ctrl+Z")
    assert "Failure" in lines(gm)[1] and "sheets stayed" not in lines(gm)[1]
