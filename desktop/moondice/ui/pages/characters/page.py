"""The Characters page."""

from functools import partial

from moondice.rules.frozen import Id
from moondice.ui.desk import Desk
from moondice.ui.pages.characters.actions import Actions
from moondice.ui.pages.characters.condition import ConditionSection
from moondice.ui.pages.characters.guide import CharacterGuide
from moondice.ui.pages.characters.identity import Identity, PlaybookLines
from moondice.ui.pages.characters.items import Items
from moondice.ui.pages.characters.notes import PlayerNotes
from moondice.ui.pages.characters.wealth import Wealth
from moondice.ui.pages.shared.abilities import Abilities
from moondice.ui.pages.shared.frame import long_scroll, top_bar
from moondice.ui.pages.shared.owned_clocks import OwnedClocks
from moondice.ui.pages.shared.people import People
from moondice.ui.pages.shared.sections import SPACE, Columns, NotesSection
from moondice.ui.pages.shared.titles import NEW
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, Chips, MenuChip, MenuItem
from moondice.ui.widgets.layout import STRETCH, Keyed, boxed, column


class CharacterSheetView(View):
    """A character's whole sheet. Variants add sections at the place "character sheet"."""

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__(desk, who)
        self.identity, self.condition = Identity(desk, who), ConditionSection(desk, who)
        self.actions_, self.abilities = Actions(desk, who), Abilities(desk, who)
        self.items, self.wealth = Items(desk, who), Wealth(desk, who)
        self.lines, self.people = PlaybookLines(desk, who), People(desk, who, "Friends and rivals")
        self.clocks, self.notes = OwnedClocks(desk, who), NotesSection(desk, who)
        self.player_notes = PlayerNotes(desk, who)
        columns = Columns(
            [self.condition, self.abilities, self.lines, self.people, self.wealth, self.notes],
            [self.actions_, self.items, self.clocks, self.player_notes],
            wide=(
                [self.condition, self.actions_],
                [self.abilities, self.lines, self.items, self.player_notes],
                [self.wealth, self.people, self.clocks, self.notes],
            ),
        )
        added = desk.parts.widgets_for("character sheet", who)
        self.setLayout(column(self.identity, *added, columns, STRETCH, gap=SPACE))
        self.prepare()

    def refresh(self) -> None:
        character = self.game.character(self.subject)
        self.lines.setVisible(character.blanks is not None)
        self.player_notes.setVisible(bool(character.player_notes))


class CharactersPage(View):
    """One character's sheet at a time, or the guide that makes a new character."""

    watches = ("character",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.shown: Id = ""
        self.guide: CharacterGuide | None = None
        self.names = Chips(self.reveal)
        self.others = MenuChip("Out of play", self._others, look="plain")
        self.new = Chip("New character", partial(self.reveal, NEW), look="plain")
        self.sheets: Keyed[Id, CharacterSheetView] = Keyed(
            column(pad=theme.PAD), partial(CharacterSheetView, desk)
        )
        top = top_bar(self.names, self.others, self.new)
        self._sheets_pane = boxed(column(top, long_scroll(self.sheets.layout), gap=0))
        self._layout = column(self._sheets_pane)
        self.setLayout(self._layout)
        desk.opened.connect(self._drop_guide)
        self.prepare()

    @property
    def sheet(self) -> CharacterSheetView:
        return self.sheets[self.shown]

    def reveal(self, subject: Id) -> None:
        self.shown = subject
        self.refresh()

    def refresh(self) -> None:
        everyone = self.game.campaign.characters.values()
        playing = {one.id: one.name for one in everyone if one.standing == "active"}
        names = playing | self._out_of_play()
        if self.shown not in (*names, NEW):
            self.shown = next(iter(names), NEW)
        guided = self.shown == NEW
        if guided and self.guide is None:
            self.guide = CharacterGuide(self.desk, self._close_guide)
            self._layout.addWidget(self.guide)
        if self.guide:
            self.guide.setVisible(guided)
            self.guide.cancel.setVisible(bool(names))
        self._sheets_pane.setVisible(not guided)
        chips = {id: name for id, name in names.items() if id in playing or id == self.shown}
        self.names.set_options(chips, self.shown)
        self.others.setVisible(len(names) > len(playing))
        # Sheets are kept once they are made, so that switching between them is instant.
        seen = (id for id in (*self.sheets.widgets, self.shown) if id in names)
        for id, sheet in self.sheets.show(seen).items():
            sheet.setVisible(id == self.shown)

    def _out_of_play(self) -> dict[Id, str]:
        """Labels for the characters who are not active. There can be many, so a menu lists them."""
        gone = (one for one in self.game.campaign.characters.values() if one.standing != "active")
        return {one.id: f"{one.name} ({one.standing})" for one in gone}

    def _others(self) -> list[MenuItem]:
        return [(name, partial(self.reveal, id)) for id, name in self._out_of_play().items()]

    def _close_guide(self, who: Id) -> None:
        self._drop_guide()
        self.reveal(who)

    def _drop_guide(self) -> None:
        if self.guide:
            self.guide.hide()
            self.guide.deleteLater()
        self.guide, self.shown = None, ""
