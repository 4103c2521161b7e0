"""No count in a file sets how much there is to draw."""

import io

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QPainter

from moondice.campaign.create import create_from
from moondice.campaign.sample import sample_campaign
from moondice.rules.core.character.advancement import mark_crew_xp
from moondice.rules.core.downtime.healing import heal
from moondice.rules.core.table.edits import edit
from moondice.rules.errors import RuleError
from moondice.rules.model.character import Harm
from moondice.rules.model.crew import Claim, Upgrade
from moondice.ui.printing.documents import sheets_pdf
from tests.driving import settle
from tests.playing import Playing

HUGE = 10**12


def inflated():
    """The sample, with a huge number wherever a sheet allows one."""
    campaign = sample_campaign("published")
    wren, crew = campaign.characters["character-1"], campaign.crew
    wren = wren.but(
        **dict.fromkeys(("coin", "coin_carried", "stress", "healing"), HUGE),
        xp={"playbook": HUGE, "insight": HUGE},
        items=[item.but(used=HUGE) for item in wren.items],
    )
    crew = crew.but(
        **dict.fromkeys(("coin", "rep", "xp"), HUGE),
        upgrades=[Upgrade(name="Vault", marked=HUGE)],
        claims=[*crew.claims, Claim(name="Far away", square=HUGE)],
    )
    cohorts = {id: one.but(armor_used=HUGE) for id, one in campaign.cohorts.items()}
    return campaign.replacing({wren.id: wren, crew.id: crew, **cohorts})


@pytest.fixture
def few_boxes(monkeypatch):
    """Fails at once, where drawing every box would never end."""
    draw, drawn = QPainter.drawPolygon, iter(range(20_000))
    monkeypatch.setattr(QPainter, "drawPolygon", lambda *args: (next(drawn), draw(*args)))


def test_every_screen_and_sheet_writes_a_huge_number(launch, tmp_path, few_boxes):
    create_from(path := tmp_path / "rich.moondice", inflated())
    gm = launch(path)
    gm.press("F2")
    for page, key in ("Table", "F5"), ("Characters", "F6"), ("Crew", "F7"):
        gm.page(page).grab()
        gm.press(key)
        settle()
        gm.second.window.grab()
    pages = PdfReader(io.BytesIO(sheets_pdf(gm.game, lambda key: None, "a4"))).pages
    assert f"{HUGE}coin" in "".join(pages[0].extract_text().casefold().split())
    assert len(pages) < 10


def test_xp_for_too_many_advances_is_refused_in_words():
    table = Playing()
    who = table.add()
    with pytest.raises(RuleError, match=r"Wren has xp for 125000 advances.* 50"):
        table.do(edit, who, xp={"playbook": 10**6})
    with pytest.raises(RuleError, match="limit"):
        table.do(mark_crew_xp, 10**6)


def test_a_huge_count_of_healing_heals_everything():
    table = Playing()
    who = table.add(healing=HUGE, harm=(Harm(level=3), Harm(level=2), Harm(level=2)))
    table.do(heal, who, 1)
    assert table.character(who).harm == ()
