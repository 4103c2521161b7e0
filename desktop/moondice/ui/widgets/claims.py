"""Paints a claims map at any size, for the Crew page, the second screen and paper."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter

from moondice.rules.core.crew.claims import Chart, Square
from moondice.rules.model.crew import MAP_COLUMNS
from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import (
    CENTRE,
    TOP_CENTRE,
    fitted_font,
    ink,
    paint_box,
    paint_text,
    wrapped_height,
)
from moondice.ui.widgets.theme import Tone

_MOST_ROWS = 12


def rows_of(chart: Chart) -> int:
    return max(((square.number - 1) // MAP_COLUMNS + 1 for square in chart.squares), default=0)


def rows_high(chart: Chart) -> int:
    """The map's height, in rows. A map with more than `_MOST_ROWS` is squeezed into that many."""
    return min(rows_of(chart), _MOST_ROWS)


def square_rect(chart: Chart, rect: QRect | QRectF, number: int) -> QRectF:
    gap, rows = rect.width() / 48, rows_of(chart)
    wide, high = (rect.width() + gap) / MAP_COLUMNS, (rect.height() + gap) / rows
    row, column = divmod(number - 1, MAP_COLUMNS)
    return QRectF(rect.left() + column * wide, rect.top() + row * high, wide - gap, high - gap)


def paint_paths(painter: QPainter, rect: QRect | QRectF, chart: Chart) -> None:
    held = {square.number for square in chart.squares if square.held}
    for ends in chart.paths:
        tone: Tone = "ember" if held.issuperset(ends) else "rim" if held & set(ends) else "line"
        ink(painter, None, tone, rect.width() / (130 if held & set(ends) else 240))
        painter.drawLine(*(square_rect(chart, rect, end).center() for end in ends))


def paint_square(painter: QPainter, rect: QRectF, square: Square, lit: bool = False) -> None:
    """A held claim is filled and one in reach has a solid edge, so colour is not the only sign."""
    scale = min(rect.width() / 150, rect.height() / 88)
    fill: Tone = "chosen" if square.held else "raised" if lit else "ground"
    edge: Tone = "ember" if square.held else "rim" if square.in_reach or lit else "line"
    far, weight = not (square.held or square.in_reach), max(1, scale * (2 if square.lair else 1))
    paint_box(painter, rect, fill, edge, radius=8 * scale, width=weight, dashed=far)
    inside = rect.adjusted(6 * scale, 3 * scale, -6 * scale, -3 * scale)
    longest = max(square.name.split(), key=len, default="")
    name = fitted_font("name", max(14, 18 * scale), longest, inside.width() - 2)
    note = theme.font("small", round(max(12, 13 * scale)))
    name_height = wrapped_height(square.name, name, inside.width())
    note_height = wrapped_height(square.note, note, inside.width()) if square.note else 0
    tone: Tone = "quiet" if far else "text"
    if not square.note or name_height + note_height > inside.height():
        paint_text(painter, inside, square.name, name, tone, CENTRE, wrap=True)
        return
    inside.setTop(inside.center().y() - (name_height + note_height) / 2)
    paint_text(painter, inside, square.name, name, tone, TOP_CENTRE, wrap=True)
    inside.setTop(inside.top() + name_height)
    tone = "text" if square.held else "quiet"
    paint_text(painter, inside, square.note, note, tone, TOP_CENTRE, wrap=True)
