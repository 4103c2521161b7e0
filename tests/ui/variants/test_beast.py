from moondice.rules.dice import Throw, parse_dice
from moondice.rules.engine.moves import move
from moondice.rules.engine.rolling import throw_dice
from moondice.rules.variants.beast.state import beast_of
from moondice.rules.views.table import players_view
from moondice.ui.pages.variants.beast import BeastSection


def section(gm, name="Wren"):
    page = gm.page("Characters")
    gm.click(name, page.names)
    return page.sheet.findChild(BeastSection)


def wren(gm):
    return beast_of(gm.game, gm.named("Wren").id)


def test_the_section_comes_with_the_curse_and_goes_with_the_cure(gm):
    view = section(gm, "Brack")
    assert not view.isVisible()
    gm.page("Table")
    gm.click(gm.card("Brack").menu)
    gm.pick("Become a werewolf")
    gm.click("So be it")
    assert section(gm, "Brack").isVisible() and "0 of 4" in gm.words(view)
    gm.click(view.unfold)
    gm.click("Cure", view)
    assert not view.isVisible()


def test_options_are_switched_on_the_sheet_and_a_clash_says_why(gm):
    """BEAST-17, BEAST-18"""
    view = section(gm)
    gm.click(view.unfold)
    gm.click("Temporary power", view)
    gm.click(view.cost)
    gm.type("her voice")
    gm.click("Fatal power", view)
    assert gm.notice == "Fatal power cannot be played with Temporary power."
    assert (wren(gm).options, wren(gm).cost) == (("temporary",), "her voice")


def test_the_pool_the_theme_the_record_and_the_secret(gm):
    view = section(gm)
    gm.click(view.pool.more)
    gm.click(view.unfold)
    gm.click(view.options.theme)
    gm.pick("Cursed weapon")
    assert (view.name.text(), wren(gm).pool) == ("The Blade", 3)
    gm.click("Note who knows", view)
    gm.type("<b>Marlane</b> knows")
    assert "<b>Marlane</b> knows" in gm.words(view)
    gm.click("Strike out", view)
    gm.click(view.secret)
    assert (wren(gm).record, players_view(gm.game).characters[0].clocks) == ((), ())


def test_from_a_moon_die_to_a_transformation_and_back_by_undo(gm):
    """BEAST-4, BEAST-7"""
    section(gm).clock.on_set(3)
    gm.page("Table")
    gm.action("Wren", "prowl")
    gm.type("2 1 m6 m3")
    gm.press("Right")
    gm.click("Let it happen")
    assert players_view(gm.game).moment.title == "The Beast takes Wren"
    assert "The Beast 0/4" in gm.words(gm.card("Wren"))
    gm.press("Ctrl+Z")
    assert (wren(gm).filled, wren(gm).pool, players_view(gm.game).moment) == (4, 3, None)


def test_a_misread_wedge_roll_is_amended(gm):
    """BEAST-15"""
    view = section(gm)
    gm.click(view.unfold)
    gm.click("Less predictable", view)
    gm.page("Table")
    gm.action("Wren", "prowl")
    gm.type("2 1 m6 m3")
    gm.press("Right")
    gm.click("Roll 3 moon dice")
    gm.type("m6 m6 m1")
    assert wren(gm).filled == 1 + 4
    gm.desk.campaign.amend(move(throw_dice, Throw(dice=parse_dice("m5 m2 m1"), source="typed")))
    assert wren(gm).filled == 1 + 2
    assert "stirs" not in gm.words(gm.panel.prompts)
