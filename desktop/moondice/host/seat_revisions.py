"""The numbered versions of one seat's page, by which a late or repeated tap is recognised."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from moondice.host.seat_page import SeatPage
from moondice.rules.errors import Stale
from moondice.rules.views.seat.pieces import Tab
from moondice.rules.views.seat.view import SeatView

_KEPT = 32


@dataclass(frozen=True)
class Look:
    """One tab of a seat's page, and the revision to send back with a tap on it."""

    revision: int
    view: SeatView


@dataclass
class Revision:
    """A version of one tab, and the taps that have been made on it."""

    look: Look
    page: SeatPage
    basis: object  # the state that the view was last made from
    spent: set[Hashable] = field(default_factory=set)


class Revisions:
    """One seat's recent revisions. The number rises only when its page changes or it makes a move,
    so the number tells nothing of what is hidden."""

    def __init__(self) -> None:
        # Starting from the time, numbers rise even across a restart, and still fit in JavaScript.
        self._newest = time.time_ns() // 1000
        self._current: dict[Tab, Revision] = {}
        self._given: dict[int, Revision] = {}

    def current(self, tab: Tab, basis: object, make_view: Callable[[], SeatView]) -> Revision:
        """The view is made again only if its `basis` has changed."""
        old = self._current.get(tab)
        if old and old.basis == basis:
            return old
        view = make_view()
        page = old.page if old and old.page.source == view else SeatPage(view)
        if old and (page is old.page or page.view == old.look.view):
            old.page, old.basis = page, basis
            return old
        self._newest += 1
        new = Revision(Look(self._newest, page.view), page, basis)
        self._current[tab] = self._given[self._newest] = new
        self._forget_the_oldest()
        return new

    def given(self, number: int) -> Revision:
        if number not in self._given:
            raise Stale
        return self._given[number]

    def spend(self, revision: Revision, tap: Hashable) -> None:
        """Mark a tap as used. The next look gets a new number, on which it can be made again."""
        revision.spent.add(tap)
        self._current.pop(revision.look.view.tab, None)

    def _forget_the_oldest(self) -> None:
        on_show = {one.look.revision for one in self._current.values()}
        for number in set(list(self._given)[:-_KEPT]) - on_show:
            del self._given[number]
