"""Caches the pixels of a part of the screen that comes back often, and is slow to paint."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap, QPixmapCache, QTransform

from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import smooth


def paint_cached(
    painter: QPainter, area: QRectF, draw: Callable[..., None], *content: object
) -> None:
    """A cached `draw(painter, area, *content)` on a card. `draw` must stay within `area`."""
    ratio, card = painter.device().devicePixelRatioF(), theme.colour("card")
    to_pixels = painter.transform() * QTransform.fromScale(ratio, ratio)
    pixels = to_pixels.mapRect(area).toAlignedRect()
    key, picture = repr((draw, area, content, to_pixels, card)), QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = QPixmap(pixels.size())
        picture.fill(card)
        with smooth(picture) as own:
            own.setTransform(to_pixels * QTransform.fromTranslate(-pixels.x(), -pixels.y()))
            draw(own, area, *content)
        QPixmapCache.insert(key, picture)
    painter.save()
    painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
    painter.drawPixmap(pixels.topLeft(), picture)
    painter.restore()
