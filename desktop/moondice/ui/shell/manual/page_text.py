"""The text of one page, with pictures that fit it."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QPainter, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QFrame, QTextBrowser

from moondice.ui.widgets import theme

_PICTURE = QTextDocument.ResourceType.ImageResource
_MARGIN = 2 * theme.PAD


class BookletText(QTextBrowser):
    """A text browser that shrinks pictures smoothly: Qt's scaling makes screenshots unreadable."""

    def __init__(self) -> None:
        super().__init__()
        self._pictures: dict[QUrl, QImage] = {}
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFont(theme.font("body"))
        self.setOpenLinks(False)
        self.document().setDocumentMargin(_MARGIN)

    def show_html(self, html: str) -> None:
        self._pictures.clear()
        self.document().clear()  # or the document keeps pictures fitted to another width
        self.setHtml(html)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        found = super().loadResource(kind, name)
        if kind != _PICTURE or not found:
            return found
        picture = self._pictures[QUrl(name)] = QImage.fromData(found)
        return self._fitted(picture)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for name, picture in self._pictures.items():
            self.document().addResource(_PICTURE, name, self._fitted(picture))
        super().resizeEvent(event)

    def _fitted(self, picture: QImage) -> QImage:
        """Scale the picture to the page, and outline it: screenshots share the page's colour."""
        # Always leave room for the scroll bar. Otherwise it could appear, shrink the pictures, and
        # so disappear again.
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _MARGIN
        ratio = self.devicePixelRatio()
        width = int(max(1, min(picture.width(), room)) * ratio)
        fitted = picture.convertToFormat(QImage.Format.Format_RGB32).scaledToWidth(
            width, Qt.TransformationMode.SmoothTransformation
        )
        with QPainter(fitted) as painter:
            painter.setPen(theme.colour("line"))
            painter.drawRect(fitted.rect().adjusted(0, 0, -1, -1))
        fitted.setDevicePixelRatio(ratio)
        return fitted
