"""The code that the players' screen shows for phones to scan."""

from dataclasses import dataclass


@dataclass(frozen=True)
class JoinCode:
    """The link by which a phone asks for a seat, and its QR code."""

    url: str
    rows: tuple[tuple[bool, ...], ...]  # true where dark
