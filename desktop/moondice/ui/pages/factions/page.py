"""The Factions page."""

from dataclasses import replace
from functools import partial
from typing import Any, get_args

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from moondice.rules.core.crew.factions import STATUSES, faction_tier, status_name
from moondice.rules.core.table.homebrew import situation_offers
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import kind_of
from moondice.rules.words import NUMERALS, capital, signed
from moondice.ui.desk import Desk
from moondice.ui.pages.factions.asking import ask_for_faction, ask_for_npc
from moondice.ui.pages.factions.faction import HOLD_WIDTH, STATUS_WIDTH, TIER_WIDTH, FactionRow
from moondice.ui.pages.factions.listing import ListEntry, Listing, Order
from moondice.ui.pages.factions.meeting import UNMET
from moondice.ui.pages.factions.people import NpcRow, describe_npc
from moondice.ui.pages.factions.row_list import RowList
from moondice.ui.pages.factions.rows import SCALE_WIDTH, ListRow
from moondice.ui.pages.shared.frame import Empty, top_bar
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, Chips, MenuChip, MenuItem
from moondice.ui.widgets.layout import STRETCH, boxed, column, row, scrolling
from moondice.ui.widgets.text import Label, Search

_ROOMY = 660  # the page width from which hold and the status's name are shown
_NONE_YET = {
    "faction": ("No factions yet", "Keep each one’s Tier, status, clocks and secrets here."),
    "npc": ("Nobody yet", "Press N on any page, then Enter, and they get a name."),
}


