"""The Table page."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from moondice.host.authority import EVERYTHING
from moondice.rules.core.clocks.progress import table_clocks
from moondice.rules.core.crew.factions import describe_war
from moondice.rules.core.table.checklist import current_checklist
from moondice.rules.core.table.edits import add_character, edit
from moondice.rules.core.table.notebook import page_beside_table, page_offers
from moondice.rules.engine.additions import table_offers
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import is_roll
from moondice.rules.model.table import TABLE
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.clocks import ClockTiles, ask_for_clock
from moondice.ui.pages.table.card import CharacterCard
from moondice.ui.pages.table.fit import Fit, fit, page_width
from moondice.ui.pages.table.header import Header
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.layout import (
    STRETCH,
    Flow,
    Keyed,
    WhenShown,
    boxed,
    column,
    divider,
    row,
    scrolling,
)
from moondice.ui.widgets.text import Editable, heading, paragraph


def ask_for_character(desk: Desk) -> None:
    desk.ask_words("New character: a name", desk.doing(add_character))


def _nobody_yet(desk: Desk) -> QWidget:
    words = paragraph("Nobody is at the table yet. Dice and clocks work without sheets.")
    whole = Chip("Make a character", partial(desk.show_page, "Characters"))
    named = Chip("Just a name", partial(ask_for_character, desk))
    return boxed(column(words, row(whole, named, STRETCH)))


class TablePage(View):
    """The scene, the checklist, a card for each character, and the clocks in play."""

    watches = tuple(kind for kind in EVERYTHING if not is_roll(kind))

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.header = Header(desk)
        self.scene = Editable(
            lambda text: desk.do(edit, TABLE, scene=text), "Name the scene", "name"
        )
        self.war = Chip("", partial(desk.show_page, "Factions"), look="plain", tone="warning")
        self.offers = self.offer_row("small")
        self.prep = Chip("", self._open_prep, look="plain", tone="warning")
        self._fit = Fit()
        self._grid = Flow(gap=12, cell=self._fit.card_width)
        self.cards: Keyed[Id, CharacterCard] = Keyed(self._grid, self._make_card)
        self._nobody = _nobody_yet(desk)
        self.clocks = ClockTiles(desk)
        self._no_clocks = paragraph("No clocks are running. Press C, type a name, and press Enter.")
        self.new_clock = Chip("New clock", partial(ask_for_clock, desk), look="plain", key="C")
        top = Flow()
        top.addWidget(self.scene)
        top.addWidget(self.war)
        top.addWidget(self.offers)
        people = column(*desk.parts.widgets_for("table"), self.cards.layout, self._nobody, STRETCH)
        title = row(heading("Clocks"), STRETCH, self.prep, self.new_clock)
        self._clock_side = boxed(column(title, self.clocks, self._no_clocks, STRETCH))
        self._sides = column(boxed(people), self._clock_side)
        body = column(top, self._sides, STRETCH, pad=theme.PAD)
        body.setContentsMargins(theme.PAD, 8, theme.PAD, 8)
        self._scroll = scrolling(boxed(body))
        layout = column(self.header, divider(), gap=0)
        self.beside = WhenShown(lambda: boxed(row(*desk.parts.widgets_for("beside the table"))))
        self.beside.hide()
        self._across = row(gap=0)
        self._across.addWidget(self._scroll, 1)
        self._across.addWidget(self.beside, 1)
        layout.addLayout(self._across, 1)
        self.setLayout(layout)
        desk.changed.connect(self._mark_the_roller)
        self.prepare()

    def refresh(self) -> None:
        game = self.game
        self.scene.set_text(game.table.scene)
        self.war.set_text(war := describe_war(game))
        self.war.setVisible(bool(war))
        self.offers.show_offers(table_offers(game))
        people, clocks = game.at_table, table_clocks(game)
        self.prep.set_text("".join(one.label for one in page_offers(game)))
        self.prep.setVisible(bool(self.prep.text()))
        self.beside.setHidden(page_beside_table(game) is None)
        if self.isVisible():
            self._fit_to(len(people), len(clocks))
        self.cards.show(character.id for character in people)
        self._nobody.setVisible(not people)
        self.clocks.show_clocks(clocks)
        self._no_clocks.setVisible(not clocks)

    def reveal(self, subject: Id) -> None:
        if tile := self.clocks.tiles.widgets.get(subject):
            self._scroll.ensureWidgetVisible(tile)
            tile.face.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_to(len(self.cards.widgets), len(self.clocks.tiles.widgets))

    def _mark_the_roller(self) -> None:
        for card in self.cards.widgets.values():
            card.show_roll(self.game.campaign.roll)

    def _open_prep(self) -> None:
        for offer in page_offers(self.game):
            self.desk.take(offer)

    def _make_card(self, who: Id) -> CharacterCard:
        card = CharacterCard(self.desk, who)
        card.set_fit(self._fit)
        card.show_roll(self.game.campaign.roll)
        card.prepare()
        return card

    def _fit_to(self, cards: int, clocks: int) -> None:
        taken = 0 if self.beside.isHidden() else page_width(self.width())
        # Use the window's height, not the page's, so that a passing notice rearranges nothing.
        room = QSize(self.width() - taken, self.window().height() - theme.BARS_HEIGHT)
        wanted = fit(room, cards, clocks, bool(current_checklist(self.game)), taken)
        if wanted == self._fit:
            return
        self._fit, ways = wanted, QBoxLayout.Direction
        self._across.setDirection(ways.LeftToRight if taken else ways.TopToBottom)
        self.beside.setMinimumWidth(taken)
        self.beside.setMaximumWidth(taken or self.maximumWidth())
        self._sides.setDirection(ways.LeftToRight if wanted.beside else ways.TopToBottom)
        self._sides.setSpacing(theme.PAD if wanted.beside else theme.GAP)
        self._clock_side.setMinimumWidth(wanted.beside)
        self._clock_side.setMaximumWidth(wanted.beside or self.maximumWidth())
        self.clocks.set_size(wanted.tiles)
        self._grid.set_cell(wanted.card_width)
        for card in self.cards.widgets.values():
            card.set_fit(wanted)
