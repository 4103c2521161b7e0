import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QScrollArea

from moondice.rules.core.table.edits import delete, edit
from tests.driving import settle


def test_a_misclicked_track_shows_in_the_journal_and_is_one_undo(gm):
    gm.click_box(gm.card("Wren").stress, 2)
    assert "Wren: stress 5 → 2" in gm.words(gm.panel.latest)
    gm.press("Ctrl+Z")
    assert (gm.moves, gm.card("Wren").stress.filled) == (2, 5)
    gm.press("Ctrl+Shift+Z")
    assert gm.card("Wren").stress.filled == 2


def test_a_wedge_is_set_by_one_click_and_cleared_by_another(gm):
    face = gm.tile("The tide turns").face
    lower_right = QPoint(face.width() * 3 // 4, face.height() * 3 // 4)
    gm.click(face, at=lower_right)
    assert gm.named("The tide turns").filled == 2
    gm.click(face, at=lower_right)
    assert gm.named("The tide turns").filled == 1


def test_a_clock_is_one_key_a_name_and_enter(gm):
    gm.press("C")
    gm.type("Bells ring 6")
    assert (gm.moves, gm.tile("Bells ring").face.segments) == (2, 6)


def test_a_clock_is_shown_as_it_will_be_made_and_may_be_begun_already(gm):
    gm.press("C")
    gm.type("Fire spreads 3/8", enter=False)
    assert "“Fire spreads”, at 3/8" in gm.words(gm.window.quick)
    gm.press("Return")
    assert (gm.named("Fire spreads").filled, gm.named("Fire spreads").size) == (3, 8)
    gm.click("New clock", gm.page("Characters"))
    gm.type("A debt (2 of 6)")
    debt = gm.named("A debt")
    assert (debt.filled, debt.size, debt.kind, debt.owner) == (2, 6, "project", gm.named("Wren").id)


def test_a_clock_past_the_limit_is_refused_and_its_words_kept(gm):
    gm.press("C")
    gm.type("Ages 0/49")
    assert "48" in gm.notice
    assert gm.window.quick.field.text() == "Ages 0/49"


def test_characters_and_clocks_are_added_renamed_and_deleted(gm):
    gm.press("Ctrl+K")
    gm.type("name alone")
    gm.type("Moth")
    gm.click(gm.card("Moth").name, at=QPoint(gm.card("Moth").name.width() - 2, 9))
    gm.type("er")
    gm.click(gm.card("Mother").menu)
    gm.pick("Delete Mother")
    assert len(gm.table.cards.widgets) == 4
    gm.click(gm.tile("The tide turns").name)
    gm.type("Low water")
    gm.click(gm.tile("Low water").menu)
    gm.pick("Delete")
    assert len(gm.table.clocks.tiles.widgets) == 3


def test_an_empty_name_is_refused_and_the_old_one_stays(gm):
    name = gm.card("Wren").name
    gm.click(name)
    name.selectAll()
    gm.type(" ")
    assert (gm.notice, name.text()) == ("A name cannot be empty.", "Wren")


def test_harm_is_written_from_the_card(gm):
    """CORE-HARM-1."""
    gm.click(gm.card("Brack").harm)
    gm.pick("Write new harm")
    gm.type("Bruised")
    assert gm.card("Brack").harm.text() == "1 · Bruised (less effect)"


def test_armor_and_coin_are_changed_on_the_card(gm):
    kit = gm.card("Brack").kit
    gm.click(kit.armor["armor"])
    gm.click(kit.coin)
    gm.pick("Coin 4")
    assert (gm.named("Brack").armor_used, gm.named("Brack").coin) == (("armor",), 4)


def test_markup_in_a_name_stays_text(gm):
    name = "<b>R&D</b>"
    gm.desk.do(edit, gm.named("Brack").id, name=name)
    tip = gm.panel.latest.lines[0].toolTip()
    assert name in QTextDocumentFragment.fromHtml(tip).toPlainText()
    gm.click(gm.card(name).menu)
    assert QApplication.activePopupWidget().actions()[-1].text() == "Delete <b>R&&D</b>"
    QApplication.activePopupWidget().close()


@pytest.mark.parametrize("size", [(1280, 720), (1440, 900), (1920, 1020)], ids=str)
def test_the_sample_fills_the_page_without_scrolling(gm, size):
    gm.window.resize(*size)
    settle()
    settle()  # the scroll bar goes a moment after the cards have shrunk
    page = gm.table
    shown = [*page.cards.widgets.values(), *page.clocks.tiles.widgets.values()]
    bottom = max(one.mapTo(page, one.rect().bottomLeft()).y() for one in shown)
    assert 0.85 * page.height() < bottom < page.height()
    assert not page.findChild(QScrollArea).verticalScrollBar().isVisible()


def test_a_track_is_read_out_by_its_own_name(gm):
    gm.desk.do(edit, gm.named("Brack").id, stress_name="gloom")
    assert gm.card("Brack").stress.accessibleName() == "Gloom: 2 of 9"


def test_an_empty_table_says_what_to_do_next(gm):
    for character in gm.game.at_table:
        gm.desk.do(delete, character.id)
    settle()
    named = gm.button("Just a name")
    assert named.visibleRegion().boundingRect() == named.rect()
    gm.click(named)
    gm.type("Moth")
    assert gm.card("Moth").isVisible()
    assert not named.isVisible()
