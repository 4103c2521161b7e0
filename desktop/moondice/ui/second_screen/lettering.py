"""Text that makes itself fit."""

from bisect import bisect_left

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter

from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import LEFT, paint_text, text_width, wrapped_height
from moondice.ui.widgets.theme import Role, Tone

LEAST = 22


def fitted(
    rect: QRectF, text: str, role: Role, pixels: float, least: int = LEAST
) -> tuple[str, QFont]:
    """The text and font that fit `rect`: wrapped, shrunk as far as `least`, and then cut short."""
    size, words, width = max(1, int(pixels)), text.replace("-", "- ").split(), rect.width()

    def fits() -> bool:
        font = theme.font(role, size)
        widest = max((text_width(word, font) for word in words), default=0)
        return widest <= width and wrapped_height(text, font, width) <= rect.height()

    while size > least and not fits():
        size = max(least, int(size * 0.9))
    font, room = theme.font(role, size), max(rect.height(), size * 1.6)  # one line at least
    if wrapped_height(text, font, width) <= room:
        return text, font

    def cut(length: int) -> str:
        return text[:length].rstrip() + "…"

    too_long = bisect_left(
        range(len(text)), True, key=lambda length: wrapped_height(cut(length), font, width) > room
    )
    return cut(max(1, too_long - 1)), font


def fit_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    role: Role,
    pixels: float,
    tone: Tone = "text",
    align: Qt.AlignmentFlag = LEFT,
    *,
    least: int = LEAST,
) -> float:
    """Paints what `fitted` gives, and gives the height used."""
    text, font = fitted(rect, text, role, pixels, least)
    paint_text(painter, rect, text, font, tone, align, wrap=True)
    return min(rect.height(), wrapped_height(text, font, rect.width()))
