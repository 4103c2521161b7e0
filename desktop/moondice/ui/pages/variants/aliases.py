"""The story of an alias, on a character's sheet (HOUSE-11)."""

from moondice.rules.frozen import Id
from moondice.rules.variants.house import aliases
from moondice.ui.desk import Desk
from moondice.ui.pages.variants.section import VariantSection
from moondice.ui.widgets import theme
from moondice.ui.widgets.layout import Card, column, row
from moondice.ui.widgets.text import Editable, Label


class AliasSection(VariantSection):
    """Who gave a character their alias, and why."""

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__(desk, who, aliases.ID)
        self._alias, self._namer = Label("", "name"), Label("", tone="quiet")
        self.reason = Editable(desk.doing(aliases.set_reason, who), "Why that?")
        line = row(self._alias, self._namer)
        line.addWidget(self.reason, 1)
        line.setContentsMargins(theme.PAD, 9, theme.PAD, 9)
        self.setLayout(column(Card(line)))

    def applies(self) -> bool:
        character = self.game.character(self.subject)
        return bool(character.alias and aliases.NAMING.get(character))

    def refresh(self) -> None:
        character = self.game.character(self.subject)
        naming = aliases.NAMING.of(character)
        self._alias.set_text(f"“{character.alias}”")
        self._namer.set_text(f"from {naming.namer or 'a friend'}:")
        self.reason.set_text(naming.reason)
