"""The special abilities on a character's or the crew's sheet."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.rules.core.character.abilities import (
    drop_ability,
    take_ability,
    take_typed_ability,
    untaken_abilities,
    veteran_abilities,
)
from moondice.rules.core.character.coin import holder_of
from moondice.rules.core.character.powers import power_offer
from moondice.rules.core.perks import perk_summary
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character
from moondice.rules.model.perk import Perk
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.sections import Section, hint
from moondice.ui.widgets.buttons import MenuChip, MenuItem, pop_menu
from moondice.ui.widgets.layout import STRETCH, Keyed, column, row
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
            *self._taking(untaken_abilities(self.game, self.subject)),
            ("", None),
            ("From another sheet…", partial(pop_menu, self.add, others) if others else None),
            ("One of your own…", partial(self.desk.ask_words, caption, self._write)),
        ]

    def _write(self, words: str) -> bool:
        return self.desk.do(take_typed_ability, self.subject, words)
