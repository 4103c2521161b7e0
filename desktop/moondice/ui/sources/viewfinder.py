"""The live picture, on which the tray's region is dragged out."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainterPath, QPaintEvent

from moondice.devices.camera.region import Region
from moondice.host.pictures import Picture
from moondice.ui.roll_panel.picture import PictureView
from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import paint_box, smooth

# A drag over less of the picture than this is a slip of the mouse.
_NARROWEST = 0.1
# Short enough that every step of the set-up fits in a window 720 pixels high.
_HEIGHT = 220


class Viewfinder(PictureView):
    """Shades what lies outside the region, and reports a newly dragged one."""

    def __init__(self, on_region: Callable[[Region], object]) -> None:
        super().__init__()
        self.region = Region()
        self._on_region = on_region
        self._anchor: QPointF | None = None
        self._dragged: Region | None = None
        self.setFixedHeight(_HEIGHT)
        self.setCursor(Qt.CursorShape.CrossCursor)

    def show_picture(self, picture: Picture | None) -> None:
        if picture:
            self.setMaximumWidth(_HEIGHT * picture.pixels.width // picture.pixels.height)
        super().show_picture(picture)
        self.setAccessibleName("The camera's picture")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._anchor = self._share(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._anchor is not None:
            corner = self._share(event.position())
            left, right = sorted((self._anchor.x(), corner.x()))
            top, bottom = sorted((self._anchor.y(), corner.y()))
            self._dragged = Region(left=left, top=top, right=right, bottom=bottom)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        region, self._anchor, self._dragged = self._dragged, None, None
        if region and min(region.right - region.left, region.bottom - region.top) >= _NARROWEST:
            self._on_region(region)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        region, whole = self._dragged or self.region, self.image_rect()
        if region == Region():
            return
        corners = (region.left, region.top), (region.right, region.bottom)
        first, last = (QPointF(x * whole.width(), y * whole.height()) for x, y in corners)
        tray = QRectF(first, last).translated(whole.topLeft())
        outside = QPainterPath()
        outside.addRoundedRect(QRectF(self.rect()), theme.RADIUS, theme.RADIUS)
        outside.addRect(tray)
        shade = QColor(theme.colour("black die"))
        shade.setAlphaF(0.55)
        with smooth(self) as painter:
            painter.fillPath(outside, shade)
            paint_box(painter, tray, None, "pip", radius=2, width=2)

    def _share(self, point: QPointF) -> QPointF:
        whole = self.image_rect()
        x, y = (
            (point.x() - whole.left()) / whole.width(),
            (point.y() - whole.top()) / whole.height(),
        )
        return QPointF(min(1, max(0, x)), min(1, max(0, y)))
