"""What every request passes first: where it is from, whose it is, and how much it asks."""

import asyncio
import logging
import re
import traceback
from collections import defaultdict
from collections.abc import Callable
from typing import cast

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from moondice.host.seat_links import SeatLinks
from moondice.phones import limits, replies
from moondice.phones.connections import Connection, Connections
from moondice.phones.limits import Allowance, Ended, Refusal

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
        "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "Moondice",
}
_SAME_ORIGIN = "same-origin"
_LIKE_A_TOKEN = re.compile(r"[A-Za-z0-9_-]{32,}")
_TOO_FAST = "That was too many taps at once, so this one did not count. Try it again."
_TOO_OFTEN = "This phone is asking too often. Wait a moment, and try again."
_CROWDED = "Too many are trying to join at once. Wait a moment, and try again."
_BUG = "Moondice hit a bug. Look at your sheet before you try that again."


class Door:
    """Checks each request on the server's thread, so a refused one never slows the GM's window."""

    def __init__(
        self, origin: str, links: SeatLinks, connections: Connections, arrive: Callable[[], object]
    ) -> None:
        self._origin, self._links, self._connections = origin, links, connections
        self._arrive: Callable[[], object] | None = arrive
        self._visitors = Allowance(limits.VISITOR_REQUESTS, limits.VISITOR_SECONDS, _CROWDED)
        self._moves = defaultdict[str, Allowance](
            lambda: Allowance(limits.MOVES_A_SECOND, 1, _TOO_FAST)
        )
        self._pages = defaultdict[str, Allowance](
            lambda: Allowance(limits.PAGES, limits.PAGE_SECONDS, _TOO_OFTEN)
        )
        self._seated_addresses: dict[str, str] = {}  # the seat token last used by each address

    def guard(self, app: web.Application) -> None:
        @web.middleware
        async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
            return await self._answer(request, handler)

        app.middlewares.append(middleware)
        app.on_response_prepare.append(_add_headers)

    async def _answer(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            token = self._admit(request)
            with self._connections.serving(connection_of(request), token):
                return await handler(request)
        except Refusal as refusal:
            return replies.refused(request, refusal)
        except web.HTTPException as error:
            return replies.refused(request, Refusal(error.status, "There is no such page."))
        except ConnectionError:
            return web.Response(status=400)  # The phone has hung up, so nobody reads this.
        except Exception:
            details = _LIKE_A_TOKEN.sub("…", traceback.format_exc())
            logging.getLogger(__name__).error("A bug in serving a phone\n%s", details)
            return replies.refused(request, Refusal(500, _BUG))

    def _admit(self, request: web.Request) -> str:
        """The seat's token, or nothing for a visitor."""
        self._check_source(request)
        if self._arrive:
            self._arrive()
            self._arrive = None
        area, token, *_ = f"{request.rel_url.raw_path}//".split("/")[1:]
        address = connection_of(request).address
        if area == "seat" and self._links.seat_of(token):
            self._seated_addresses[address] = token
            (self._moves if request.method == "POST" else self._pages)[token].spend()
            if request.path.endswith("/events"):
                self._connections.drop_stream_of(token, request.query.get("phone", ""))
            _check_size(request, request.path.endswith("/photo"))
            return token
        # A player's script and fonts must load, however many visitors there are.
        if area != "static" or not self._links.seat_of(self._seated_addresses.get(address, "")):
            self._visitors.spend()
        if area != "static" and not (area == "join" and self._links.is_join_token(token)):
            raise Ended
        _check_size(request, photo=False)
        return ""

    def _check_source(self, request: web.Request) -> None:
        """Another site must not reach this one, by a form, a script, or a name that points here."""
        if f"http://{request.headers.get('Host', '')}" != self._origin:
            raise Refusal(403, "Moondice answers only at the address in its code. Scan it again.")
        origin = request.headers.get("Origin", self._origin)
        if origin != self._origin and not (origin == "null" and _may_hide_origin(request)):
            raise Refusal(403, "That came from another site, so it was refused.")


def connection_of(request: web.Request) -> Connection:
    if request.transport is None or request.transport.is_closing():
        raise ConnectionResetError
    return cast(Connection, request.transport.get_protocol())


async def read_body(request: web.Request, photo: bool = False) -> bytes:
    """Read the body, checking its size as it arrives, since its length may not be declared."""
    chunks, size = [], 0
    try:
        while chunk := await asyncio.wait_for(request.content.readany(), limits.PATIENCE):
            size += len(chunk)
            _check_size(request, photo, size)
            chunks.append(chunk)
    except TimeoutError:
        raise Refusal(408, "That took too long to arrive. Try it again.") from None
    except (web.RequestPayloadError, HttpProcessingError):
        raise Refusal(400, "That did not arrive whole. Try it again.") from None
    return b"".join(chunks)


def _may_hide_origin(request: web.Request) -> bool:
    """Where a page has no referrer, browsers give “null” as the origin of some of its posts."""
    if (
        request.method != "POST"
        or request.headers.get("Sec-Fetch-Site", _SAME_ORIGIN) != _SAME_ORIGIN
    ):
        return False
    # Another site needs a CORS preflight to post an image, and none is granted. With the link it
    # could post the join form, but that does no more than ask the GM.
    kind = request.headers.get("Content-Type", "")
    photo = kind.startswith(("image/", "application/octet-stream"))
    return request.path.endswith("/ask") or (photo and request.path.endswith("/photo"))


def _check_size(request: web.Request, photo: bool, so_far: int = 0) -> None:
    size = max(so_far, request.content_length or 0)
    if photo and size > limits.PHOTO_BYTES:
        most = f"{limits.PHOTO_BYTES // 10**6} MB"
        raise Refusal(413, f"That photo is over {most}. Take a smaller one, or tap the faces.")
    if not photo and size > limits.OTHER_BYTES:
        most = f"{limits.OTHER_BYTES // 1000} kB"
        raise Refusal(413, f"That is too long to send: the most is {most}.")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
