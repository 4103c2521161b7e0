"""The Table page."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from moondice.rules.core.clocks import table_clocks
from moondice.rules.core.edits import add_character, edit
from moondice.rules.engine.slots import table_offers
from moondice.rules.frozen import Id
from moondice.rules.sheets.table import TABLE
from moondice.ui import theme
from moondice.ui.desk import Desk
from moondice.ui.table.card import CharacterCard
from moondice.ui.table.clocks import ClockTiles, ask_for_clock
from moondice.ui.table.header import Header
from moondice.ui.view import View
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.layout import (
    STRETCH,
    Flow,
    Keyed,
    boxed,
    column,
    divider,
    row,
    scrolling,
)
from moondice.ui.widgets.text import Editable, heading, paragraph

# Below this height the cards leave out load, armor, xp and coin, to keep the clocks in sight.
_ROOMY = 740
# From this width the clocks stand beside the cards, where no number of cards can hide them.
_WIDE = 1300


def ask_for_character(desk: Desk) -> None:
    desk.ask_words("New character: a name", desk.doing(add_character))


class TablePage(View):
    watches = ("*",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.header = Header(desk)
        self.scene = Editable(
            lambda text: desk.do(edit, TABLE, scene=text), "Name the scene", "name"
        )
        self.offers = self.offer_row("small")
        self.cards: Keyed[Id, CharacterCard] = Keyed(
            Flow(gap=12, cell=theme.CARD_WIDTH), partial(CharacterCard, desk)
        )
        self._nobody = boxed(
            column(
                paragraph("Nobody is at the table yet. Dice and clocks work without sheets."),
                row(
                    Chip("Make a character", partial(desk.show_page, "Characters")),
                    Chip("Just a name", partial(ask_for_character, desk)),
                    STRETCH,
                ),
            )
        )
        self.clocks = ClockTiles(desk)
        self._no_clocks = paragraph("No clocks are running. Press C, type a name, and press Enter.")
        self.new_clock = Chip("New clock", partial(ask_for_clock, desk), look="plain", key="C")
        top = Flow()
        top.addWidget(self.scene)
        top.addWidget(self.offers)
        people = column(*desk.parts.widgets_for("table"), self.cards.layout, self._nobody, STRETCH)
        title = row(heading("Clocks"), STRETCH, self.new_clock)
        self._clock_side = boxed(column(title, self.clocks, self._no_clocks, STRETCH))
        self._sides = column(boxed(people), self._clock_side)
        body = column(top, self._sides, STRETCH, pad=theme.PAD)
        body.setContentsMargins(theme.PAD, 8, theme.PAD, 8)
        self._scroll = scrolling(boxed(body))
        layout = column(self.header, divider(), gap=0)
        layout.addWidget(self._scroll, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        game = self.game
        self.scene.set_text(game.table.scene)
        self.offers.show_offers(table_offers(game))
        for card in self.cards.show(character.id for character in game.at_table).values():
            card.show_roll(game.campaign.roll)
        self._nobody.setVisible(not game.at_table)
        clocks = table_clocks(game)
        self.clocks.show_clocks(clocks)
        self._no_clocks.setVisible(not clocks)
        self._fit_cards()

    def reveal(self, subject: Id) -> None:
        if tile := self.clocks.tiles.widgets.get(subject):
            self._scroll.ensureWidgetVisible(tile)
            tile.face.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_cards()

    def _fit_cards(self) -> None:
        cards, clocks = len(self.cards.widgets), len(self.clocks.tiles.widgets)
        beside = self.width() >= _WIDE and cards > 0
        if beside:
            # A large table needs a third column of cards.
            self._stand_clocks_beside(self.width() // 3 + 20 if cards <= 6 else 280)
            self.clocks.set_compact(cards > 6 or clocks > 12)
        else:
            self._stand_clocks_beside(0)
            self.clocks.set_compact(self.height() < _ROOMY + 80 and cards > 2)
        for card in self.cards.widgets.values():
            card.kit.setVisible(self.height() >= _ROOMY or cards <= 2)

    def _stand_clocks_beside(self, width: int) -> None:
        """With no width, they go under the cards."""
        if width != self._clock_side.minimumWidth():
            ways = QBoxLayout.Direction
            self._sides.setDirection(ways.LeftToRight if width else ways.TopToBottom)
            self._sides.setSpacing(theme.PAD if width else theme.GAP)
            self._clock_side.setMinimumWidth(width)
            self._clock_side.setMaximumWidth(width or self.maximumWidth())
