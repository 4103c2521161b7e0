"""One page's server-sent events."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from aiohttp import web

from moondice.phones import limits
from moondice.phones.connections import Connection
from moondice.phones.feed import Update
from moondice.phones.replies import to_json
from moondice.rules.views.seat.pieces import Tab

_OPENING = b"retry: 1000\n\n"
# An event and not a comment, so that the page's script can tell when heartbeats stop.
_BEAT = b"event: beat\ndata: {}\n\n"
_ENDED = b"event: ended\ndata: %b\n\n" % to_json({"refusal": limits.ENDED})


class Stream:
    """One page's event stream. Updates that a slow phone has not taken are merged, not queued.

    The host's thread calls `send` and `end`.
    """

    def __init__(self, token: str, tab: Tab) -> None:
        self.token, self.tab = token, tab
        self._loop = asyncio.get_running_loop()
        self._news = asyncio.Event()
        self._unsent: Update | None = None
        self._ended = False

    def send(self, update: Update) -> None:
        self._soon(lambda: self._merge(update))

    def end(self) -> None:
        self._ended = True
        self._soon(self._news.set)

    async def run(self, request: web.Request, connection: Connection) -> web.StreamResponse:
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream; charset=utf-8"})
        response.force_close()
        await response.prepare(request)
        await response.write(_OPENING)
        while True:
            connection.allow(limits.HEARTBEAT + limits.PATIENCE)
            with suppress(TimeoutError):
                async with asyncio.timeout(limits.HEARTBEAT):
                    await self._news.wait()
            self._news.clear()
            if self._ended:
                await response.write(_ENDED)
                return response
            update, self._unsent = self._unsent, None
            await response.write(b"data: %b\n\n" % to_json(vars(update)) if update else _BEAT)

    def _merge(self, update: Update) -> None:
        if self._unsent:
            update = replace(update, parts={**self._unsent.parts, **update.parts})
        self._unsent = update
        self._news.set()

    def _soon(self, call: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(call)
