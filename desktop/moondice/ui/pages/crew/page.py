"""The Crew page."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.rules.core.crew.founding import is_founded
from moondice.rules.model.crew import CREW
from moondice.ui.desk import Desk
from moondice.ui.pages.crew.claims import Claims
from moondice.ui.pages.crew.cohorts import Cohorts
from moondice.ui.pages.crew.guide import CrewGuide
from moondice.ui.pages.crew.standing import Standing
from moondice.ui.pages.crew.upgrades import Upgrades
from moondice.ui.pages.shared.abilities import Abilities
from moondice.ui.pages.shared.frame import long_scroll
from moondice.ui.pages.shared.owned_clocks import OwnedClocks
from moondice.ui.pages.shared.people import People
from moondice.ui.pages.shared.sections import SPACE, Columns, NotesSection
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.layout import STRETCH, boxed, column, row
from moondice.ui.widgets.text import Label


class CrewSheetView(QWidget):
    """The crew's whole sheet. Variants add sections at the place "crew sheet"."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.standing, self.claims = Standing(desk), Claims(desk)
        self.abilities, self.upgrades = Abilities(desk, CREW), Upgrades(desk)
        self.cohorts, self.contacts = Cohorts(desk), People(desk, CREW, "Contacts")
        self.clocks, self.notes = OwnedClocks(desk, CREW), NotesSection(desk, CREW)
        columns = Columns(
            [self.abilities, self.cohorts, self.contacts, self.notes],
            [self.upgrades, self.clocks],
            wide=(
                [self.abilities, self.cohorts, self.contacts],
                [self.upgrades],
                [self.clocks, self.notes],
            ),
        )
        added = desk.parts.widgets_for("crew sheet")
        self.setLayout(column(self.standing, *added, self.claims, columns, gap=SPACE))


class CrewPage(View):
    """The crew's sheet, or the guide while the crew has not been made."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, CREW)
        self._put_off = False
        self.guide: CrewGuide | None = None
        self.sheet = CrewSheetView(desk)
        self.start = Chip("Make the crew", partial(self._put_guide_off, False), look="primary")
        words = Label("Five short steps, and any can be skipped.", tone="quiet")
        self._invitation = boxed(row(self.start, words, STRETCH))
        body = column(self._invitation, self.sheet, STRETCH, gap=SPACE, pad=theme.PAD)
        self._scroll = long_scroll(body)
        self._layout = column(self._scroll)
        self.setLayout(self._layout)
        desk.opened.connect(self._start_over)
        self.prepare()

    def refresh(self) -> None:
        founded = is_founded(self.game.crew)
        guided = not (founded or self._put_off)
        if guided and self.guide is None:
            self.guide = CrewGuide(self.desk, partial(self._put_guide_off, True))
            self._layout.addWidget(self.guide)
        if self.guide:
            self.guide.setVisible(guided)
        self._scroll.setVisible(not guided)
        self._invitation.setVisible(not founded)

    def _put_guide_off(self, off: bool) -> None:
        self._put_off = off and not is_founded(self.game.crew)
        self.refresh()

    def _start_over(self) -> None:
        if self.guide:
            self.guide.hide()
            self.guide.deleteLater()
        self.guide, self._put_off = None, False
