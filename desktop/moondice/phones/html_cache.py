"""A cache of rendered pieces. A move changes few of them, and many are alike on all phones."""

from collections import deque
from collections.abc import Callable, Hashable
from functools import lru_cache

_NAMES_KEPT, _VERSIONS_KEPT = 256, 16


def once(draw: Callable[[object], str], piece: object) -> str:
    """`draw` must depend on the piece alone, or one seat could be sent another's HTML."""
    versions = _versions(draw, getattr(piece, "title", None) or getattr(piece, "name", ""))
    for known, html in versions:
        if known is piece or known == piece:
            return html
    html = draw(piece)
    versions.appendleft((piece, html))
    return html


@lru_cache(_NAMES_KEPT)
def _versions(draw: Hashable, name: str) -> deque[tuple[object, str]]:
    """Pieces hold dictionaries and cannot be hashed, so they are found by name and compared."""
    return deque(maxlen=_VERSIONS_KEPT)
