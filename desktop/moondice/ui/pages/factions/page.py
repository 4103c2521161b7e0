"""The Factions page."""

from dataclasses import replace
from functools import partial
from typing import Any, get_args

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent

from moondice.rules.core.crew.factions import STATUSES, add_faction, status_name
from moondice.rules.core.table.homebrew import situation_offers
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import kind_of
from moondice.rules.words import NUMERALS, capital, signed
from moondice.ui.desk import Desk
from moondice.ui.pages.factions.faction import HOLD_WIDTH, STATUS_WIDTH, TIER_WIDTH, FactionRow
from moondice.ui.pages.factions.listing import Listing, Order, by_name, mentions
from moondice.ui.pages.factions.people import NpcRow, ask_for_npc, describe_npc
from moondice.ui.pages.factions.rows import SCALE_WIDTH, Row
from moondice.ui.pages.shared.frame import Empty, top_bar
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, Chips, MenuChip, MenuItem
from moondice.ui.widgets.layout import STRETCH, Keyed, boxed, column, row, scrolling
from moondice.ui.widgets.text import Label, Search

_ROOMY = 660
_NONE_YET = {
    "faction": ("No factions yet", "Keep each one’s Tier, status, clocks and secrets here."),
    "npc": ("Nobody yet", "Press N on any page, then Enter, and they get a name."),
}


def ask_for_faction(desk: Desk) -> None:
    def add(name: str) -> bool:
        if done := desk.do(add_faction, name):
            desk.show_page("Factions", list(desk.game.campaign.factions)[-1])
        return done

    desk.ask_words("New faction: a name", add)


class FactionsPage(View):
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
        self.rows: Keyed[Id, Row] = Keyed(column(gap=4), self._make, reuse=True)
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
        body = column(
            column(self._heads, self.rows.layout, gap=2),
            self._nothing,
            row(STRETCH, self.situations, STRETCH),
            STRETCH,
            pad=theme.PAD,
        )
        self._scroll = scrolling(boxed(body))
        body.setContentsMargins(theme.PAD, 0, theme.PAD, theme.PAD)
        sieve = row(self.search, self._filters)
        sieve.setContentsMargins(theme.PAD, 10, theme.PAD, 8)
        self._sieve = boxed(sieve)
        self.setLayout(column(top, self._sieve, self._scroll, gap=0))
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
            arrow = " ↑" if listing.backwards != (order == "name") else " ↓"
            chip.set_text(capital(order) + arrow * (order == listing.order))
            chip.set_on(order == listing.order)
        ids = (
            [one.id for one in listing.of(campaign.factions.values())]
            if factions
            else self._people()
        )
        before, listed = self.rows.widgets, self.rows.show(ids)
        for id, line in (before | listed).items():
            line.set_open(id == self.opened and id in listed)
        self._fit()
        self._filters.setVisible(factions)
        self._heads.setVisible(factions and bool(ids))
        self._say_why_empty(bool(ids))
        self.situations.show_offers(situation_offers(game) if factions else [])

    def reveal(self, subject: Id) -> None:
        self.kind, self.opened = kind_of(subject), subject
        self._clear_filters()
        self._scrolling.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _say_why_empty(self, listed: bool) -> None:
        any_kept = bool(self.game.campaign.shelf(self.kind))
        self._sieve.setVisible(any_kept)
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
        """In a narrow window the names matter more than hold and the word for a status."""
        roomy = self.width() >= _ROOMY
        widths = (TIER_WIDTH, HOLD_WIDTH, SCALE_WIDTH + 6 + (STATUS_WIDTH + 6) * roomy)
        for cell, width in zip(self._cells, widths, strict=True):
            cell.setFixedWidth(width)
        self._cells[1].setVisible(roomy)
        for line in self.rows.widgets.values():
            if isinstance(line, FactionRow):
                line.set_roomy(roomy)

    def _people(self) -> list[Id]:
        game, words = self.game, self.listing.words
        people = sorted(game.campaign.npcs.values(), key=lambda one: by_name(one.name))
        return [one.id for one in people if mentions(words, one.name, describe_npc(game, one))]

    def _make(self, id: Id) -> Row:
        return (FactionRow if kind_of(id) == "faction" else NpcRow)(self.desk, self._open, id)

    def _open(self, id: Id) -> None:
        self.opened = "" if id == self.opened else id
        self.refresh()
        self._scrolling.start()

    def _scroll_to_opened(self) -> None:
        if line := self.rows.widgets.get(self.opened):
            # Its name matters most, when the whole of it will not fit.
            self._scroll.ensureWidgetVisible(line, 0, 8)
            self._scroll.ensureWidgetVisible(line.headline, 0, 8)

    def _start_over(self) -> None:
        """Another campaign has the same ids, and no use for this one's filters."""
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
