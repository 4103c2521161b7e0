"""Something that takes over the players' screen, such as a transformation."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QRadialGradient

from moondice.rules.views.moment import Moment
from moondice.ui.second_screen.lettering import fit_text
from moondice.ui.widgets import paint, theme
from moondice.ui.widgets.paint import CENTRE, TOP_CENTRE


def paint_moment(painter: QPainter, rect: QRectF, moment: Moment, arrived: float = 1) -> None:
    tone: theme.Tone = "moon" if moment.silver else "ember"
    radius = min(rect.height() * 0.2, rect.width() * 0.25)
    centre = rect.center()
    centre.setY(rect.center().y() - radius * (0.9 - 0.5 * (1 - arrived)))
    painter.save()
    painter.setOpacity(arrived)
    glow, light = QRadialGradient(centre, radius * 1.6), theme.colour(tone).toRgb()
    for stop, alpha in ((0.6, 110), (0.75, 36), (1, 0)):
        light.setAlpha(alpha)
        glow.setColorAt(stop, light)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    painter.drawEllipse(centre, glow.radius(), glow.radius())
    paint.ink(painter, tone)
    painter.drawEllipse(centre, radius, radius)
    top = rect.center().y() + radius * 0.35
    title = QRectF(rect.left(), top, rect.width(), min(170, (rect.bottom() - top) * 0.62))
    fit_text(painter, title, moment.title, "title", 124, tone, CENTRE)
    text = QRectF(rect.left(), title.bottom(), rect.width(), rect.bottom() - title.bottom())
    fit_text(painter, text, moment.text, "body", 46, "quiet", TOP_CENTRE)
    painter.restore()
