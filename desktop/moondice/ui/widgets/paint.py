"""Clocks, dice, boxes and text, painted alike in both windows and on paper."""

import atexit
import math
import unicodedata
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QFont,
    QFontMetricsF,
    QPaintDevice,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QTextLayout,
    QTextOption,
    QTransform,
)

from moondice.rules.dice import Die
from moondice.ui.widgets import theme
from moondice.ui.widgets.theme import Role, Tone, colour

Align = Qt.AlignmentFlag
MOST_BOXES = 48
LEFT = Align.AlignLeft | Align.AlignVCenter
RIGHT = Align.AlignRight | Align.AlignVCenter
CENTRE = Align.AlignCenter
TOP_LEFT = Align.AlignLeft | Align.AlignTop
TOP_CENTRE = Align.AlignHCenter | Align.AlignTop

_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_NO_BRUSH, _NO_PEN = QBrush(), QPen(Qt.PenStyle.NoPen)
_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


def smooth(device: QPaintDevice) -> QPainter:
    """An antialiasing painter, for a `with` block."""
    painter = QPainter(device)
    painter.setRenderHints(_SMOOTH)
    return painter


def ink(painter: QPainter, fill: Tone | None, edge: Tone | None = None, width: float = 1) -> None:
    painter.setBrush(theme.brush(fill) if fill else _NO_BRUSH)
    painter.setPen(theme.pen(edge, width) if edge else _NO_PEN)


def paint_box(
    painter: QPainter,
    rect: QRect | QRectF,
    fill: Tone | None = "card",
    edge: Tone | None = None,
    *,
    radius: float = theme.RADIUS,
    width: float = 1,
    dashed: bool = False,
) -> None:
    if not (fill or edge):
        return
    ink(painter, fill, edge, width)
    if edge and dashed:
        painter.setPen(QPen(colour(edge), width, Qt.PenStyle.DashLine))
    inset = width / 2 if edge else 0
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)


@lru_cache(maxsize=4096)
def text_width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


@lru_cache(maxsize=512)
def line_height(font: QFont) -> float:
    return QFontMetricsF(font).height()


@lru_cache(maxsize=512)
def overhang(letter: str, font: QFont) -> int:
    """How far a first letter, such as J, reaches to the left of its line."""
    return max(0, math.ceil(-QFontMetricsF(font).tightBoundingRect(letter).left() - 0.2))


def elided_in_middle(text: str, font: QFont, width: float) -> str:
    """The text, with its middle left out if it is wider than `width`."""
    if text_width(text, font) <= width + 1:
        return text
    return QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideMiddle, width)


def elided(text: str, font: QFont, width: float) -> str:
    """The text on one line, with its end left out if it is wider than `width`."""
    if text_width(text := text.replace("\n", " "), font) <= width + 1:
        return text
    text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, width + 1)
    if unicodedata.bidirectional(text.rstrip("… ")[-1:] or " ") in ("R", "AL"):
        text += "\N{RIGHT-TO-LEFT MARK}"  # keeps the ellipsis at the words' left end
    return text


def fitted_font(role: Role, pixels: float, text: str, width: float, least: float = 1) -> QFont:
    """The role's face, made smaller if the text would not fit on one line."""
    needed = text_width(text, theme.font(role, max(1, int(pixels))))
    return theme.font(role, int(max(1, least, min(pixels, pixels * width / max(1, needed)))))


@lru_cache(maxsize=1024)
def _shaped(
    text: str, font: QFont, width: float, align: Qt.AlignmentFlag, wrap: bool
) -> tuple[QTextLayout, float]:
    """The laid-out text and its height. Cached, since shaping is most of what text costs."""
    text = text.replace("\n", "\N{LINE SEPARATOR}") if wrap else elided(text, font, width)
    layout, option, modes = QTextLayout(text, font), QTextOption(align), QTextOption.WrapMode
    option.setWrapMode(modes.WrapAtWordBoundaryOrAnywhere if wrap else modes.NoWrap)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    height = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, height))
        height += line.height()
    layout.endLayout()
    return layout, height


# Qt's text objects must be destroyed before the application is.
atexit.register(_shaped.cache_clear)


def wrapped_height(text: str, font: QFont, width: float) -> float:
    return _shaped(text, font, width, Align.AlignLeft, True)[1]


@cache
def _placing(align: Qt.AlignmentFlag) -> tuple[Qt.AlignmentFlag, float]:
    """The horizontal alignment, and the share of the spare height that goes above the text."""
    down = 0.5 if align & Align.AlignVCenter else 1 if align & Align.AlignBottom else 0
    return align & Align.AlignHorizontal_Mask, down


def paint_text(
    painter: QPainter,
    rect: QRect | QRectF,
    text: str,
    font: QFont,
    tone: Tone = "text",
    align: Qt.AlignmentFlag = LEFT,
    *,
    wrap: bool = False,
) -> None:
    """Always plain text. One line that is too long ends in an ellipsis."""
    across, down = _placing(align)
    layout, height = _shaped(text, font, rect.width(), across, wrap)
    painter.setPen(theme.pen(tone))
    layout.draw(painter, QPointF(rect.x(), rect.y() + (rect.height() - height) * down))


