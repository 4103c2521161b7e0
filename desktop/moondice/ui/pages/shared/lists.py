"""Abilities, people and clocks, which a character and the crew list alike."""

from functools import partial
from random import Random
from typing import get_args

from PySide6.QtWidgets import QWidget

from moondice.rules.core.character.abilities import (
    drop_ability,
    own_abilities,
    take_ability,
    take_typed_ability,
    veteran_abilities,
)
from moondice.rules.core.character.coin import holder_of
from moondice.rules.core.character.powers import power_offer
from moondice.rules.core.clocks.progress import live_clocks
from moondice.rules.core.crew.npcs import set_tie, suggest_name, tie_to
from moondice.rules.core.perks import perk_summary
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character, Role
from moondice.rules.model.perk import Perk
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.clocks import ClockTiles, ask_for_clock
from moondice.ui.pages.shared.pieces import Section, adder, hint
from moondice.ui.widgets.buttons import MenuChip, MenuItem, pop_menu
from moondice.ui.widgets.layout import STRETCH, Flow, Keyed, column, row
from moondice.ui.widgets.text import Label


class _PerkLine(QWidget):
    def __init__(self, menu: MenuChip) -> None:
        super().__init__()
        self.name, self.summary = menu, Label("", "small", "quiet", wrap=True)
        menu.tone = "text"
        self.setLayout(column(row(menu, STRETCH), row(4, self.summary, gap=0), gap=0))


class Abilities(Section):
    """A character's or the crew's special abilities."""

    def __init__(self, desk: Desk, holder: Id) -> None:
        super().__init__(desk, holder)
        self.add = MenuChip("Add", self._additions, look="plain", role="small")
        self.lines: Keyed[int, _PerkLine] = Keyed(
            column(gap=3),
            lambda index: _PerkLine(
                MenuChip("", partial(self._menu, index), look="plain", role="strong")
            ),
        )
        self._none = hint("None yet. Add one from the sheet’s list, or write your own.")
        self.lay_out("Abilities", self._none, self.lines.layout, tools=[self.add])

    def refresh(self) -> None:
        perks = holder_of(self.game, self.subject).abilities
        self._none.setVisible(not perks)
        for index, line in self.lines.show(range(len(perks))).items():
            line.name.set_text(perks[index].name)
            line.summary.show_text(perk_summary(self.game, perks[index]))

    def _menu(self, index: int) -> list[MenuItem]:
        sheet = holder_of(self.game, self.subject)
        perk = sheet.abilities[index]
        power = power_offer(self.game, sheet, perk) if isinstance(sheet, Character) else None
        drop = partial(self.desk.do, drop_ability, self.subject, index)
        return [*self.desk.menu_of([power] if power else []), (f"Give up {perk.name}", drop)]

    def _taking(self, perks: list[Perk]) -> list[MenuItem]:
        return [(one.name, partial(self.desk.do, take_ability, self.subject, one)) for one in perks]

    def _additions(self) -> list[MenuItem]:
        others = self._taking(veteran_abilities(self.game, self.subject))
        caption = "New ability: its name, a colon, and what it does"
        return [
            *self._taking(own_abilities(self.game, self.subject)),
            ("", None),
            ("From another sheet…", partial(pop_menu, self.add, others) if others else None),
            ("One of your own…", partial(self.desk.ask_words, caption, self._write)),
        ]

    def _write(self, words: str) -> bool:
        return self.desk.do(take_typed_ability, self.subject, words)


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


class OwnedClocks(Section):
    """The clocks that belong to a character, the crew or a faction."""

    watches = ("clock",)

    def __init__(self, desk: Desk, owner: Id) -> None:
        super().__init__(desk, owner)
        self.add = adder("New clock", self._ask)
        self.clocks = ClockTiles(desk)
        self._none = hint("None running. Start one for a project or a long scheme.")
        self.lay_out("Clocks", self._none, self.clocks, tools=[self.add])

    def refresh(self) -> None:
        clocks = [one for one in live_clocks(self.game) if one.owner == self.subject]
        self.clocks.show_clocks(clocks)
        self.clocks.setVisible(bool(clocks))
        self._none.setVisible(not clocks)

    def _ask(self) -> None:
        if self.subject in self.game.campaign.factions:
            ask_for_clock(self.desk, "hidden", "faction", self.subject)
        else:
            ask_for_clock(self.desk, "shown", "project", self.subject)
