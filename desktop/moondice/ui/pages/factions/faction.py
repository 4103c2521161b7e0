"""A faction's row in the list, and the details that open under it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.rules.core.clocks.progress import live_clocks
from moondice.rules.core.crew.factions import (
    describe_hold,
    faction_tier,
    hold_kinds,
    set_status,
    status_name,
)
from moondice.rules.core.table.edits import delete
from moondice.rules.engine.additions import faction_offers
from moondice.rules.frozen import Id
from moondice.rules.model.faction import WAR, Faction
from moondice.rules.words import NUMERALS, capital, listed, signed
from moondice.ui.desk import Desk
from moondice.ui.pages.factions.asking import ask_for_npc
from moondice.ui.pages.factions.meeting import UNMET, Meeting
from moondice.ui.pages.factions.rows import ListRow, StatusScale
from moondice.ui.pages.shared.owned_clocks import OwnedClocks
from moondice.ui.pages.shared.sections import (
    Blank,
    Columns,
    NotesSection,
    Section,
    captioned,
    section_button,
    writing,
)
from moondice.ui.widgets.buttons import Chip, MenuChip, MenuItem
from moondice.ui.widgets.layout import Flow, Keyed, column
from moondice.ui.widgets.text import Label, set_tip
from moondice.ui.widgets.theme import Tone

TIER_WIDTH, HOLD_WIDTH, STATUS_WIDTH = 46, 84, 92


class DossierSection(Section):
    """A faction's name, its people and claims, and what can be done about it."""

    watches = ("npc", "crew")

    def __init__(self, desk: Desk, id: Id) -> None:
        super().__init__(desk, id)
        self.name = Blank("Name", self.write("name"))
        self.offers = self.offer_row()
        self.claims = Label("", "small", "quiet", wrap=True)
        self.people: Keyed[Id, Chip] = Keyed(
            Flow(gap=5), lambda npc: Chip("", partial(desk.show_page, "Factions", npc))
        )
        self._people = captioned("People", self.people.layout)
        self.add = section_button("Add a person", partial(ask_for_npc, desk, id))
        self.delete = section_button("Delete", partial(desk.do, delete, id))
        self.meeting = Meeting(desk, id)
        pieces = (self.name, self.meeting, self._people, self.claims, 2, self.offers)
        self.lay_out("The faction", *pieces, tools=[self.add, self.delete])

    def refresh(self) -> None:
        game, faction = self.game, self.game.find(self.subject, Faction)
        self.name.show_text(faction.name)
        self.offers.show_offers(faction_offers(game, faction))
        claims = [claim.name for claim in game.crew.claims if claim.owner == faction.id]
        self.claims.show_text(f"On the crew’s map it holds {listed(claims)}." if claims else "")
        people = (id for id, npc in game.campaign.npcs.items() if npc.faction == faction.id)
        for npc, chip in self.people.show(people).items():
            chip.set_text(game.name_of(npc))
        self._people.setVisible(bool(self.people.widgets))


class FactionDetails(QWidget):
    """All that is known of a faction. Variants add sections at the place "faction sheet"."""

    def __init__(self, desk: Desk, id: Id) -> None:
        super().__init__()
        self.dossier, self.clocks = DossierSection(desk, id), OwnedClocks(desk, id)
        self.known = NotesSection(desk, id, "known", "Players know", lines=5)
        self.notes = NotesSection(desk, id, lines=3)
        self.secrets = NotesSection(desk, id, "secrets", "Secrets", lines=3)
        added = desk.parts.widgets_for("faction sheet", id)
        words = [self.known, self.notes, self.secrets]
        layout = column(Columns([self.dossier, *added, self.clocks], words))
        layout.setContentsMargins(0, 0, 0, 14)
        self.setLayout(layout)


class FactionRow(ListRow):
    """A faction's line in the list: name, clocks, Tier, hold and status."""

    watches = ("clock",)

    def __init__(self, desk: Desk, on_click: Callable[[Id], object], id: Id) -> None:
        super().__init__(desk, id, on_click)
        self.tier = MenuChip("", self._tiers, look="plain")
        self.hold = Label("", "small", "quiet")
        self.status = StatusScale(desk.doing(set_status, id))
        self.status_name = Label("", "small")
        self.tier.tone = "text"
        for cell, width in (
            (self.tier, TIER_WIDTH),
            (self.hold, HOLD_WIDTH),
            (self.status_name, STATUS_WIDTH),
        ):
            cell.setFixedWidth(width)
        self.lay_out(self.tier, self.hold, self.status, self.status_name)

    def set_roomy(self, roomy: bool) -> None:
        self.hold.setVisible(roomy)
        self.status_name.setVisible(roomy)

    def make_details(self) -> QWidget:
        return FactionDetails(self.desk, self.subject)

    def refresh(self) -> None:
        game, faction = self.game, self.game.find(self.subject, Faction)
        clocks = [one for one in live_clocks(game) if one.owner == faction.id]
        self.headline.show_line(faction.name, UNMET if faction.hidden else "", clocks)
        set_tip(self.headline, "\n".join(f"{one.name} {one.filled}/{one.size}" for one in clocks))
        tier = NUMERALS[faction_tier(game, faction)]
        self.tier.set_text(tier)
        self.tier.setAccessibleName(f"Tier {tier}")
        self.hold.set_text(capital(describe_hold(game, faction)))
        self.status.set_status(faction.status)
        words = f"{signed(faction.status)} {status_name(game, faction.status)}"
        tone: Tone = "warning" if faction.status == WAR else "text" if faction.status else "quiet"
        self.status_name.set_text(words, tone)

    def _tiers(self) -> list[MenuItem]:
        write = partial(writing, self.desk, self.subject)
        return [
            *((f"Tier {one}", partial(write("tier"), tier)) for tier, one in enumerate(NUMERALS)),
            ("", None),
            *(
                (f"{capital(one)} hold", partial(write("hold"), one))
                for one in hold_kinds(self.game)
            ),
        ]
