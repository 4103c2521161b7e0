from moondice.campaign.create import create_campaign


def section(gm):
    page = gm.page("Settings")
    gm.click("Variants", page)
    return page.sections["Variants"]


def test_a_switch_says_what_it_will_do_does_it_and_is_undone(gm):
    view, before = section(gm), gm.game.campaign
    row = view.rows["beast"]
    assert row.switch.isChecked()
    assert "Wren’s clock and 2 moon dice are put away" in row.note.text()
    gm.click(row.switch)
    assert not row.switch.isChecked()
    assert "The Beast wakes in Wren, with 1 of 4" in row.note.text()
    gm.page("Table")
    assert "Beast" not in gm.words(gm.card("Wren"))
    gm.press("Ctrl+Z")
    assert gm.game.campaign == before
    assert "The Beast 1/4" in gm.words(gm.card("Wren"))


def test_the_edition_is_named_and_has_no_switch(launch, tmp_path):
    create_campaign(tmp_path / "early.moondice", sample=True, edition="quick-start")
    gm = launch(tmp_path / "early.moondice")
    assert "5/8 stress" in gm.words(gm.card("Wren"))
    view = section(gm)
    assert view.edition.text() == "Quick Start edition"
    assert "quick-start" not in view.rows
