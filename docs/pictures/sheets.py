"""The sheets, as published and under the variants."""

from pathlib import Path

from shots import keep, keep_page, launch

from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.downtime.faction_clocks import advance_faction
from moondice.rules.core.table.switches import switch_variant
from moondice.ui.pages.variants.beast import BeastSection


def make(folder: Path) -> None:
    gm = launch(folder)
    sheet = gm.page("Characters").sheet
    keep_page(gm, "character")
    beast = sheet.findChild(BeastSection)
    gm.click(beast.unfold)
    keep(beast, "beast")
    gm.click(beast.unfold)

    gm.window.resize(1440, 900)
    gm.page("Crew")
    keep_page(gm, "crew")
    gm.window.resize(1280, 800)

    gm.desk.do(switch_variant, "harm-stack", True)
    gm.click("Tallow", gm.page("Characters").names)
    keep_page(gm, "harm-stack", bottom=545)

    gm.desk.do(switch_variant, "faction-dice", True)
    crows = gm.named("The Crows").id
    gm.desk.do(add_clock, "Buy the watch", 6, owner=crows)
    gm.page("Factions")
    gm.desk.do(advance_faction, crows)
    gm.type("62")
    keep(gm.window, "house-rules")

    gm = launch(folder, "quick-start")
    gm.page("Characters")
    keep_page(gm, "quick-start", bottom=655)
