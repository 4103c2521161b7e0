"""The QR code by which the players' phones join."""

from urllib.parse import urlsplit

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from moondice.rules.views.join import JoinCode
from moondice.ui.second_screen.lettering import fit_text
from moondice.ui.widgets.paint import TOP_LEFT
from moondice.ui.widgets.qr import paint_qr

_STEPS = (
    "Join the same Wi-Fi as the GM’s computer.",
    "Point your phone’s camera at this code.",
    "Choose your character, or make one.",
)
_GAP, _WORDS_HEIGHT = 64, 640


def paint_join(painter: QPainter, rect: QRectF, code: JoinCode) -> None:
    if rect.height() > rect.width():
        side = min(rect.width(), rect.height() - _WORDS_HEIGHT - _GAP)
        square = QRectF(rect.center().x() - side / 2, rect.top(), side, side)
        words = rect.adjusted(0, side + _GAP, 0, 0)
    else:
        side = min(rect.height(), rect.width() / 2)
        square = QRectF(rect.left(), rect.center().y() - side / 2, side, side)
        words = rect.adjusted(side + _GAP, 0, 0, 0)
        words.setTop(rect.center().y() - _WORDS_HEIGHT / 2)
    paint_qr(painter, square, code.rows)

    def line(height: float) -> QRectF:
        taken = QRectF(words.left(), words.top(), words.width(), height)
        words.setTop(taken.bottom())
        return taken

    fit_text(painter, line(140), "Your sheet, on your phone", "title", 84, "text", TOP_LEFT)
    for number, step in enumerate(_STEPS, 1):
        place = line(104)
        fit_text(painter, place, str(number), "lead", 46, "ember", TOP_LEFT)
        fit_text(painter, place.adjusted(56, 0, 0, 0), step, "body", 46, "text", TOP_LEFT)
    address = urlsplit(code.url)
    fit_text(painter, line(76), address.netloc, "lead", 56, "text", TOP_LEFT)
    fit_text(painter, line(112), address.path, "body", 36, "quiet", TOP_LEFT)
