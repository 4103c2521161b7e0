"""Text that makes itself fit."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from moondice.ui import theme
from moondice.ui.theme import Role, Tone
from moondice.ui.widgets.paint import LEFT, paint_text, text_width, wrapped_height


def fit_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    role: Role,
    pixels: float,
    tone: Tone = "text",
    align: Qt.AlignmentFlag = LEFT,
    *,
    least: int = 22,
) -> float:
    """Wrap, and shrink as far as `least`; then cut the end off. Gives the height used."""
    size, words = max(1, int(pixels)), text.replace("-", "- ").split()

    def fits() -> bool:
        font = theme.font(role, size)
        widest = max((text_width(word, font) for word in words), default=0)
        return widest <= rect.width() and wrapped_height(text, font, rect.width()) <= rect.height()

    while size > least and not fits():
        size = max(least, int(size * 0.9))
    font, room = theme.font(role, size), max(rect.height(), size * 1.6)  # one line at least
    while len(text) > 2 and wrapped_height(text, font, rect.width()) > room:
        text = text[:-2].rstrip() + "…"
    paint_text(painter, rect, text, font, tone, align, wrap=True)
    return min(rect.height(), wrapped_height(text, font, rect.width()))