class FactionsPage(View):
    """The factions or the people, in a list to filter and sort. A click opens a row."""

    watches = ("faction", "npc", "pack")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.kind, self.opened, self.listing = "faction", "", Listing()
        self.tabs = Chips(self._switch)
        self.search = Search("Filter by name")
        self.search.textEdited.connect(lambda words: self._list(words=words))
        self.tiers, self.statuses = MenuChip("", self._tiers), MenuChip("", self._statuses)
        self.new_faction = Chip("New faction", partial(ask_for_faction, desk), look="plain")
        self.new_npc = Chip("New NPC", partial(ask_for_npc, desk), look="plain", key="N")
        self.orders: dict[Order, Chip] = {
            order: Chip("", partial(self._sort, order), look="plain", role="small", tip="Sort")
            for order in get_args(Order)
        }
        content = QWidget()
        self._scroll = scrolling(content)
        self.rows = RowList(self._make, self._scroll)
        self.situations = self.offer_row()
        self._first = Chip("", self._ask_for_first, look="primary")
        self._show_all = Chip("Show them all", self._clear_filters)
        self._nothing = Empty(self._first, self._show_all)
        self._filters = boxed(row(self.tiers, self.statuses, gap=5))
        heads = row(6, self.orders["name"], STRETCH, gap=6)
        titles = (self.orders["tier"], Label("Hold", "small", "quiet"), self.orders["status"])
        self._cells = [boxed(row(title, STRETCH, gap=0)) for title in titles]
        for cell in self._cells:
            heads.addWidget(cell)
        self._heads = boxed(heads)
        top = top_bar(self.tabs, self.new_faction, self.new_npc)
        body = self._body = column(
            column(self._heads, self.rows, gap=2),
            self._nothing,
            row(STRETCH, self.situations, STRETCH),
            STRETCH,
            pad=theme.PAD,
        )
        content.setLayout(body)
        body.setContentsMargins(theme.PAD, 0, theme.PAD, theme.PAD)
        filter_bar = row(self.search, self._filters)
        filter_bar.setContentsMargins(theme.PAD, 10, theme.PAD, 8)
        self._filter_bar = boxed(filter_bar)
        self.setLayout(column(top, self._filter_bar, self._scroll, gap=0))
        # A row can be scrolled to only once it has been laid out.
        self._scrolling = QTimer(self, singleShot=True, interval=30)
        self._scrolling.timeout.connect(self._scroll_to_opened)
        desk.opened.connect(self._start_over)
        self.prepare()

    def refresh(self) -> None:
        game, listing, factions = self.game, self.listing, self.kind == "faction"
        campaign = game.campaign
        tabs = {
            "faction": f"Factions {len(campaign.factions)}",
            "npc": f"People {len(campaign.npcs)}",
        }
        self.tabs.set_options(tabs, self.kind)
        self.tiers.set_text(
            "Any Tier" if listing.tier is None else f"Tier {NUMERALS[listing.tier]}"
        )
        self.tiers.set_on(listing.tier is not None)
        self.statuses.set_text(
            "Any status" if listing.status is None else self._status(listing.status)
        )
        self.statuses.set_on(listing.status is not None)
        for order, chip in self.orders.items():
            arrow = " ↑" if listing.ascending else " ↓"
            chip.set_text(capital(order) + (arrow if order == listing.order else ""))
            chip.set_on(order == listing.order)
        if factions:
            self.rows.show_entries(self._factions(), listing, self.opened)
        else:
            self.rows.show_entries(self._people(), Listing(listing.words), self.opened)
        listed = self.rows.model.rowCount() > 0
        self.rows.setVisible(listed)
        self._fit()
        self._filters.setVisible(factions)
        self._heads.setVisible(factions and listed)
        self._say_why_empty(listed)
        self.situations.show_offers(situation_offers(game) if factions else [])

    def reveal(self, subject: Id) -> None:
        self.kind, self.opened = kind_of(subject), subject
        self._clear_filters()
        self._scrolling.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _say_why_empty(self, listed: bool) -> None:
        any_kept = bool(self.game.campaign.of_kind(self.kind))
        self._filter_bar.setVisible(any_kept)
        self._show_all.setVisible(any_kept)
        self._first.setVisible(not any_kept)
        self._first.set_text("Name a faction" if self.kind == "faction" else "Name someone")
        if listed:
            self._nothing.say()
        elif any_kept:
            self._nothing.say("Nothing matches", "The filters above leave nobody to list.")
        else:
            self._nothing.say(*_NONE_YET[self.kind])

    def _ask_for_first(self) -> None:
        (ask_for_faction if self.kind == "faction" else ask_for_npc)(self.desk)

    def _clear_filters(self) -> None:
        self.search.clear()
        self._list(words="", tier=None, status=None)

    def _fit(self) -> None:
        """Size the columns. A narrow window hides hold and the status's name, to fit the names."""
        roomy = self.width() >= _ROOMY
        widths = (TIER_WIDTH, HOLD_WIDTH, SCALE_WIDTH + 6 + (STATUS_WIDTH + 6 if roomy else 0))
        for cell, width in zip(self._cells, widths, strict=True):
            cell.setFixedWidth(width)
        self._cells[1].setVisible(roomy)
        for line in self.rows.widgets.values():
            if isinstance(line, FactionRow):
                line.set_roomy(roomy)

    def _factions(self) -> list[ListEntry]:
        game = self.game
        return [
            ListEntry(
                one.id, one.name, faction_tier(game, one), one.status, UNMET if one.hidden else ""
            )
            for one in game.campaign.factions.values()
        ]

    def _people(self) -> list[ListEntry]:
        game = self.game
        return [
            ListEntry(one.id, one.name, description=describe_npc(game, one))
            for one in game.campaign.npcs.values()
        ]

    def _make(self, id: Id) -> ListRow:
        if kind_of(id) == "npc":
            return NpcRow(self.desk, self._open, id)
        line = FactionRow(self.desk, self._open, id)
        line.set_roomy(self.width() >= _ROOMY)
        return line

    def _open(self, id: Id) -> None:
        self.opened = "" if id == self.opened else id
        self.refresh()
        self._scrolling.start()

    def _scroll_to_opened(self) -> None:
        if line := self.rows.widgets.get(self.opened):
            # Finish any waiting layout. The taller list may bring a scroll bar, which narrows
            # the row, which changes its height again.
            for _ in range(3):
                self._body.activate()
                QApplication.sendEvent(self._scroll, QEvent(QEvent.Type.LayoutRequest))
            # If the whole row will not fit, at least show its name.
            self._scroll.ensureWidgetVisible(line, 0, 8)
            self._scroll.ensureWidgetVisible(line.headline, 0, 8)

    def _start_over(self) -> None:
        """Forget the filters and the opened row, whose id another campaign may use too."""
        self.opened, self.listing = "", Listing()
        self.search.clear()

    def _switch(self, kind: str) -> None:
        self.kind = kind
        self.refresh()
        self._scroll.verticalScrollBar().setValue(0)

    def _list(self, **changes: Any) -> None:
        self.listing = replace(self.listing, **changes)
        self.refresh()

    def _sort(self, order: Order) -> None:
        self._list(
            order=order, backwards=order == self.listing.order and not self.listing.backwards
        )

    def _status(self, status: int) -> str:
        return f"{signed(status)} {status_name(self.game, status)}"

    def _tiers(self) -> list[MenuItem]:
        tiers = [("Any Tier", None), *((f"Tier {one}", n) for n, one in enumerate(NUMERALS))]
        return [(label, partial(self._list, tier=tier)) for label, tier in tiers]

    def _statuses(self) -> list[MenuItem]:
        statuses = [("Any status", None), *((self._status(one), one) for one in STATUSES[::-1])]
        return [(label, partial(self._list, status=one)) for label, one in statuses]
