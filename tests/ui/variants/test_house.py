from moondice.rules.core.character.load import choose_load
from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.crew.factions import add_faction
from moondice.rules.core.downtime.faction_clocks import advance_faction
from moondice.rules.core.score.consequences import threaten
from moondice.rules.core.table.switches import switch_variant
from moondice.rules.variants.house import liquidation
from moondice.rules.variants.house.dials import turn_dial
from moondice.rules.variants.house.dynamic_downtime import BANK
from moondice.ui.pages.variants.aliases import AliasSection
from moondice.ui.pages.variants.recovery_chart import Bars
from moondice.ui.pages.variants.stack import HarmStack
from tests.driving import settle


def play(gm, rule, *args, **kwargs):
    assert gm.desk.do(rule, *args, **kwargs)
    settle()


def test_the_settings_have_the_chart_and_the_numbers_to_set(gm):
    """HOUSE-5, STACK-8"""
    page = gm.page("Settings")
    gm.click("Variants", page)
    rows, chart = page.sections["Variants"].rows, page.findChild(Bars)
    assert "Clock, 2d healer: 2.3, 4.1, 6.0" in chart.accessibleName()
    assert chart.series[-1].activities == [1, 3, 5]
    for variant in ("harm-stack", "easier-recovery", "liquidating-stash"):
        gm.click(rows[variant].switch)
    assert chart.series[-1].activities == [1, 2, 3]
    assert not chart.grab().isNull()
    gm.click("More Segments", page)
    assert liquidation.SIZE.read(gm.game) == 5


def test_an_armor_box_can_be_marked_after_the_throw(gm):
    """HOUSE-1"""
    play(gm, switch_variant, "persistent-armor", True)
    play(gm, choose_load, gm.named("Brack").id, "heavy")
    play(gm, threaten, gm.named("Brack").id, "harm", 1)
    before = gm.named("Brack").stress
    for words in ("Resist", "Armor +1d"):
        gm.click(words, gm.panel)
    gm.type("3211")
    assert gm.named("Brack").stress == before + 3
    gm.click("Armor −2", gm.panel)
    assert (gm.named("Brack").stress, gm.named("Brack").armor_used) == (before + 1, ("armor",))
    gm.click("Armor −2", gm.panel)
    assert (gm.named("Brack").stress, gm.named("Brack").armor_used) == (before + 3, ())


def test_banked_dice_are_dealt_onto_clocks_by_touching_them(gm):
    """HOUSE-3, HOUSE-4"""
    for variant in ("faction-dice", "dynamic-downtime"):
        play(gm, switch_variant, variant, True)
    play(gm, turn_dial, BANK, 2)
    play(gm, add_faction, "The Eels")
    for name in ("Docks", "Bribes", "Feud"):
        play(gm, add_clock, name, 8, owner=gm.named("The Eels").id)
    play(gm, advance_faction, gm.named("The Eels").id)
    gm.click("More Dice", gm.panel)
    gm.type("62")
    assert "Dice, of 2" in gm.roll.form.widget("banked").accessibleName()
    gm.click("Feud: 6", gm.panel)
    assert "waits at 0 of 8" in gm.words(gm.panel)
    gm.click("Tick the clocks", gm.panel)
    assert [gm.named(name).filled for name in ("Docks", "Bribes", "Feud")] == [0, 1, 3]


def test_the_alias_is_the_last_step_of_creation_and_stays_on_the_sheet(gm):
    """HOUSE-11"""
    play(gm, switch_variant, "friendly-aliases", True)
    page = gm.page("Characters")
    for words in ("New character", "An alias", "Brack’s player"):
        gm.click(words, page)
    for key, words in (("alias", "Moth"), ("reason", "Lamps")):
        gm.click(page.guide.forms["An alias"].widget(key))
        gm.type(words, enter=False)
    gm.click("Finish", page)
    section = page.sheet.findChild(AliasSection)
    assert gm.words(section) == "“Moth”\nfrom Brack’s player:"
    assert section.reason.text() == "Lamps"


def test_the_pain_clock_is_a_badge_that_can_be_set(gm):
    """HOUSE-12"""
    play(gm, switch_variant, "pain-clock", True)
    gm.card("Tallow").badges[0].clock.setFocus()
    gm.press("Up")
    assert "Pain 1/6" in gm.words(gm.card("Tallow"))
    assert not gm.page("Characters").sheet.condition.healing.isVisible()


def test_the_stack_stands_in_for_the_rows_of_harm_and_follows_a_recovery(gm):
    """STACK-1, STACK-3"""
    sheet = gm.page("Characters").sheet
    stack, usual = sheet.findChild(HarmStack), sheet.condition.slots[2, 0]

    def slots():
        return {slot: view.words for slot, view in stack.slots.items() if view.words}

    assert usual.isVisible() and not stack.isVisible()
    play(gm, switch_variant, "harm-stack", True)
    assert stack.isVisible() and not usual.isVisible()
    gm.click(stack.slots[3])
    gm.pick("Move it up")
    gm.click(stack.slots[1])
    gm.type("Bruised")
    assert slots() == {1: "Bruised", 4: "Twisted ankle"}
    gm.page("Table")
    assert "Harm in slots 1 and 4" in gm.words(gm.card("Wren"))
    for words in ("Downtime", "Recover"):
        gm.click(words, gm.table)
    gm.type("2")
    gm.page("Characters")
    assert slots() == {3: "Twisted ankle"}
    play(gm, switch_variant, "harm-stack", False)
    assert usual.isVisible() and not stack.isVisible()
