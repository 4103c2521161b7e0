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
    """Wrap, and shrink as far as `least`; then drop words from the end. Gives the height used."""
    size = max(1, int(pixels))

    def fits() -> bool:
        font = theme.font(role, size)
        widest = max((text_width(word, font) for word in text.split()), default=0)
        return widest <= rect.width() and wrapped_height(text, font, rect.width()) <= rect.height()

    while size > least and not fits():
        size = max(least, int(size * 0.9))
    while " " in text.strip() and not fits():
        text = text.rsplit(maxsplit=1)[0] + "…"
    font = theme.font(role, size)
    paint_text(painter, rect, text, font, tone, align, wrap=fits())
    return min(rect.height(), wrapped_height(text, font, rect.width()))
