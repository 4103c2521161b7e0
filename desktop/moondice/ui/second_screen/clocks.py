"""The clocks on the players' screen."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, sqrt

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from moondice.rules.views.audience import SeenClock
from moondice.ui.second_screen.arrangement import cells
from moondice.ui.second_screen.lettering import fit_text, fitted
from moondice.ui.widgets import paint, theme

_WIDEST, _TALLEST = 620, 490
_LARGEST_FACE, _LARGEST_NAME = 320, 44
# The area that one letter of a wrapped name needs, as a share of the font size squared.
_LETTER = 0.72


def clock_cells(area: QRectF, clocks: Sequence[SeenClock]) -> list[QRectF]:
    """The grid that is easiest to read from afar: large faces, and room for the longest name."""
    longest = max((len(clock.name) for clock in clocks), default=0)
    sides = area.x(), area.y(), area.width(), area.height()
    return _easiest_grid(sides, len(clocks), longest) if clocks else []


@lru_cache(maxsize=16)
def _easiest_grid(
    sides: tuple[float, float, float, float], count: int, longest: int
) -> list[QRectF]:
    area = QRectF(*sides)

    def grid(columns: int) -> list[QRectF]:
        spare = max(0, area.height() - ceil(count / columns) * _TALLEST) / 2
        return cells(area.adjusted(0, spare, 0, -spare), count, columns, _WIDEST)

    def ease(places: list[QRectF]) -> float:
        face, words = _split(places[0])
        room = words.width() * max(0, words.height() - _count_size(face) * 1.25)
        return min(face.width() / 4.2, sqrt(room / (_LETTER * max(16, longest))))

    return max(map(grid, range(min(8, count), 0, -1)), key=ease)


def paint_clock(painter: QPainter, cell: QRectF, clock: SeenClock, filled: float) -> None:
    """`filled` is a fraction while a wedge is being animated."""
    face, words = _split(cell)
    paint.paint_clock(painter, face, clock.size, filled, clock.colour, behind="ground")
    small, pixels = _count_size(face), min(_LARGEST_NAME, face.width() / 3.2)
    count = small * 1.25 if clock.size else 0
    name, align = words.adjusted(0, 0, 0, -count), paint.TOP_CENTRE
    if words.left() > face.right():
        text, font = fitted(name, clock.name, "title", pixels)
        spare = name.height() - paint.wrapped_height(text, font, name.width())
        name.translate(0, max(0, spare / 2))
        align = paint.TOP_LEFT
    name.translate(0, fit_text(painter, name, clock.name, "title", pixels, align=align))
    if clock.size:
        tally = f"{clock.filled} of {clock.size}"
        paint.paint_text(painter, name, tally, theme.font("body", small), "quiet", align)


def _split(cell: QRectF) -> tuple[QRectF, QRectF]:
    """The places of the face and the name. The name goes below, or beside it in a wide cell."""
    if cell.width() < cell.height() * 1.5:
        side = min(cell.width() * 0.82, cell.height() * 0.6, _LARGEST_FACE)
        down = (cell.height() * 0.68 - side) / 2
        face = QRectF(cell.center().x() - side / 2, cell.top() + down, side, side)
        return face, cell.adjusted(0, down + side + 8, 0, 0)
    side = min(cell.height(), cell.width() * 0.32)
    face = QRectF(cell.left(), cell.center().y() - side / 2, side, side)
    return face, cell.adjusted(side + 14, -8, 0, 8)


def _count_size(face: QRectF) -> int:
    return int(max(24, min(38, face.width() / 6)))
