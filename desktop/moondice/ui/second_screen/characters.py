"""A character's card on the players' screen."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from moondice.rules.views.audience import SeenClock
from moondice.rules.views.table import SeenCharacter
from moondice.rules.words import dotted
from moondice.ui.second_screen.lettering import LEAST, fit_text
from moondice.ui.widgets import paint, theme

_FACTS = 34  # the height of the line for load, armor and trauma
_NARROW_FACTS = 56  # the same on a narrow card, where they take two lines
CARD = 176 + _FACTS  # the usual height
_NARROW = 330  # the width below which a card is laid out more tightly
_MOST_BADGES = 2
_COUNT_WIDTH = 62  # the least room for the count under a badge
# Sizes on a card for a long name. From the top: the name, the stress track, notes and clocks.
_PAD, _TRACK, _FOOT, _SMALL_BADGE, _MOST_LINES = 14, 32, 66, 36, 5
_AROUND_NAME = 6 + 4 + _TRACK + _FOOT + 4


def long_card_height(characters: Sequence[SeenCharacter], width: float) -> float | None:
    """The card height at which no name is cut short, or None if the usual card will do."""
    return _long_card_height(tuple((one.name, len(one.clocks)) for one in characters), width)


@lru_cache(maxsize=16)
def _long_card_height(cards: tuple[tuple[str, int], ...], width: float) -> float | None:
    """Each card is given as its name and its count of clocks."""
    facts = _facts_height(width)
    font, card = theme.font("title", LEAST), QRectF(0, 0, width, CARD - facts)
    rooms = [(name, _usual(card, clocks)[0]) for name, clocks in cards]
    if all(paint.wrapped_height(name, font, room.width()) <= room.height() for name, room in rooms):
        return None
    tallest = max(paint.wrapped_height(name, font, width - 2 * _PAD) for name, _ in rooms)
    most = _MOST_LINES * (paint.line_height(font) + 1)
    return max(CARD, facts + _AROUND_NAME + min(tallest + 1, most))


def paint_character(
    painter: QPainter, rect: QRectF, character: SeenCharacter, long_names: bool
) -> None:
    paint.paint_box(painter, rect, radius=10)
    pad = _PAD if long_names or rect.width() < _NARROW else 26
    high = _facts_height(rect.width())
    facts = QRectF(rect.left() + pad, rect.bottom() - high - 8, rect.width() - 2 * pad, high)
    fit_text(painter, facts, dotted(*character.facts), "body", 27, "quiet")
    rect = rect.adjusted(0, 0, 0, -high)
    name, track, notes, faces = (_long if long_names else _usual)(rect, len(character.clocks))
    for clock, face in zip(character.clocks, faces, strict=False):
        _paint_badge(painter, face, clock, 22 if long_names or rect.width() < _NARROW else 28)
    fit_text(painter, name, character.name, "title", 50)
    track.setWidth(min(track.width(), track.height() * 0.9 * character.stress_boxes))
    paint.paint_track(painter, track, character.stress_boxes, character.stress)
    fit_text(painter, notes, ", ".join(character.notes), "body", 30, "warning", least=16)


def _facts_height(width: float) -> float:
    return _NARROW_FACTS if width < _NARROW else _FACTS


def _usual(rect: QRectF, clocks: int) -> tuple[QRectF, QRectF, QRectF, list[QRectF]]:
    """The places of the name, the stress track, the notes and the clocks' faces."""
    narrow = rect.width() < _NARROW
    pad = _PAD if narrow else 26
    rest = rect.adjusted(pad, rect.height() * 0.03, -pad, -rect.height() * 0.04)
    high = rest.height()
    name, faces = QRectF(rest.left(), rest.top(), rest.width(), high * 0.51), []
    for _ in range(min(clocks, _MOST_BADGES)):
        side = min(high * (0.36 if narrow else 0.66), rest.width() * 0.3)
        down = 4 if narrow else high * 0.08
        faces.append(QRectF(name.right() - side + 4, rest.top() + down, side, side))
        name.setRight(faces[-1].left() - 8)
    if not narrow:
        rest.setRight(name.right())
    track = QRectF(rest.left(), rest.top() + high * 0.55, rest.width(), high * 0.19)
    rest.setTop(track.bottom() + 3)
    return name, track, rest, faces


def _long(rect: QRectF, clocks: int) -> tuple[QRectF, QRectF, QRectF, list[QRectF]]:
    left, width = rect.left() + _PAD, rect.width() - 2 * _PAD
    name = QRectF(left, rect.top() + 6, width, rect.height() - _AROUND_NAME)
    track = QRectF(left, name.bottom() + 4, width, _TRACK)
    notes, faces = QRectF(left, track.bottom() + 4, width, _FOOT - 4), []
    for _ in range(min(clocks, _MOST_BADGES)):
        faces.append(QRectF(notes.right() - 46, notes.top(), _SMALL_BADGE, _SMALL_BADGE))
        notes.setRight(notes.right() - _COUNT_WIDTH)
    return name, track, notes, faces


def _paint_badge(painter: QPainter, face: QRectF, clock: SeenClock, pixels: int) -> None:
    paint.paint_clock(painter, face, clock.size, clock.filled, "moon" if clock.silver else "ember")
    count = QRectF(0, face.bottom(), max(face.width() + 8, _COUNT_WIDTH), pixels * 1.2)
    count.moveLeft(face.center().x() - count.width() / 2)
    # The Beast's clock is known by its silver. Any other needs its name.
    words = f"{clock.filled} of {clock.size}" if clock.silver else f"{clock.name} {clock.filled}"
    tone: theme.Tone = "moon" if clock.silver else "quiet"
    paint.paint_text(painter, count, words, theme.font("body", pixels), tone, paint.CENTRE)
