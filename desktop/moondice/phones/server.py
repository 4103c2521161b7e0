"""The web server, on a thread of its own."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from functools import partial

from aiohttp import web

from moondice.host.host import Host
from moondice.phones import limits, rendering
from moondice.phones.assets import serve_asset
from moondice.phones.connections import Connections
from moondice.phones.door import Door
from moondice.phones.feed import PageFeed
from moondice.phones.joining import JoinPages
from moondice.phones.seated import SeatRoutes

_WAIT_TO_STOP = 3.0  # seconds
_PLAIN_PORT = 80

# aiohttp's log is off: it would quote requests that it cannot parse, and they hold tokens.
_NO_LOG = logging.Logger("phones")
_NO_LOG.disabled = True


class Server:
    """Serves on a socket that is listening already, until it is stopped."""

    def __init__(
        self, listener: socket.socket, host: Host, feed: PageFeed, arrived: Callable[[], object]
    ) -> None:
        self._listener, self._host, self._feed, self._arrived = listener, host, feed, arrived
        address, port, *_ = listener.getsockname()
        name = f"[{address}]" if ":" in address else address
        self.origin = f"http://{name}" if port == _PLAIN_PORT else f"http://{name}:{port}"
        rendering.load_templates()  # now, and not in the middle of play
        self._loop, self._stopped = asyncio.SelectorEventLoop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Close the socket and every connection. Any move not yet made is dropped."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopped.set)
        self._thread.join(_WAIT_TO_STOP)

    def _run(self) -> None:
        with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application()
        runner = web.AppRunner(
            app,
            access_log=None,
            logger=_NO_LOG,
            handler_cancellation=True,
            auto_decompress=False,
            shutdown_timeout=0.1,
            lingering_time=limits.PATIENCE,
        )

        def speak_http() -> asyncio.Protocol:
            assert runner.server
            return runner.server()

        connections = Connections(speak_http)
        arrive = partial(self._host.post, self._arrived)
        Door(self.origin, self._host.links, connections, arrive).guard(app)
        app.add_routes(JoinPages(self._host).routes())
        app.add_routes(SeatRoutes(self._host, self._feed).routes())
        app.add_routes([web.get("/static/{name:.+}", serve_asset)])
        await runner.setup()
        server = await self._loop.create_server(connections.accept, sock=self._listener)
        await self._stopped.wait()
        server.close()
        connections.drop_all()
        await runner.cleanup()
