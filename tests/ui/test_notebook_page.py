"""Writing a page in the real window, and playing with it beside the Table."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtTest import QTest

from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.links import as_typed
from moondice.ui.pages.notebook.markup import rich_text
from moondice.ui.pages.notebook.sheet import PageSheet
from tests.driving import settle
from tests.playing import Playing


def test_a_page_shows_simple_markdown_and_everything_else_as_it_was_typed(qapp):
    typed = [
        '<img src="map.png"> <b>x</b> &amp; <!-- y',
        "![map](map.png) [site](https://example.org) <https://example.org>",
        "snake_case_name, 2 * 3 * 4, a **stray mark",
    ]
    text = "\n".join([*typed, "# Head", "**bold** and *slanted*", '[[a "<i>" b]]'])
    document = QTextDocument()
    document.setHtml(rich_text(Playing(), text))
    assert document.toPlainText().splitlines() == [*typed, "Head", "bold and slanted", 'a "<i>" b']
    formats = document.allFormats()
    assert not any(one.isImageFormat() for one in formats)
    assert {one.toCharFormat().anchorHref() for one in formats} == {"", 'name:a "<i>" b'}
    assert document.find("bold").charFormat().fontWeight() > 400
    assert document.find("slanted").charFormat().fontItalic()


def test_a_score_is_prepared_and_played_beside_the_table_on_a_small_laptop(gm, tmp_path):
    gm.window.resize(1366, 768)
    gm.press("Ctrl+7")
    assert gm.window.pages["Settings"].isVisible()
    notebook = gm.page("Notebook")
    gm.click("New page")
    gm.type("The mint")
    editor = notebook.sheet.editor
    editor.insertPlainText("😀")  # Qt 6.8 cannot press such a key
    gm.type(" Bribe [[thra", enter=False)
    QTest.keyClick(editor.completer.popup(), Qt.Key.Key_Return)
    gm.type(" first", enter=False)
    assert editor.timer.isActive()
    editor.timer.timeout.emit()
    assert as_typed(gm.game, gm.named("The mint").text) == "😀 Bribe [[Lucan Thrale]] first"
    gm.type(", then run", enter=False)
    lucan = gm.named("Lucan Thrale").id
    gm.click("Rumours", notebook)  # with words not yet saved
    gm.desk.do(edit, lucan, name="Lucan Grey")
    gm.click("The mint", notebook)
    assert notebook.sheet.editor.toPlainText() == "😀 Bribe [[Lucan Grey]] first, then run"

    for words in ("The furnace cools 1/6", "The watch arrives"):
        gm.click("Prepare a clock")
        gm.type(words)
    gm.click(notebook.sheet.clocks.rows[1].menu)
    gm.pick("Keep it for later")
    gm.click("Start this score")
    gm.click("Score", gm.table.header)
    sheet = gm.table.findChild(PageSheet)
    gm.click("Bring in The watch arrives", sheet)
    sheet.text.linkActivated.emit(lucan)
    settle()
    assert "An undertaker" in gm.words(sheet)
    gm.click("The crew meets them", sheet)
    assert not gm.named("Lucan Grey").hidden
    assert gm.window.size().toTuple() == (1366, 768)
    left = sheet.mapTo(gm.window, QPoint()).x()
    tiles = [gm.tile("The furnace cools"), gm.tile("The watch arrives")]
    for widget in (*gm.table.cards.widgets.values(), *tiles):
        assert widget.visibleRegion().boundingRect() == widget.rect()
        assert widget.mapTo(gm.window, widget.rect().topRight()).x() < left

    gm.click("Open", sheet)
    face = QImage(40, 60, QImage.Format.Format_RGB32)
    face.fill("red")
    face.save(str(tmp_path / "face.png"))
    portrait = gm.window.pages["Factions"].rows[lucan].details.particulars.portrait
    portrait.use(tmp_path / "face.png")
    assert gm.named("Lucan Grey").portrait and portrait.image.width() == 40
    gm.click("Hidden until met")
    assert gm.named("Lucan Grey").hidden

    gm.page("Table")
    gm.action("Brack", "skirmish")
    gm.type("62")
    assert gm.game.campaign.last.result.headline == "Success"
    gm.click("Aftermath", gm.table.header)
    gm.click("Downtime", gm.table.header)
    assert gm.named("The furnace cools").archived and gm.named("The watch arrives").archived


def test_words_being_typed_are_saved_when_the_window_closes(gm, launch):
    gm.click("Open the score")
    gm.click("Edit", gm.table)
    gm.type("The last words", enter=False)
    gm.window.close()
    assert launch().named("The vault").text.endswith("The last words")
