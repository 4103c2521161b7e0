import pytest
from PySide6.QtGui import QImage

from moondice.campaign.create import create_campaign
from moondice.rules.core.crew.claims import claims_chart
from moondice.ui.widgets import theme
from moondice.ui.widgets.claims import paint_paths, paint_square, square_rect
from moondice.ui.widgets.paint import smooth
from tests.equipped import Equipped


@pytest.fixture
def sheet(gm):
    return gm.page("Crew").sheet


@pytest.fixture
def newcomer(launch, tmp_path):
    create_campaign(tmp_path / "new.moondice")
    return launch(tmp_path / "new.moondice")


def test_the_guide_makes_a_crew_and_its_opening_status(newcomer):
    """CORE-NEW-2, CORE-NEW-3, QS-14"""
    gm = newcomer
    page = gm.page("Crew")
    guide = page.guide
    gm.click("Bravos", guide)
    gm.click(guide.answers["name"].field)
    gm.type("The Anvils", enter=False)
    for words in ("Brutal", "Next", "War Dogs", "Vault", "Boat", "Next", "Start with War"):
        gm.click(words, guide)
    gm.click("The Crows", guide.answers["landlord"])
    gm.click("Pay 2 coin", guide)
    gm.click("The Lampblacks", guide.answers["helper"])
    gm.click("Pay 1 coin", guide.terms["helper_paid"])
    gm.click("Finish", guide)
    assert "only 2 coin" in gm.notice and guide.isVisible()
    gm.click("Thank them", guide)
    gm.click("Finish", guide)
    crew = gm.game.crew
    assert (crew.name, crew.reputation, crew.coin) == ("The Anvils", "Brutal", 0)
    assert [one.name for one in crew.upgrades] == ["Prowess Training", "Vault", "Boat"]
    assert (gm.named("The Crows").status, gm.named("The Lampblacks").status) == (1, 1)
    assert page.sheet.cohorts.views["cohort-1"].name.text() == "Thugs"


def test_the_guide_asks_for_a_deity_and_for_the_tier_of_a_new_faction(newcomer):
    """CT-CUL, CORE-NEW-3"""
    gm = newcomer
    page = gm.page("Crew")
    guide = page.guide
    gm.click("Cult", guide)
    gm.click(guide.lines["Deity"].field)
    gm.type("The Drowned Star", enter=False)
    gm.click("Factions", guide.tabs)
    assert not guide.tiers["landlord"].isVisible()
    gm.click(guide.answers["landlord"].field)
    gm.type("The Wraiths", enter=False)
    gm.click("III", guide.tiers["landlord"])
    gm.click("Finish", guide)
    assert [one.tier for one in gm.game.campaign.factions.values()] == [3]
    assert page.sheet.standing.lines["Deity"].field.text() == "The Drowned Star"


def test_the_guide_can_wait(newcomer):
    page = newcomer.page("Crew")
    newcomer.click("Cancel", page)
    newcomer.click_box(page.sheet.standing.heat, 4)
    for words in ("Make the crew", "Blank", "Skip the rest"):
        newcomer.click(words, page)
    assert (newcomer.game.crew.heat, len(page.sheet.claims.map.buttons)) == (4, 15)


def test_turf_is_won_and_lost_on_the_map_and_the_rep_track_follows(gm, sheet):
    """CORE-CREW-6"""
    turf, lookouts = sheet.claims.map.buttons[9], sheet.claims.map.buttons[10]
    gm.click(turf)
    gm.pick("Its owner")
    gm.pick("The Lampblacks")
    assert (turf.square.note, lookouts.square.in_reach) == ("The Lampblacks", False)
    gm.click(turf)
    gm.pick("Seize it")
    gm.click("Take it", gm.panel)
    assert (sheet.standing.rep.segments, lookouts.square.in_reach) == (11, True)
    assert gm.named("The Lampblacks").status == -1
    gm.click(turf)
    gm.pick("Lose it")
    assert sheet.standing.rep.segments == 12


def test_upgrades_xp_and_war_show_on_the_sheet(gm, sheet):
    for _ in range(2):
        gm.click(sheet.upgrades.lines["Vault"])
    assert sheet.standing.coin_count.text() == "2/16"
    gm.click_box(sheet.standing.xp, 10)
    gm.click("Slippery", gm.panel)
    assert "Roll two entanglements" in gm.words(sheet)
    gm.click_box(gm.page("Factions").rows[gm.named("The Crows").id].status, 1)
    gm.page("Crew")
    assert "At war: the crew counts as Tier 0, with weak hold." in gm.words(sheet)


def test_a_cohort_is_recruited_hurt_and_rolled(gm, sheet):
    gm.click(sheet.standing.tier.more)
    gm.click(sheet.cohorts.add)
    gm.click("Recruit", gm.panel)
    view = sheet.cohorts.views["cohort-1"]
    gm.click(view.lists["edges"])
    gm.pick("Loyal")
    assert "as many flaws" in gm.words(view) and view.roll.text() == "Roll 1d"
    gm.click(view.roll)
    gm.type("5")
    assert gm.game.campaign.last.result.title == "Adepts at work"
    gm.click_box(view.harm, 3)
    gm.click(view.roll)
    assert "broken, and cannot act" in gm.notice


def test_changing_the_crews_type_keeps_what_it_holds(gm, sheet):
    for square in (9, 3):
        gm.click(sheet.claims.map.buttons[square])
        gm.pick("Mark it as held")
    gm.click(sheet.standing.type)
    gm.pick("Cult")
    held = [(one.name, one.square) for one in gm.game.crew.claims if one.held]
    assert held == [("Turf", 6), ("Lair", 8), ("Loyal Fence", None)]
    assert gm.button("Loyal Fence", sheet).isChecked()


@pytest.mark.parametrize("size", [(640, 300), (3600, 1900)])
def test_the_map_paints_at_any_size(qapp, size):
    game = Equipped()
    game.found("Shadows")
    image, chart = QImage(*size, QImage.Format.Format_RGB32), claims_chart(game)
    image.fill(0)
    with smooth(image) as painter:
        paint_paths(painter, image.rect(), chart)
        for square in chart.squares:
            paint_square(painter, square_rect(chart, image.rect(), square.number), square)

    def colour_between(one, other):
        ends = [square_rect(chart, image.rect(), square).center() for square in (one, other)]
        return image.pixelColor(((ends[0] + ends[1]) / 2).toPoint())

    assert colour_between(8, 9) == theme.colour("rim")
    assert colour_between(3, 4).black() == 255
