"""An NPC's row in the list, and the details that open under it."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QWidget

from moondice.rules.core.crew.npcs import set_tie, ties_of
from moondice.rules.core.table.edits import delete
from moondice.rules.engine.game import Game
from moondice.rules.frozen import Id
from moondice.rules.model.character import Role
from moondice.rules.model.crew import CREW
from moondice.rules.model.faction import Npc
from moondice.rules.words import capital, dotted
from moondice.ui.desk import Desk
from moondice.ui.pages.factions.listing import by_name
from moondice.ui.pages.factions.meeting import UNMET, Meeting
from moondice.ui.pages.factions.rows import ListRow
from moondice.ui.pages.shared.portrait import Portrait
from moondice.ui.pages.shared.sections import (
    Blank,
    Columns,
    NotesSection,
    Section,
    captioned,
    section_button,
)
from moondice.ui.widgets.buttons import MenuChip, MenuItem
from moondice.ui.widgets.layout import STRETCH, Flow, Keyed, column, row


def describe_npc(game: Game, npc: Npc) -> str:
    ties = (f"{role} to {game.name_of(holder)}" for holder, role in ties_of(game, npc.id))
    parts = (game.name_of(npc.faction or ""), *ties, (npc.known or npc.notes).partition("\n")[0])
    return capital(dotted(UNMET if npc.hidden else "", *parts))


class Particulars(Section):
    """A person's name, portrait, faction and quality, and their ties to the crew."""

    watches = ("character", "crew", "faction")

    def __init__(self, desk: Desk, id: Id) -> None:
        super().__init__(desk, id)
        self.name = Blank("Name", self.write("name"))
        self.faction = MenuChip("", self._factions, look="plain")
        self.quality = MenuChip("", self._qualities, look="plain")
        self.ties: Keyed[Id, MenuChip] = Keyed(
            Flow(gap=5), lambda holder: MenuChip("", partial(self._roles, holder))
        )
        self.delete = section_button("Delete", partial(desk.do, delete, id))
        self.portrait, self.meeting = Portrait(desk, id), Meeting(desk, id)
        self.portrait.setFixedSize(96, 96)
        facts = column(
            captioned("Faction", self.faction, STRETCH, width=64),
            captioned("Quality", self.quality, STRETCH, width=64),
            STRETCH,
            gap=5,
        )
        pieces = (self.name, row(self.portrait, facts, gap=12), self.meeting, self.ties.layout)
        self.lay_out("The person", *pieces, tools=[self.delete])

    def refresh(self) -> None:
        game, npc = self.game, self.game.find(self.subject, Npc)
        self.name.show_text(npc.name)
        self.portrait.show_portrait(npc.portrait)
        self.faction.set_text(game.name_of(npc.faction or "") or "None")
        self.quality.set_text("Not set" if npc.quality is None else str(npc.quality))
        roles = dict(ties_of(game, npc.id))
        active = (id for id, one in game.campaign.characters.items() if one.standing == "active")
        for holder, chip in self.ties.show((*active, CREW, *roles)).items():
            name = game.name_of(holder)
            chip.set_text(f"{capital(roles[holder])} to {name}" if holder in roles else name)
            chip.set_on(holder in roles)

    def _factions(self) -> list[MenuItem]:
        factions = sorted(self.game.campaign.factions.values(), key=lambda one: by_name(one.name))
        join = self.write("faction")
        return [
            ("None", partial(join, None)),
            *((one.name, partial(join, one.id)) for one in factions),
        ]

    def _qualities(self) -> list[MenuItem]:
        rate = self.write("quality")
        return [
            ("Not set", partial(rate, None)),
            *((str(one), partial(rate, one)) for one in range(7)),
        ]

    def _roles(self, holder: Id) -> list[MenuItem]:
        tie = self.desk.doing(set_tie, holder, self.subject)
        roles: list[MenuItem] = [(capital(role), partial(tie, role)) for role in get_args(Role)]
        return [*roles, ("", None), ("No tie", partial(tie, None))]


class NpcDetails(QWidget):
    """All that is known of a person."""

    def __init__(self, desk: Desk, id: Id) -> None:
        super().__init__()
        self.particulars = Particulars(desk, id)
        self.known = NotesSection(desk, id, "known", "Players know", lines=2)
        self.notes = NotesSection(desk, id, lines=2)
        self.secrets = NotesSection(desk, id, "secrets", "Secrets", lines=2)
        layout = column(Columns([self.particulars, self.known], [self.notes, self.secrets]))
        layout.setContentsMargins(0, 0, 0, 14)
        self.setLayout(layout)


class NpcRow(ListRow):
    """A person's line in the list: their name, and a few words on who they are."""

    watches = ("character", "crew", "faction")

    def __init__(self, desk: Desk, on_click: Callable[[Id], object], id: Id) -> None:
        super().__init__(desk, id, on_click)
        self.lay_out()

    def make_details(self) -> QWidget:
        return NpcDetails(self.desk, self.subject)

    def refresh(self) -> None:
        npc = self.game.find(self.subject, Npc)
        self.headline.show_line(npc.name, describe_npc(self.game, npc))
