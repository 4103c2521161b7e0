"""The shapes of the server's answers."""

import gzip
import json
from collections.abc import Mapping

from aiohttp import web

from moondice.phones import rendering
from moondice.phones.limits import Ended, Refusal

_WORTH_COMPRESSING = 1000  # bytes
_READ_BY_SCRIPT = ("tap", "dice", "photo", "events")


def to_json(data: Mapping[str, object]) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def takes_gzip(request: web.Request) -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")


def page(request: web.Request, html: str, status: int = 200) -> web.Response:
    return _text(request, html.encode(errors="replace"), "text/html", status)


def data(request: web.Request, values: Mapping[str, object], status: int = 200) -> web.Response:
    return _text(request, to_json(values), "application/json", status)


def go_to(path: str) -> web.Response:
    return web.Response(status=303, headers={"Location": path})


def refused(request: web.Request, refusal: Refusal) -> web.Response:
    if request.path.rpartition("/")[2] in _READ_BY_SCRIPT:
        ended = {"ended": True} if isinstance(refusal, Ended) else {}
        response = data(request, {"refusal": refusal.words, **ended}, refusal.status)
    else:
        response = page(request, rendering.message_page(refusal.words), refusal.status)
    if refusal.status == 429:
        response.headers["Retry-After"] = "2"
        if request.method == "GET":
            response.headers["Refresh"] = "5"
    if not request.content.is_eof():
        response.force_close()
    return response


def _text(request: web.Request, body: bytes, kind: str, status: int) -> web.Response:
    headers = {}
    if len(body) > _WORTH_COMPRESSING and takes_gzip(request):
        body, headers = gzip.compress(body, 3), {"Content-Encoding": "gzip"}
    return web.Response(
        body=body, status=status, content_type=kind, charset="utf-8", headers=headers
    )
