"""A character's or the crew's sheet as a poster: columns of panels, in type that fills them."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from moondice.rules.views.poster import Panel, PanelRow
from moondice.rules.views.sheet import Marks
from moondice.ui.second_screen.arrangement import GAP, cells
from moondice.ui.widgets import paint, theme
from moondice.ui.widgets.theme import Tone

_PAD = 30
_SIZES = (54, 50, 46, 42, 38, 35, 32, 29, 26, 24, 22)
_LEAST_WITH_DETAILS = 26
_HEADING, _FOOT = 1.5, 0.4  # in lines of type

Column = Sequence[Panel]


def paint_sheet(painter: QPainter, rect: QRectF, columns: Sequence[Column]) -> None:
    if rect.width() < rect.height():
        # On an upright screen the columns are merged into two.
        columns = [[panel for column in columns[side::2] for panel in column] for side in (0, 1)]
    places = cells(rect, len(columns), len(columns))
    columns = [abridged(column, places[0]) for column in columns]
    sizes = [_size_for(column, places[0]) or _SIZES[-1] for column in columns]
    for column, place, size in zip(columns, places, sizes, strict=True):
        # Keep the columns to nearly one size of type, so that they look like one sheet.
        _paint_column(painter, place, column, min(size, round(min(sizes) * 1.25)))


def abridged(column: Column, room: QRectF) -> Column:
    """Shorten a column until it fits: drop the details, then the ends of the longest panels."""
    if _height(column, _LEAST_WITH_DETAILS, room.width()) <= room.height():
        return column
    whole = [tuple(replace(one, detail="") for one in panel.entries) for panel in column]
    for most in range(max(map(len, whole)), 0, -1):
        column = [
            replace(panel, entries=_first(entries, most))
            for panel, entries in zip(column, whole, strict=True)
        ]
        if _height(column, _SIZES[-1], room.width()) <= room.height():
            break
    return column


def _first(entries: tuple[PanelRow, ...], most: int) -> tuple[PanelRow, ...]:
    if len(entries) <= most:
        return entries
    return (*entries[: most - 1], PanelRow(f"and {len(entries) - most + 1} more"))


def _size_for(column: Column, room: QRectF) -> int | None:
    return next((s for s in _SIZES if _height(column, s, room.width()) <= room.height()), None)


def _height(column: Column, size: int, width: float) -> float:
    entries = (entry for panel in column for entry in panel.entries)
    words = sum(sum(_heights(entry, size, width - 2 * _PAD)) for entry in entries)
    return words + len(column) * (size * (_HEADING + _FOOT) + GAP) - GAP


def _fonts(entry: PanelRow, size: int) -> tuple[QFont, QFont]:
    text = theme.font("title", round(size * 1.12)) if entry.named else theme.font("body", size)
    return text, theme.font("body", max(22, round(size * 0.78)))


def _heights(entry: PanelRow, size: int, width: float) -> tuple[float, float]:
    """The heights of the entry's text and of its detail."""
    if entry.track:
        return size * 1.45, 0
    text, detail = _fonts(entry, size)
    under = paint.wrapped_height(entry.detail, detail, width) + size * 0.3 if entry.detail else 0
    return paint.wrapped_height(entry.text, text, width), under


def _paint_column(painter: QPainter, rect: QRectF, column: Column, size: int) -> None:
    spare = max(0, rect.height() - _height(column, size, rect.width())) / max(1, len(column))
    card = QRectF(rect)
    for panel in column:
        card.setHeight(_height([panel], size, rect.width()) + spare)
        paint.paint_box(painter, card, radius=12)
        rest = card.adjusted(_PAD, size * 0.2 + min(spare / 2, 10), -_PAD, 0)
        rest.setHeight(size * (_HEADING - 0.3))
        _paint_heading(painter, rest, panel, size)
        rest.translate(0, size * (_HEADING - 0.2))
        for entry in panel.entries:
            text, detail = _heights(entry, size, rest.width())
            rest.setHeight(text)
            _paint_entry(painter, rest, entry, size)
            rest.translate(0, text + detail)
        card.moveTop(card.bottom() + GAP)


def _paint_heading(painter: QPainter, line: QRectF, panel: Panel, size: int) -> None:
    font = theme.font("caps", min(28, max(20, round(size * 0.66))))
    paint.paint_text(painter, line, panel.heading, font, "quiet")
    if panel.xp:
        left = _paint_marks(painter, line, panel.xp, font.pixelSize() * 0.8, line.width() * 0.42)
        before = line.adjusted(0, 0, left - line.right() - 10, 0)
        paint.paint_text(painter, before, "xp", font, "quiet", paint.RIGHT)


def _paint_entry(painter: QPainter, line: QRectF, entry: PanelRow, size: int) -> None:
    font, small = _fonts(entry, size)
    if marks := entry.track:
        left = _paint_marks(painter, line, marks, size * 0.8, line.width() * 0.62)
        name = line.adjusted(0, 0, left - line.right() - 10, 0)
        paint.paint_text(painter, name, entry.text, font, "moon" if marks.silver else "text")
        return
    if entry.dots is not None:
        count = max(4, entry.dots)
        dots = line.adjusted(line.width() - size * 0.85 * count, 0, 0, 0)
        paint.paint_dots(painter, dots, count, entry.dots)
    tone: Tone = "warning" if entry.hurts else "text"
    paint.paint_text(painter, line, entry.text, font, tone, paint.TOP_LEFT, wrap=True)
    under = line.translated(0, line.height())
    paint.paint_text(painter, under, entry.detail, small, "quiet", paint.TOP_LEFT, wrap=True)


def _paint_marks(painter: QPainter, line: QRectF, marks: Marks, high: float, most: float) -> float:
    """A track at the right of the line, `most` wide at most. Gives its left edge."""
    wide = min(most, high * 0.9 * marks.size)
    track = QRectF(line.right() - wide, line.center().y() - high / 2, wide, high)
    paint.paint_track(painter, track, marks.size, marks.filled, "moon" if marks.silver else "ember")
    return track.left()
