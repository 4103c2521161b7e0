"""“Last time”, which opens the evening on the players' screen."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from moondice.ui.second_screen.lettering import LEAST, fit_text
from moondice.ui.widgets import paint, theme

_LARGEST = 64
_MARGIN = 48
_GAP = 0.4  # between two lines of the recap, as a share of the font size


def paint_last_time(painter: QPainter, rect: QRectF, lines: Sequence[str]) -> None:
    """One size of letter for every line: the largest at which they all fit."""
    paint.paint_box(painter, rect, "card", radius=12)
    area = rect.adjusted(_MARGIN, _MARGIN / 2, -_MARGIN, -_MARGIN / 2)
    title = QRectF(area.left(), area.top(), area.width(), min(110, area.height() / 5))
    fit_text(painter, title, "Last time", "title", 84, "warning")
    area.setTop(title.bottom() + 8)

    def height_at(size: int) -> float:
        font = theme.font("body", size)
        return sum(paint.wrapped_height(one, font, area.width()) + size * _GAP for one in lines)

    sizes = range(_LARGEST, LEAST, -2)
    size = next((one for one in sizes if height_at(one) <= area.height()), LEAST)
    for line in lines:
        if area.height() < size:
            break
        used = fit_text(painter, area, line, "body", size, "text", paint.TOP_LEFT, least=size)
        area.setTop(area.top() + used + size * _GAP)
