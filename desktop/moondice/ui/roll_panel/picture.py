"""The photo or the camera's picture, with the dice that were read outlined."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import CENTRE, paint_box, paint_text, smooth, text_width

if TYPE_CHECKING:
    from moondice.devices.photos.reader_bridge import Snapshot
    from moondice.host.pictures import Picture


def paint_unread_die(painter: QPainter, rect: QRect | QRectF, ring: theme.Tone) -> None:
    """A cube whose face could not be read shows no pips, which would only be a guess."""
    side = min(rect.width(), rect.height())
    body = QRectF(0, 0, 0.9 * side, 0.9 * side)
    body.moveCenter(QRectF(rect).center())
    paint_box(painter, body, "rail", ring, radius=side * 0.15, width=2, dashed=True)
    paint_text(painter, body, "?", theme.font("title"), "partial", CENTRE)


def _image_of(pixels: "Snapshot") -> QImage:
    size = (pixels.width, pixels.height, pixels.width * 3)
    return QImage(pixels.rgb, *size, QImage.Format.Format_RGB888).copy()


class PictureView(QWidget):
    """A picture with its dice outlined. An unsure die's outline is dashed, and marked “?”."""

    def __init__(self) -> None:
        super().__init__()
        self.picture: Picture | None = None
        self._image = QImage()

    def show_picture(self, picture: "Picture | None") -> None:
        self.picture = picture
        self._image = _image_of(picture.pixels) if picture else QImage()
        self.setAccessibleName(picture.caption if picture else "")
        self.setVisible(picture is not None)
        self.update()

    def image_rect(self) -> QRectF:
        """Where the whole image lies in this widget."""
        size = QSizeF(self._image.size() if self.picture else self.size())
        rect = QRectF()
        rect.setSize(size.scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio))
        rect.moveCenter(QRectF(self.rect()).center())
        return rect

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture is None or self._image.isNull():
            return
        image, rect = self._image, self.image_rect()
        scale = rect.width() / image.width()
        with smooth(self) as painter:
            paint_box(painter, self.rect(), "rail")
            corners = QPainterPath()
            corners.addRoundedRect(QRectF(self.rect()), theme.RADIUS, theme.RADIUS)
            painter.setClipPath(corners)
            painter.drawImage(rect, image)
            boxes = []
            for die in self.picture.dice:
                if die.box is None:
                    continue
                x0, y0, x1, y1 = (edge * scale for edge in die.box)
                box = QRectF(x0, y0, x1 - x0, y1 - y0).translated(rect.topLeft())
                box.adjust(-3, -3, 3, 3)
                boxes.append(box)
                # A dark line under the bright one shows on any table.
                paint_box(painter, box.adjusted(-1, -1, 1, 1), None, "black die", radius=6, width=4)
                tone: theme.Tone = "moon die" if die.kind == "moon" else "ember"
                paint_box(painter, box, None, tone, radius=5, width=2, dashed=not die.sure)
                if not die.sure:
                    mark = QRectF(box.right() - 9, box.top() - 9, 18, 18)
                    paint_box(painter, mark, "partial", radius=9)
                    paint_text(painter, mark, "?", theme.font("strong"), "ground", CENTRE)
            if caption := self.picture.caption:
                width = min(text_width(caption, theme.font("small")) + 20, self.width() - 16)
                pill = self._clearest_corner(width, 21, boxes)
                paint_box(painter, pill, "ground", radius=10)
                paint_text(painter, pill, caption, theme.font("small"), "text", CENTRE)

    def _clearest_corner(self, width: float, height: float, dice: list[QRectF]) -> QRectF:
        """Where the caption hides the fewest dice."""
        lefts, tops = (self.width() - width - 8, 8), (8, self.height() - height - 8)
        corners = (QRectF(left, top, width, height) for top in tops for left in lefts)
        return min(corners, key=lambda corner: sum(map(corner.intersects, dice)))
