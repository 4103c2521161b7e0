"""Text that can be searched and copied once it is in a PDF."""

import re
import unicodedata

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath

from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import LEFT, Align
from moondice.ui.widgets.theme import Tone


def print_line(
    painter: QPainter,
    rect: QRectF,
    text: str,
    font: QFont,
    tone: Tone = "text",
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """One line of text. Qt's PDFs lose ligatures and lining figures when searched or copied.

    So ligatures are turned off, and figures are drawn as outlines over invisible ordinary ones.
    """
    font = QFont(font)
    font.setFeature(QFont.Tag("liga"), 0)
    sizes = QFontMetricsF(font)
    text = sizes.elidedText(text.replace("\n", " "), Qt.TextElideMode.ElideRight, rect.width() + 1)
    share = 1 if align & Align.AlignRight else 0.5 if align & Align.AlignHCenter else 0
    left = rect.left() + (rect.width() - sizes.horizontalAdvance(text)) * share
    base = rect.center().y() + (sizes.ascent() - sizes.descent()) / 2
    plain = QFont(font)
    plain.unsetFeature(QFont.Tag("lnum"))
    # Splitting would put a right-to-left line out of order.
    backwards = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
    for index, run in enumerate([text] if backwards else re.split("([0-9]+)", text)):
        if figures := index % 2:
            outlines = QPainterPath()
            outlines.setFillRule(Qt.FillRule.WindingFill)
            outlines.addText(left, base, font, run)
            painter.fillPath(outlines, theme.colour(tone))
        painter.setPen(QColor(Qt.GlobalColor.transparent) if figures else theme.colour(tone))
        painter.setFont(plain)
        painter.drawText(QPointF(left, base), run)
        left += sizes.horizontalAdvance(run)
