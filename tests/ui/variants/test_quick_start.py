from moondice.campaign.create import create_campaign
from moondice.rules.core.downtime.vice import vice_rating
from moondice.ui.pages.variants.quick_start import ViceSection


def test_the_pages_follow_the_edition(launch, tmp_path):
    """QS-2, QS-4, QS-14"""
    create_campaign(tmp_path / "early.moondice", sample=True, edition="quick-start")
    gm = launch(tmp_path / "early.moondice")
    gm.click_box(gm.page("Characters").sheet.findChild(ViceSection).dots, 3)
    assert vice_rating(gm.game, gm.named("Wren")).dice == 3
    standing = gm.page("Crew").sheet.standing
    hold = int(standing.hold.text().split()[-1])
    gm.click(standing.open_rep.more)
    assert standing.hold.text() == f"Hold: {hold + 1}"
    assert "10, vulnerable" in gm.words(gm.page("Factions"))


def test_the_published_sheet_has_no_vice_rating(gm):
    assert not gm.page("Characters").sheet.findChild(ViceSection).isVisible()
