"""The item model of the city's factions or people, and the proxy that filters and sorts it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QSortFilterProxyModel, Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel

from moondice.rules.frozen import Id

Order = Literal["name", "tier", "status"]
Index = QModelIndex | QPersistentModelIndex

ID_ROLE = Qt.ItemDataRole.UserRole.value
_NAME_ROLE, _TIER_ROLE, _STATUS_ROLE = range(ID_ROLE + 1, ID_ROLE + 4)
_SORT_ROLES: dict[Order, int] = {"name": _NAME_ROLE, "tier": _TIER_ROLE, "status": _STATUS_ROLE}


def by_name(name: str) -> str:
    """The key to sort a name by, which puts “The Crows” under C."""
    return name.casefold().removeprefix("the ")


class ListEntry(NamedTuple):
    """What a faction or a person is filtered and sorted by."""

    id: Id
    name: str
    tier: int = 0  # the Tier as shown, after any lowering by war
    status: int = 0
    description: str = ""  # searched along with the name


@dataclass(frozen=True)
class Listing:
    """The filters and the order that the GM has chosen. None stands for any Tier or status."""

    words: str = ""
    tier: int | None = None
    status: int | None = None
    order: Order = "name"
    backwards: bool = False

    @property
    def ascending(self) -> bool:
        """Names start at A, but Tiers and statuses at the highest."""
        return self.backwards != (self.order == "name")

    @property
    def filters(self) -> bool:
        return bool(self.words) or self.tier is not None or self.status is not None

    def accepts(self, entry: ListEntry) -> bool:
        text = f"{entry.name} {entry.description}".casefold()
        return (
            self.tier in (None, entry.tier)
            and self.status in (None, entry.status)
            and all(word in text for word in self.words.casefold().split())
        )


class EntryModel(QStandardItemModel):
    """An item for each entry, by name. The items hold the sort keys, so sorting calls no Python."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(0, 1, parent)
        self.setSortRole(_NAME_ROLE)
        self.entries: dict[Id, ListEntry] = {}
        self._items: dict[Id, QStandardItem] = {}

    def set_entries(self, entries: Iterable[ListEntry]) -> None:
        """Items are changed in place, so that a row keeps its focus and its half-typed text."""
        old, new = self.entries, {entry.id: entry for entry in entries}
        if new == old:
            return
        # The proxy's filter looks up both old and new entries while rows come and go.
        self.entries = old | new
        if old.keys().isdisjoint(new):
            self._items.clear()
            self.setRowCount(0)
        for id in self._items.keys() - new.keys():
            self.removeRow(self._items.pop(id).row())
        added = []
        for id, entry in new.items():
            if id not in self._items:
                self._items[id] = QStandardItem()
                added.append(self._items[id])
            if entry != old.get(id):
                _fill(self._items[id], entry)
        self.invisibleRootItem().appendRows(added)
        self.entries = new
        self.sort(0)

    def index_of(self, id: Id) -> QModelIndex:
        return self._items[id].index() if id in self._items else QModelIndex()


def _fill(item: QStandardItem, entry: ListEntry) -> None:
    item.setText(entry.name)
    item.setData(entry.id, ID_ROLE)
    item.setData(by_name(entry.name), _NAME_ROLE)
    item.setData(entry.tier, _TIER_ROLE)
    item.setData(entry.status, _STATUS_ROLE)


class ListingProxy(QSortFilterProxyModel):
    """The entries that a listing accepts, in its order. Ties are sorted by name."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._listing, self._filters, self._source = Listing(), False, EntryModel(self)
        # Dynamic sorting would put a changed row anywhere among its ties, so `show` sorts instead.
        self.setDynamicSortFilter(False)
        self.setSourceModel(self._source)

    def show(self, entries: Iterable[ListEntry], listing: Listing) -> None:
        before = (self._source.entries, self._listing)
        self._listing, self._filters = listing, listing.filters
        self._source.set_entries(entries)
        if (self._source.entries, listing) != before:
            orders = Qt.SortOrder
            self.setSortRole(_SORT_ROLES[listing.order])
            self.invalidate()
            self.sort(0, orders.AscendingOrder if listing.ascending else orders.DescendingOrder)

    def id_at(self, row: int) -> Id:
        return Id(self.index(row, 0).data(ID_ROLE))

    def row_of(self, id: Id) -> int:
        """The entry's row, or −1 if the entry is not listed."""
        return self.mapFromSource(self._source.index_of(id)).row()

    def filterAcceptsRow(self, source_row: int, source_parent: Index) -> bool:
        if not self._filters:
            return True
        id = self._source.item(source_row).data(ID_ROLE)
        return self._listing.accepts(self._source.entries[id])
