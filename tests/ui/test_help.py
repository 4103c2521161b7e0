import re

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QImage, QPainter

from moondice import __version__
from moondice.ui.shell.manual.booklet import Booklet, BookletPage
from tests.driving import settle


def opened(gm, title):
    next(command for command in gm.desk.parts.commands if command.title == title).run()
    settle()
    return gm.window.findChild(Booklet)


@pytest.fixture
def booklet(launch, tmp_path):
    picture = QImage(3000, 300, QImage.Format.Format_RGB32)
    picture.fill(QColor("lime"))
    picture.save(str(tmp_path / "wide.png"))
    far_down = "Filler.\n\n" * 80
    pages = {
        "a.md": BookletPage(
            "A", "# A\n[on](rules/b.md#the-beasts-clock) [source](../start.py) <b>x</b>"
        ),
        "rules/b.md": BookletPage(
            "B", f"![](../wide.png)\n\n{far_down}## The Beast's clock\nWedges."
        ),
    }
    (tmp_path / "rules").mkdir()
    booklet = Booklet(launch().window, "Test", pages, tmp_path)
    booklet.show()
    settle()
    return booklet


def test_f1_opens_the_gms_pages_with_no_campaign_open(launch):
    gm = launch()
    gm.press("F1")
    manual = gm.window.findChild(Booklet)
    assert manual.current == "README.md"
    assert list(manual.tabs)[1:3] == ["first-evening.md", "evening.md"]
    assert "rules/score.md" in manual.tabs
    assert not [key for key in manual.tabs if key.startswith("contributing/")]
    gm.click("The command line", within=manual)
    assert "moondice odds 2 --moon 2" in manual.text.toPlainText()


def test_a_link_turns_to_its_page_and_heading(booklet):
    booklet.text.anchorClicked.emit(QUrl("rules/b.md#the-beasts-clock"))
    assert booklet.current == "rules/b.md"
    assert booklet.text.verticalScrollBar().value() > booklet.height()


def test_a_link_out_of_the_manual_is_plain_text_and_so_is_html(booklet):
    assert re.findall(r'href="(.*?)"', booklet.text.toHtml()) == ["rules/b.md#the-beasts-clock"]
    assert "source <b>x</b>" in booklet.text.toPlainText()


def test_a_wide_picture_is_shown_and_fits(booklet):
    booklet.turn_to("rules/b.md")
    settle()
    assert booklet.text.horizontalScrollBar().maximum() == 0
    assert booklet.text.grab().toImage().pixelColor(300, 60) == QColor("lime")


def test_a_shrunk_picture_loses_no_thin_line_and_follows_the_windows_width(booklet, tmp_path):
    stripes = QImage(3000, 300, QImage.Format.Format_RGB32)
    stripes.fill(QColor("black"))
    with QPainter(stripes) as painter:
        for x in range(0, 3000, 2):
            painter.fillRect(x, 0, 1, 300, QColor("white"))
    stripes.save(str(tmp_path / "wide.png"))
    booklet.turn_to("rules/b.md")
    for width in (1100, 760, 1300):
        booklet.resize(width, 500)
        settle()
        assert booklet.text.horizontalScrollBar().maximum() == 0
        seen = booklet.text.grab().toImage()
        assert 90 < seen.pixelColor(seen.width() - 70, 55).lightness() < 170


def test_search_keeps_the_pages_that_have_the_words_and_goes_to_them(booklet):
    booklet.search.setText("WEDGES")
    assert [key for key, tab in booklet.tabs.items() if tab.isVisible()] == ["rules/b.md"]
    assert [mark.cursor.selectedText() for mark in booklet.text.extraSelections()] == ["Wedges"]
    assert booklet.text.verticalScrollBar().value() > booklet.height()


def test_search_goes_by_what_is_read_and_not_by_the_markup(booklet):
    for sought, found in (("on source", ["a.md"]), ("wide.png", []), ("start.py", [])):
        booklet.search.setText(sought)
        assert [key for key, tab in booklet.tabs.items() if tab.isVisible()] == found


def test_about_gives_the_version_the_credit_and_the_licences(launch):
    gm = launch()
    about = opened(gm, "About Moondice")
    text = about.text.toPlainText()
    for words in (__version__, "John Harper", "Lesser General Public License", "OFL-1.1"):
        assert words in text
    assert "pytest" not in text
    gm.click("LGPL-3.0", within=about)
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in about.text.toPlainText()
    gm.click("pyserial", within=about)
    assert "Chris Liechti" in about.text.toPlainText()


def test_a_second_f1_brings_back_the_manual_that_is_open(launch):
    gm = launch()
    gm.press("F1")
    gm.press("F1")
    assert len(gm.window.findChildren(Booklet)) == 1
