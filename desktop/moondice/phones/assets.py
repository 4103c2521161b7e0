"""The styles, script and fonts. They hold nothing of the campaign, so a phone may keep them."""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from aiohttp import web

from moondice.phones.replies import takes_gzip

_FOLDER = Path(__file__).with_name("static")
# Not from `mimetypes`: Windows may be set to call a script plain text, which phones would refuse.
_KINDS = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


@dataclass(frozen=True)
class _Asset:
    data: bytes
    gzipped: bytes
    kind: str
    tag: str


@cache
def _paths() -> dict[str, Path]:
    """The files that may be served. A request only picks from these, and never gives a path."""
    files = (path for path in _FOLDER.rglob("*") if path.suffix in _KINDS)
    return {path.relative_to(_FOLDER).as_posix(): path for path in files}


@cache
def _load(path: Path) -> _Asset:
    data = path.read_bytes()
    tag = f'W/"{hashlib.sha256(data).hexdigest()[:16]}"'
    return _Asset(data, gzip.compress(data), _KINDS[path.suffix], tag)


async def serve_asset(request: web.Request) -> web.Response:
    if (path := _paths().get(request.match_info["name"])) is None:
        raise web.HTTPNotFound
    asset = _load(path)
    headers = {"Cache-Control": "no-cache", "ETag": asset.tag, "Vary": "Accept-Encoding"}
    if request.headers.get("If-None-Match") == asset.tag:
        return web.Response(status=304, headers=headers)
    headers["Content-Type"] = asset.kind
    if takes_gzip(request) and len(asset.gzipped) < len(asset.data):
        return web.Response(body=asset.gzipped, headers=headers | {"Content-Encoding": "gzip"})
    return web.Response(body=asset.data, headers=headers)
