"""The window without a mouse."""

import sys

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication

from moondice.rules.core.rolls.action import ActionSettings
from moondice.rules.core.table.edits import add_character
from moondice.ui.widgets.text import Notes, is_for_typing
from tests.driving import settle


def find(gm, *searches):
    for words in searches:
        gm.press("Ctrl+K")
        gm.type(words)


def tab_to(gm, name):
    for _ in range(40):
        gm.press("Tab")
        if QApplication.focusWidget().accessibleName() == name:
            return
    raise AssertionError(f"Tab does not reach {name}")


@pytest.mark.skipif(sys.platform == "darwin", reason="its menus have no such keys")
@pytest.mark.parametrize("name", ["File", "Edit", "Play", "Dice", "Screen", "Go", "Help"])
def test_alt_and_its_first_letter_opens_a_menu(gm, name):
    gm.press(f"Alt+{name[0]}")
    menu = QApplication.activePopupWidget()
    assert menu.title() == f"&{name}"
    menu.close()


def test_a_whole_score(gm):
    """CORE-RES-2: a 4 to resist costs 2 stress."""
    find(gm, "plan", "plan another", "choose the plan")
    gm.type("The mint", enter=False)
    find(gm, "plan: assault")
    gm.press("Return")
    assert gm.game.table.score_name == "The mint"
    find(gm, "brack heavy", "engagement")
    gm.type("5")
    assert gm.game.table.phase == "score"

    find(gm, "brack skirm", "clock guards")
    gm.type("42")
    find(gm, "tick", "harm")
    gm.type("Cut", enter=False)
    find(gm, "level 3")
    gm.press("Return")
    find(gm, "armor", "resist")
    gm.type("4")
    find(gm, "accept")
    assert gm.named("The guards are alerted").filled == 3 + 2
    assert [(one.level, one.name) for one in gm.named("Brack").harm] == [(1, "Cut")]
    assert gm.named("Brack").stress == 2 + 2

    find(gm, "aftermath", "payoff", "coin minor")
    gm.press("Return")
    assert gm.game.crew.coin == 2 + 2
    assert not is_for_typing(QApplication.focusWidget())


def test_an_answer_given_through_the_finder_keeps_what_was_entered(gm):
    gm.action("Brack", "skirmish")
    gm.type("42")
    find(gm, "harm")
    gm.type("Cut", enter=False)
    find(gm, "they accept")
    assert [one.name for one in gm.named("Brack").harm] == ["Cut"]


def test_a_question_can_be_dismissed(gm):
    find(gm, "group action")
    assert gm.game.campaign.prompts
    find(gm, "dismiss")
    assert not gm.game.campaign.prompts


def test_the_finder_says_when_it_finds_nothing_and_hands_the_focus_back(gm):
    stress = gm.card("Wren").stress
    stress.setFocus()
    find(gm, "zzz")
    assert "Nothing goes by that name" in gm.words(gm.window.quick)
    gm.press("Esc")
    assert stress.hasFocus()


def test_tab_follows_the_page_though_a_card_was_made_late(gm):
    gm.desk.do(add_character, "Moth")
    settle()
    gm.card("Isolde").kit.coin.setFocus()
    gm.press("Tab")
    assert gm.card("Moth").name.hasFocus()
    gm.press("Shift+Tab")
    assert gm.card("Isolde").kit.coin.hasFocus()


def test_tab_begins_at_an_open_roll_and_enter_presses_what_it_reached(gm):
    find(gm, "brack skirm")
    gm.press("Tab")
    assert gm.roll.isAncestorOf(QApplication.focusWidget())
    tab_to(gm, "Desperate")
    gm.press("Return")
    assert ActionSettings.of(gm.game.campaign.roll).position == "desperate"


def test_enter_after_a_click_still_accepts_the_dice(gm):
    gm.action("Tallow", "prowess")
    gm.click(gm.roll.dice.faces["ordinary"].buttons[3])
    gm.press("Return")
    assert gm.game.campaign.last.throw.dice[0].value == 3


def test_a_button_that_vanishes_leaves_the_one_key_commands_working(gm):
    gm.action("Brack", "skirmish")
    gm.click(gm.roll.close_roll)
    gm.press("B")
    assert gm.desk.screen.blank


def test_looking_a_rule_up_leaves_the_one_key_commands_working(gm):
    find(gm, "trauma rule")
    gm.press("B")
    assert gm.desk.screen.blank
    gm.press("/")
    gm.type("armor")
    gm.press("B")
    assert not gm.desk.screen.blank


def test_a_guide_takes_a_name_at_once_and_enter_goes_on(gm):
    gm.click("New character", gm.page("Characters"))
    gm.click("Name")
    for answer in ("Moth", "The Wick", "Thin", "Sam"):
        gm.type(answer)
    gm.press("Return")
    assert (gm.named("Moth").alias, gm.named("Moth").player) == ("The Wick", "Sam")


def test_escape_leaves_the_notes_and_keeps_both_them_and_the_roll(gm):
    gm.action("Brack", "skirmish")
    gm.page("Crew").findChild(Notes).setFocus()
    gm.type("Owes us", enter=False)
    gm.press("Esc")
    assert "Owes us" in gm.game.crew.notes
    assert gm.game.campaign.roll


def test_tab_goes_round_every_button_of_every_page(gm):
    for name in gm.desk.parts.pages:
        page, reached = gm.page(name), []
        while (stop := QApplication.focusWidget()) not in reached:
            reached.append(stop)
            gm.window.focusNextPrevChild(True)
        buttons = page.findChildren(QAbstractButton)
        assert {one for one in buttons if one.isVisible() and one.isEnabled()} <= set(reached), name
