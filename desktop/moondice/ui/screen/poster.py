"""A sheet, the claims map or the checklist, put up for the players."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from moondice.rules.posters import Entry, Poster
from moondice.ui import theme
from moondice.ui.crew.claims_map import paint_chart
from moondice.ui.screen.arrangement import cells
from moondice.ui.screen.lettering import fit_text
from moondice.ui.widgets import paint

_PAD = 28
_SIZES = (60, 54, 48, 44, 40, 36, 32, 29, 26, 23, 20, 17)


def paint_poster(painter: QPainter, rect: QRectF, poster: Poster) -> None:
    if poster.chart and poster.chart.squares:
        height = min(rect.height(), rect.width() * 0.7)
        paint_chart(painter, rect.adjusted(0, 0, 0, height - rect.height()), poster.chart)
        return
    columns = [column for column in poster.columns if column]
    if not columns:
        fit_text(painter, rect, "Nothing to show just now.", "body", 46, "quiet", paint.CENTRE)
        return
    places = cells(rect, len(columns), len(columns) if rect.width() > rect.height() else 1)
    insides = [place.adjusted(_PAD, _PAD / 2, -_PAD, -_PAD / 2) for place in places]
    size = min(_size_for(column, insides[0]) for column in columns)
    for column, place, inside in zip(columns, places, insides, strict=True):
        paint.paint_box(painter, place, radius=12)
        _paint_column(painter, inside, column, size)


def _heights(entry: Entry, size: int, width: float) -> tuple[float, float]:
    """Of the entry's text, and of its detail."""
    if entry.heading:
        return size * 1.45, 0
    width -= size * 1.2 * (entry.done is not None)
    text = paint.wrapped_height(entry.text, theme.font("body", size), width)
    detail = paint.wrapped_height(entry.detail, theme.font("body", int(size * 0.76)), width)
    return text, detail + size * 0.3 if entry.detail else 0


def _size_for(entries: Sequence[Entry], room: QRectF) -> int:
    def fits(size: int) -> bool:
        return sum(sum(_heights(one, size, room.width())) for one in entries) <= room.height()

    return next(filter(fits, _SIZES), _SIZES[-1])


def _paint_column(painter: QPainter, rest: QRectF, entries: Sequence[Entry], size: int) -> None:
    for entry in entries:
        text, detail = _heights(entry, size, rest.width())
        if text + detail > rest.height() + 1:
            break
        _paint_entry(painter, QRectF(rest.left(), rest.top(), rest.width(), text), entry, size)
        rest.setTop(rest.top() + text + detail)


def _paint_entry(painter: QPainter, line: QRectF, entry: Entry, size: int) -> None:
    if entry.heading:
        font = theme.font("caps", int(size * 0.66))
        paint.paint_text(painter, line.adjusted(0, size * 0.3, 0, 0), entry.text, font, "quiet")
        return
    if entry.done is not None:
        box = QRectF(line.left(), line.top() + size * 0.25, size * 0.72, size * 0.72)
        paint.paint_box(painter, box, "ember" if entry.done else None, "rim", radius=5, width=2)
        line.setLeft(line.left() + size * 1.2)
    if entry.dots is not None:
        count = max(4, entry.dots)
        dots = line.adjusted(line.width() - size * 0.8 * count, 0, 0, 0)
        paint.paint_dots(painter, dots, count, entry.dots)
    font, small = theme.font("body", size), theme.font("body", int(size * 0.76))
    paint.paint_text(painter, line, entry.text, font, "text", paint.TOP_LEFT, wrap=True)
    under = line.adjusted(0, line.height(), 0, 1000)
    paint.paint_text(painter, under, entry.detail, small, "quiet", paint.TOP_LEFT, wrap=True)
