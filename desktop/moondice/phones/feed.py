"""Keeps each connected phone up to date. All of it runs on the host's thread.

Pages are rendered here too. On another thread they would fight the window for the interpreter in
the middle of a click, whereas here they wait their turn.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Protocol

from moondice.host.host import Host
from moondice.host.seat_revisions import Look
from moondice.phones import rendering
from moondice.phones.limits import Ended
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.views.seat.pieces import Tab

# Seconds that updates wait after a player's tap, and after the GM's click, so that the windows
# paint first. Each further click restarts the wait, up to the longest.
_AFTER_A_TAP, _AFTER_A_CLICK, _LONGEST_PUT_OFF = 0.001, 0.03, 0.25
_BETWEEN_TABS = 0.5  # a phone that is back this soon only changed tabs, and has not left


@dataclass(frozen=True)
class Update:
    """Parts of a page, by their elements' ids.

    `order` rises only when what this seat sees changes. By it a phone can tell that the reply
    to a tap is older than what its stream has brought.
    """

    revision: int
    order: int
    parts: Mapping[str, str]


class OpenStream(Protocol):
    """An open page's stream."""

    token: str
    tab: Tab

    def send(self, update: Update) -> None: ...

    def end(self) -> None: ...


@dataclass
class _Page:
    """One tab of one seat, as it was last rendered."""

    look: Look | None = None
    whole: Update = field(default_factory=lambda: Update(0, 0, {}))
    watchers: list[OpenStream] = field(default_factory=list)


class PageFeed:
    """Renders the seats' pages, and sends the parts that change to their streams.

    Methods take a token, not a seat: the link may have ended while the call waited.
    """

    def __init__(self, host: Host) -> None:
        self._host, self._lobby, self._links = host, host.lobby, host.links
        self._pages: dict[tuple[Id, Tab], _Page] = {}
        self._orders: Counter[Id] = Counter()
        self._due: dict[tuple[Id, Tab], None] = {}  # a queue, so that no seat is starved
        self._turn = 0  # numbers the posted refreshes, so that only the newest runs
        self._due_since = 0.0
        host.seats.changed.listen(self._fall_due)
        host.links.changed.listen(self._end_dead_links)

    def seat(self, token: str) -> Id:
        if (seat := self._links.seat_of(token)) is None:
            raise Ended
        return seat

    def whole_page(self, token: str, tab: Tab) -> str:
        return rendering.seat_page(self._host.seats.look(self.seat(token), tab))

    def current(self, token: str, tab: Tab) -> Update:
        return self._refresh(self.seat(token), tab).whole

    def play(self, token: str, tab: Tab, act: Callable[[Id], object]) -> tuple[str, Update]:
        """Why the move was refused, if it was, and the page as it stands after it."""
        refusal = ""
        try:
            act(self.seat(token))
        except RuleError as error:
            refusal = str(error)
        return refusal, self.current(token, tab)

    def watch(self, watcher: OpenStream) -> None:
        page = self._refresh(self.seat(watcher.token), watcher.tab)
        page.watchers.append(watcher)
        watcher.send(page.whole)
        self._count_who_is_here()

    def unwatch(self, watcher: OpenStream) -> None:
        for page in self._pages.values():
            if watcher in page.watchers:
                page.watchers.remove(watcher)
        self._host.post(self._count_who_is_here, _BETWEEN_TABS)

    def clear(self) -> None:
        self._pages.clear()
        self._due.clear()

    def _count_who_is_here(self) -> None:
        self._lobby.set_connected(seat for (seat, _), page in self._pages.items() if page.watchers)

    def _end_dead_links(self) -> None:
        for (seat, tab), page in list(self._pages.items()):
            for watcher in [one for one in page.watchers if self._links.seat_of(one.token) != seat]:
                page.watchers.remove(watcher)
                watcher.end()
            if seat not in self._links.seated:
                del self._pages[seat, tab], self._orders[seat]
        self._count_who_is_here()

    def _fall_due(self) -> None:
        """Queue every page that is being watched for a refresh."""
        under_way = bool(self._due)
        self._due |= {key: None for key, page in self._pages.items() if page.watchers}
        if not under_way:
            self._due_since = monotonic()
        if self._host.authority.acting_seat:
            self._host.post(self._refresh_all, _AFTER_A_TAP)
        elif monotonic() - self._due_since <= _LONGEST_PUT_OFF:
            self._post_next(_AFTER_A_CLICK)

    def _post_next(self, delay: float = 0.0) -> None:
        if self._due:
            self._turn += 1
            self._host.post(partial(self._refresh_next, self._turn), delay)

    def _refresh_next(self, turn: int) -> None:
        """One page at a time, so that the GM's next click need not wait for them all."""
        if turn == self._turn:
            self._refresh_due(list(self._due)[:1])

    def _refresh_all(self) -> None:
        self._refresh_due(list(self._due))

    def _refresh_due(self, keys: list[tuple[Id, Tab]]) -> None:
        try:
            for key in keys:
                self._due.pop(key, None)
                if key in self._pages and self._pages[key].watchers:
                    self._refresh(*key)
        finally:
            self._post_next()

    def _refresh(self, seat: Id, tab: Tab) -> _Page:
        self._due.pop((seat, tab), None)
        page = self._pages.setdefault((seat, tab), _Page())
        look = self._host.seats.look(seat, tab)
        if look is page.look or look == page.look:
            return page
        old, parts = page.whole.parts, rendering.parts(look)
        changed = {id: html for id, html in parts.items() if html != old.get(id)}
        changed |= dict.fromkeys(old.keys() - parts.keys(), "")
        page.look = look
        if changed or look.revision != page.whole.revision:
            self._orders[seat] += 1
            page.whole = Update(look.revision, self._orders[seat], parts)
            for watcher in page.watchers:
                watcher.send(Update(look.revision, self._orders[seat], changed))
        return page
