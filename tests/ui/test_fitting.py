"""Long names, large tables, and windows of every size."""

import pytest
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QScrollArea

from moondice.rules.core.table.edits import add_character, edit
from moondice.ui.second_screen.lettering import fit_text
from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import elided_in_middle, smooth
from moondice.ui.widgets.text import Label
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
    assert elided_in_middle(f"{LONG} protects", theme.font("body"), 300).endswith(" protects")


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


def test_a_small_window_keeps_phases_and_offers_to_a_line_each(gm):
    gm.desk.do(edit, "table", scene=LONG)
    resize(gm, 1000, 600)
    for chips in (gm.table.header.phases.chips, gm.table.offers.chips):
        assert len({chip.y() for chip in chips.widgets.values()}) == 1
    assert gm.table.header.height() < 3 * theme.CHIP_HEIGHT


def test_every_page_fits_a_full_hd_monitor_at_double_scale(gm):
    resize(gm, 960, 490)
    assert gm.window.size().toTuple() == (960, 490)
    for name in gm.window.rail.buttons:
        for area in gm.page(name).findChildren(QScrollArea):
            if area.isVisible():
                assert area.widget().width() <= area.viewport().width(), name


@pytest.mark.parametrize("role", ["caps", "title"])
def test_the_tail_of_a_first_j_is_not_cut_off(gm, role):
    def inked(text):
        label = Label(text, role)
        label.resize(120, 40)
        image = label.grab().toImage()
        ground = image.pixelColor(119, 0).lightness()
        spots = ((x, y) for x in range(120) for y in range(40))
        return sum(image.pixelColor(*spot).lightness() - ground for spot in spots)

    assert inked("J") == pytest.approx(inked("  J"), rel=0.03)


def test_a_text_size_too_large_for_the_monitor_is_warned_of(gm):
    assert gm.window.screen().availableSize().width() < 1500
    gm.press("Ctrl+K")
    gm.type("appearance")
    gm.click("150%")
    assert "would not fit" in gm.words()
    gm.click("100%")
    assert "would not fit" not in gm.words()
