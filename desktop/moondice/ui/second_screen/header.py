"""The top of the players' screen: the scene, heat, wanted level and coin."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from moondice.rules.model.crew import HEAT_BOXES
from moondice.ui.second_screen.lettering import fit_text
from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import RIGHT, paint_text, paint_track, text_width

_LINE, _TITLE, _TRACK = 70, 72, 250


def paint_header(
    painter: QPainter, rect: QRectF, title: str, subtitle: str, heat: int, wanted: int, coin: int
) -> None:
    """The numbers go under the title if `rect` is tall enough, and otherwise beside it."""
    font, stacked = theme.font("body", 36), rect.height() > 120
    line = rect.adjusted(0, rect.height() - _LINE if stacked else 0, 0, 0)

    def write(text: str, tone: theme.Tone, gap: float) -> None:
        paint_text(painter, line, text, font, tone, RIGHT)
        line.setRight(line.right() - text_width(text, font) - gap)

    figures = [("Coin", coin), ("Wanted", wanted)] if wanted else [("Coin", coin)]
    for name, number in figures:
        write(str(number), "text", 16)
        write(name, "quiet", 44)
    track = QRectF(line.right() - _TRACK, line.center().y() - 17, _TRACK, 34)
    paint_track(painter, track, HEAT_BOXES, heat)
    line.setRight(track.left() - 16)
    write("Heat", "quiet", 40)
    _paint_title(painter, rect.adjusted(0, 0, 0, -_LINE) if stacked else line, title, subtitle)


def _paint_title(painter: QPainter, rect: QRectF, title: str, subtitle: str) -> None:
    if subtitle:
        font = theme.font("body", 42)
        left = min(text_width(title, theme.font("title", _TITLE)) + 2, rect.width() * 0.72)
        paint_text(painter, rect.adjusted(left + 24, 14, 0, 0), subtitle, font, "quiet")
        rect = QRectF(rect.left(), rect.top(), left, rect.height())
    fit_text(painter, rect, title, "title", _TITLE, least=34)
