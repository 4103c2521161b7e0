"""A picture with its pins, or a letter. The GM's page paints its map with this too."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QImage, QPainter

from moondice.rules.model.handout import Framing, Pin
from moondice.rules.views.handout import SeenHandout
from moondice.ui.second_screen.lettering import fit_text, fitted
from moondice.ui.widgets import paint, theme

_PIN_LETTERS = 34
_LETTER_PAD, _WIDEST_LETTER, _LARGEST_WORDS = 52, 1240, 58
# The room that a letter has beside the clocks, on a screen of the usual shape.
_USUAL_ROOM = QRectF(0, 0, 1080, 810)


def paint_handout(painter: QPainter, rect: QRectF, handout: SeenHandout) -> None:
    if handout.picture:
        paint_picture(painter, rect, handout, _PIN_LETTERS)
    else:
        _paint_letter(painter, rect, handout.text)


def picture_area(rect: QRectF, handout: SeenHandout) -> QRectF:
    """The picture keeps its shape at every zoom, so the GM and the players see the same part."""
    size = QSizeF(_decoded(handout.data).size())
    if size.isEmpty():
        return rect
    area = QRectF(QPointF(), size.scaled(rect.size(), Qt.AspectRatioMode.KeepAspectRatio))
    area.moveCenter(rect.center())
    return area


def pin_point(area: QRectF, frame: Framing, pin: Pin) -> QPointF:
    across, down = (pin.x - frame.x) * area.width(), (pin.y - frame.y) * area.height()
    return area.center() + QPointF(across, down) * frame.zoom


def paint_picture(painter: QPainter, rect: QRectF, handout: SeenHandout, letters: int) -> None:
    """`letters` is the size of the pins' names."""
    area = picture_area(rect, handout)
    if _decoded(handout.data).isNull():
        paint.paint_box(painter, area, radius=12)
        words = "This picture is missing or damaged."
        paint.paint_text(painter, area, words, theme.font("body", letters), "quiet", paint.CENTRE)
        return
    pixels = painter.deviceTransform().mapRect(area).size().toSize()
    painter.drawImage(area, _in_frame(handout.data, handout.frame, pixels.width(), pixels.height()))
    pins = [pin for pin in handout.pins if handout.frame.holds(pin)]
    points = [pin_point(area, handout.frame, pin) for pin in pins]
    radius = letters * 0.42
    taken = [QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius) for at in points]
    painter.save()
    painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    for pin, at in zip(pins, points, strict=True):
        # A hidden pin is hollow and says so, since no meaning may rest on hue alone.
        name = pin.name if pin.shown else f"{pin.name} (hidden)"
        font = theme.font("strong" if pin.shown else "body", letters)
        taken.append(plate := _plate(area, at, name, font, taken))
        edge: theme.Tone = "ember" if pin.shown else "rim"
        paint.paint_box(painter, plate, "ground", edge, radius=letters / 4, dashed=not pin.shown)
        paint.paint_text(painter, plate, name, font, "text" if pin.shown else "quiet", paint.CENTRE)
        paint.ink(painter, "ember" if pin.shown else None, "ground", letters / 7)
        painter.drawEllipse(at, radius, radius)
        paint.ink(painter, None, "text", letters / 16)
        painter.drawEllipse(at, radius * 1.2, radius * 1.2)
    painter.restore()


def letter_fits(text: str) -> bool:
    return _set_letter(_USUAL_ROOM, text)[0] == text.strip()


@lru_cache(maxsize=2)
def _decoded(data: bytes) -> QImage:
    return QImage.fromData(data)


@lru_cache(maxsize=3)
def _in_frame(data: bytes, frame: Framing, width: int, height: int) -> QImage:
    """The framed part, scaled smoothly and cached. QPainter would scale coarsely at each paint."""
    image = _decoded(data)
    part = QRectF(QPointF(), QSizeF(image.size()) / frame.zoom)
    part.moveCenter(QPointF(frame.x * image.width(), frame.y * image.height()))
    how = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    return image.copy(part.toAlignedRect() & image.rect()).scaled(width, height, *how)


def _plate(area: QRectF, at: QPointF, name: str, font: QFont, taken: list[QRectF]) -> QRectF:
    """Where a pin's name goes: on the first side that is within the picture and covers nothing."""
    letters = font.pixelSize()
    width = min(paint.text_width(name, font) + letters * 0.8, max(area.width() / 2, letters * 9))
    plate = QRectF(0, 0, width, letters * 1.4)
    plate.moveCenter(at)
    across, down = width / 2 + letters * 0.7, letters * 1.4
    sides = [plate.translated(*by) for by in ((0, down), (0, -down), (across, 0), (-across, 0))]
    return min(sides, key=lambda one: (not area.contains(one), sum(map(one.intersects, taken))))


def _set_letter(rect: QRectF, text: str) -> tuple[str, QFont]:
    room = rect.adjusted(_LETTER_PAD, _LETTER_PAD, -_LETTER_PAD, -_LETTER_PAD)
    return fitted(room, text.strip(), "name", _LARGEST_WORDS)


def _paint_letter(painter: QPainter, rect: QRectF, text: str) -> None:
    """Dark ink on paper, in either theme. The sheet is only as tall as its words need."""
    sheet = QRectF(0, 0, min(rect.width(), _WIDEST_LETTER), rect.height())
    text, font = _set_letter(sheet, text)
    needed = paint.wrapped_height(text, font, sheet.width() - 2 * _LETTER_PAD) + 2 * _LETTER_PAD
    sheet.setHeight(min(rect.height(), max(needed + 2, rect.height() * 0.4)))
    sheet.moveCenter(rect.center())
    words = sheet.adjusted(_LETTER_PAD, _LETTER_PAD, -_LETTER_PAD, -_LETTER_PAD)
    with theme.painting_in(light=True):
        paint.paint_box(painter, sheet, "rail", "line", radius=6, width=2)
        fit_text(painter, words, text, "name", font.pixelSize())
