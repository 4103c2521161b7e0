"""Small makers of rows and cards, which the tabs of the sheets share."""

from collections.abc import Iterable

from moondice.rules.views.audience import SeenClock
from moondice.rules.views.seat.pieces import SeatCard, SeatRow
from moondice.rules.words import capital


def pair_rows(pairs: Iterable[tuple[str, str]]) -> tuple[SeatRow, ...]:
    """A row for each label that has something beside it."""
    return tuple(SeatRow(capital(label), text) for label, text in pairs if text)


def named_rows(pairs: Iterable[tuple[str, str]]) -> tuple[SeatRow, ...]:
    """A row for each name, whether or not anything is said of it."""
    return tuple(SeatRow(name, text) for name, text in pairs)


def tie_rows(ties: Iterable[tuple[str, str]]) -> tuple[SeatRow, ...]:
    return tuple(SeatRow(name, capital(role)) for role, name in ties if name)


def clock_rows(clocks: Iterable[SeenClock]) -> tuple[SeatRow, ...]:
    return tuple(SeatRow(one.name, clock=one if one.size else None) for one in clocks)


def not_empty(*cards: SeatCard) -> tuple[SeatCard, ...]:
    return tuple(card for card in cards if card.pieces or card.text)