def key_width(key: str) -> float:
    return text_width(key, theme.font("small", 13)) + 10


def paint_key(
    painter: QPainter, right: float, middle: float, key: str, tone: Tone = "quiet"
) -> None:
    """A key cap, such as “Ctrl+Z”."""
    rect = QRectF(right - key_width(key), middle - 8.5, key_width(key), 17)
    paint_box(painter, rect, None, "line", radius=4)
    paint_text(painter, rect, key, theme.font("small", 13), tone, CENTRE)


def square_in(rect: QRect | QRectF) -> QRectF:
    side = min(rect.width(), rect.height())
    square = QRectF(0, 0, side, side)
    square.moveCenter(QRectF(rect).center())
    return square


@cache
def _question_mark() -> QPainterPath:
    """Made once: Qt's outline for a large glyph varies a little with what it drew before."""
    mark = QPainterPath()
    mark.addText(0, 0, theme.font("title", 100), "?")
    return mark.translated(-mark.boundingRect().center())


def paint_clock(
    painter: QPainter,
    rect: QRect | QRectF,
    size: int,
    filled: float,
    tone: Tone = "ember",
    behind: Tone = "card",
) -> None:
    """A size of 0 draws a question mark. `filled` may be a fraction, for a wedge in motion."""
    square = square_in(rect)
    side = square.width()
    rim = max(1.0, side / 70)
    ink(painter, None if size else "card", "rim", rim)
    painter.drawEllipse(square.adjusted(rim, rim, -rim, -rim))
    if not size:
        mark = QTransform.fromScale(side / 200, side / 200).map(_question_mark())
        painter.fillPath(mark.translated(square.center()), colour("quiet"))
        return
    face = square.adjusted(rim * 3, rim * 3, -rim * 3, -rim * 3)
    ink(painter, "empty")
    painter.drawEllipse(face)
    ink(painter, tone)
    if filled >= size:
        painter.drawEllipse(face)
    elif filled > 0:
        painter.drawPie(face, 90 * 16, round(-360 * 16 * filled / size))
    spokes = QPainterPath()
    for wedge in range(size if size > 1 else 0):
        turn = math.tau * wedge / size
        spokes.moveTo(face.center())
        spokes.lineTo(face.center() + QPointF(math.sin(turn), -math.cos(turn)) * face.width() / 2)
    ink(painter, None, behind, max(1.0, side / (36 if size <= 12 else 90)))
    painter.drawPath(spokes)


def paint_die(painter: QPainter, rect: QRect | QRectF, die: Die, ring: Tone | None = None) -> None:
    """The ring marks a die that is kept, or in doubt."""
    square = square_in(rect)
    side = square.width()
    if ring:
        paint_box(painter, square, ring, radius=side * 0.2)
    body = square.adjusted(side * 0.06, side * 0.06, -side * 0.06, -side * 0.06)
    fill: Tone = "moon die" if die.is_moon else "black die"
    paint_box(painter, body, fill, "rim", radius=side * 0.15, width=max(1.0, side / 70))
    ink(painter, "black die" if die.is_moon else "pip")
    for x, y in _PIPS[die.value]:
        centre = body.center() + QPointF(x, y) * side * 0.225
        painter.drawEllipse(centre, side * 0.08, side * 0.08)


def box_pitch(rect: QRect | QRectF, size: int) -> float:
    """How far apart a track's boxes are."""
    return (rect.width() - rect.height() * 0.2) / max(1, size)


def paint_track(
    painter: QPainter, rect: QRect | QRectF, size: int, filled: int, tone: Tone = "ember"
) -> None:
    """A row of slanted boxes, or just the number where there would be too many to count."""
    if size > MOST_BOXES:
        paint_text(painter, rect, str(filled), theme.font("body", round(rect.height())), tone)
        return
    area = QRectF(rect)
    pitch, slant = box_pitch(area, size), area.height() * 0.24
    left, right, top, bottom = area.left(), area.left() + pitch * 0.84, area.top(), area.bottom()
    corners = (left + slant, top), (right + slant, top), (right, bottom), (left, bottom)
    first = QPolygonF([QPointF(x, y) for x, y in corners])
    ink(painter, tone)
    for index in range(size):
        if index == filled:
            ink(painter, "empty")
        painter.drawPolygon(first.translated(index * pitch, 0))


def paint_dots(
    painter: QPainter, rect: QRect | QRectF, size: int, filled: int, tone: Tone = "text"
) -> None:
    area, size = QRectF(rect), min(size, MOST_BOXES)
    pitch = area.width() / max(1, size)
    radius = min(pitch * 0.38, area.height() / 2)
    for index in range(size):
        ink(painter, tone if index < filled else "empty")
        centre = QPointF(area.left() + (index + 0.5) * pitch, area.center().y())
        painter.drawEllipse(centre, radius, radius)
