"""Small makers of rows and cards, which the tabs of the sheets share."""

from collections.abc import Iterable

from moondice.rules.views.audience import SeenClock
from moondice.rules.views.seat.pieces import Card, Row
from moondice.rules.words import capital


def pair_rows(pairs: Iterable[tuple[str, str]]) -> tuple[Row, ...]:
    """A row for each label that has something beside it."""
    return tuple(Row(capital(label), text) for label, text in pairs if text)


def named_rows(pairs: Iterable[tuple[str, str]]) -> tuple[Row, ...]:
    """A row for each name, whether or not anything is said of it."""
    return tuple(Row(name, text) for name, text in pairs)


def tie_rows(ties: Iterable[tuple[str, str]]) -> tuple[Row, ...]:
    return tuple(Row(name, capital(role)) for role, name in ties if name)


def clock_rows(clocks: Iterable[SeenClock]) -> tuple[Row, ...]:
    return tuple(Row(one.name, clock=one if one.size else None) for one in clocks)


def not_empty(*cards: Card) -> tuple[Card, ...]:
    return tuple(card for card in cards if card.pieces or card.text)
