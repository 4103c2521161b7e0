"""Counts connections, and drops silent or dead ones, so that they leave room for players."""

import asyncio
import socket
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import cast

from moondice.phones import limits
from moondice.phones.limits import Refusal

_VISITOR = ""
# For each system: the TCP option that times out unacknowledged data, and its units per second.
_GIVE_UP = {"linux": (18, 1000), "darwin": (0x80, 1), "win32": (5, 1)}


class Connection(asyncio.Protocol):
    """Wraps aiohttp's protocol, which neither counts nor times out a client that stays silent."""

    def __init__(self, http: asyncio.Protocol, all_of_them: "Connections") -> None:
        self._http, self._all = http, all_of_them
        self._deadline: asyncio.TimerHandle | None = None
        self.address = ""
        self.owner = _VISITOR  # or a seat's token
        self.busy = self.streaming = False
        self.page = ""  # the random id of the browser page that opened this stream
        self.since = monotonic()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.address = (transport.get_extra_info("peername") or [""])[0]
        if sys.platform in _GIVE_UP:
            option, units = _GIVE_UP[sys.platform]
            with suppress(OSError):
                transport.get_extra_info("socket").setsockopt(
                    socket.IPPROTO_TCP, option, max(1, int(limits.PATIENCE * units))
                )
        self._http.connection_made(transport)
        self.allow(limits.PATIENCE)
        self._all.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.allow(None)
        self._all.discard(self)
        self._http.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._http.data_received(data)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def allow(self, seconds: float | None) -> None:
        """Drop the connection after `seconds`, unless this is called again. None is no limit."""
        if self._deadline:
            self._deadline.cancel()
        loop = asyncio.get_running_loop()
        self._deadline = None if seconds is None else loop.call_later(seconds, self.drop)

    def drop(self) -> None:
        self._all.discard(self)
        self._transport.abort()


class Connections:
    """All open connections. Each seat has a limit of its own, and all visitors share one."""

    def __init__(self, make_http: Callable[[], asyncio.Protocol]) -> None:
        self._make_http = make_http
        self._open: list[Connection] = []

    def accept(self) -> Connection:
        return Connection(self._make_http(), self)

    def add(self, connection: Connection) -> None:
        """A newcomer may be a seated player, so if there is no room an older visitor is dropped."""
        self._open.append(connection)
        visitors = self._of(_VISITOR)
        if len(visitors) > limits.VISITOR_CONNECTIONS:
            held = Counter(one.address for one in visitors)
            min(visitors, key=lambda one: (-held[one.address], one.since)).drop()

    def discard(self, connection: Connection) -> None:
        if connection in self._open:
            self._open.remove(connection)

    def drop_all(self) -> None:
        for connection in list(self._open):
            connection.drop()

    @contextmanager
    def serving(self, connection: Connection, token: str = _VISITOR) -> Iterator[None]:
        if token != connection.owner and token != _VISITOR:
            self._make_room(token)
            connection.owner = token
        connection.busy, connection.since = True, monotonic()
        connection.allow(limits.LONGEST_REQUEST)
        try:
            yield
        finally:
            connection.busy = connection.streaming = False
            connection.since = monotonic()
            connection.allow(limits.PATIENCE)

    def drop_stream_of(self, token: str, page: str) -> None:
        """A page has one stream, so if it asks for another, the first is dead."""
        for one in self._of(token):
            if page and one.streaming and one.page == page:
                one.drop()

    def _of(self, owner: str) -> list[Connection]:
        return [one for one in self._open if one.owner == owner]

    def _make_room(self, token: str) -> None:
        """At the limit, drop an idle connection or an old stream, which may be a locked phone's.

        If that stream's page was still open, it reconnects.
        """
        held = self._of(token)
        if len(held) < limits.CONNECTIONS:
            return
        long_ago = monotonic() - limits.PATIENCE
        spare = [one for one in held if not one.busy or (one.streaming and one.since < long_ago)]
        if not spare:
            raise Refusal(429, "This seat is open in too many places. Close some of its pages.")
        min(spare, key=lambda one: (one.busy, one.since)).drop()
