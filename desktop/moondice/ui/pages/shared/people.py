"""The friends, rivals and contacts on a sheet."""

from functools import partial
from random import Random
from typing import get_args

from moondice.rules.core.character.coin import holder_of
from moondice.rules.core.crew.npcs import set_tie, suggest_name, tie_to
from moondice.rules.frozen import Id
from moondice.rules.model.character import Role
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.sections import Section, hint
from moondice.ui.widgets.buttons import MenuChip, MenuItem
from moondice.ui.widgets.layout import Flow, Keyed


class People(Section):
    """The NPCs who are tied to a character or the crew."""

    watches = ("npc",)

    def __init__(self, desk: Desk, holder: Id, title: str) -> None:
        super().__init__(desk, holder)
        self.add = MenuChip("Add", self._additions, look="plain", role="small")
        self.people: Keyed[Id, MenuChip] = Keyed(
            Flow(gap=5), lambda npc: MenuChip("", partial(self._menu, npc))
        )
        self._none = hint("Nobody yet. Add someone known, or make them up.")
        self.lay_out(title, self._none, self.people.layout, tools=[self.add])

    def refresh(self) -> None:
        ties = {tie.npc: tie.role for tie in holder_of(self.game, self.subject).ties}
        self._none.setVisible(not ties)
        for npc, chip in self.people.show(ties).items():
            chip.set_text(f"{self.game.name_of(npc)}, {ties[npc]}")

    def _additions(self) -> list[MenuItem]:
        return [(f"A {role}…", partial(self._ask, role)) for role in get_args(Role)]

    def _ask(self, role: Role) -> None:
        name = suggest_name(self.game, Random())
        self.desk.ask_words(
            f"{capital(role)}: someone known or new"
            + (f", or just Enter for {name}" if name else ""),
            lambda words: self.desk.do(tie_to, self.subject, words.strip() or name, role),
        )

    def _menu(self, npc: Id) -> list[MenuItem]:
        tie = self.desk.doing(set_tie, self.subject, npc)
        return [
            ("Look them up", partial(self.desk.show_page, "Factions", npc)),
            ("", None),
            *((f"Make them a {role}", partial(tie, role)) for role in get_args(Role)),
            ("Cut the tie", partial(tie, None)),
        ]
