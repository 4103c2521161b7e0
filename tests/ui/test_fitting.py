"""Long names, large tables, and windows of every size."""

import pytest
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QImage

from moondice.rules.core.edits import add_character, edit
from moondice.ui import theme
from moondice.ui.screen.lettering import fit_text
from moondice.ui.widgets.paint import shortened, smooth
from tests.driving import settle

LONG = "Lady Wilhelmina Featherstonehaugh-Cholmondeley of Brightston"


def resize(gm, width, height):
    gm.window.resize(width, height)
    settle()


def is_whole(widget):
    return widget.width() >= widget.sizeHint().width()


def test_a_long_name_gives_way_to_the_playbook_and_the_beast(gm):
    resize(gm, 1280, 720)
    gm.desk.do(edit, gm.named("Wren").id, name=LONG)
    settle()
    card = gm.card(LONG)
    assert is_whole(card.menu)
    assert is_whole(card.badges[0].name)
    assert LONG in card.name.toolTip()
    gm.action(LONG, "prowl")
    assert gm.roll.title.height() < 80


def test_three_kinds_of_armor_crush_nothing_on_a_narrow_card(gm):
    resize(gm, 1250, 900)
    kit = gm.card("Brack").kit
    assert len(kit.armor.widgets) == 3
    assert all(map(is_whole, [kit.load, kit.xp, kit.coin, *kit.armor.widgets.values()]))


def test_a_shortened_button_still_says_what_it_does(qapp):
    assert shortened(f"{LONG} protects", theme.font("body"), 300).endswith(" protects")


@pytest.mark.parametrize("more", [0, 2, 3])
def test_a_large_window_shows_every_card_and_clock(gm, more):
    for number in range(more):
        gm.desk.do(add_character, f"Stranger {number}")
    resize(gm, 1920, 1020)
    for one in (*gm.table.cards.widgets.values(), *gm.table.clocks.tiles.widgets.values()):
        assert gm.table.rect().contains(QRect(one.mapTo(gm.table, QPoint()), one.size()))


def test_a_tall_window_lists_more_of_the_journal(gm):
    for number in range(10):
        gm.desk.do(edit, "crew", name=f"Crew {number}")
    resize(gm, 1280, 720)
    assert "Crew 0" not in gm.words(gm.panel.latest)
    resize(gm, 1920, 1020)
    assert "Crew 0" in gm.words(gm.panel.latest)


def test_a_name_with_no_spaces_fills_the_lines_that_it_has(qapp):
    image = QImage(200, 70, QImage.Format.Format_RGB32)
    with smooth(image) as painter:
        used = fit_text(painter, QRectF(image.rect()), "Wilhelmina" * 6, "title", 50)
    assert 50 < used <= 70
