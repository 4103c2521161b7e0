"""The list of handouts. Only the pictures that are scrolled into view are read."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from PySide6.QtCore import (
    QBuffer,
    QByteArray,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    QStringListModel,
    Qt,
)
from PySide6.QtGui import QImage, QImageReader, QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from moondice.rules.frozen import Id
from moondice.rules.model.handout import Handout
from moondice.ui.widgets import paint, theme

_Index = QModelIndex | QPersistentModelIndex
_TILE, _THUMBNAIL = QSize(150, 122), QSize(130, 84)


class Gallery(QListView):
    """A column of tiles, newest first. `pictures` gives a picture's bytes by its key."""

    def __init__(
        self, pictures: Callable[[str], bytes | None], on_choose: Callable[[Id], object]
    ) -> None:
        super().__init__()
        self.handouts: Sequence[Handout] = ()
        self.thumbnail = lru_cache(maxsize=40)(lambda key: _thumbnail(pictures(key) or b""))
        self._on_choose, self._filling = on_choose, False
        self._names = QStringListModel(self)
        self.setModel(self._names)
        self.setItemDelegate(_Tile(self))
        self.setUniformItemSizes(True)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setFrameShape(self.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setFixedWidth(_TILE.width() + 14)
        self.setAccessibleName("Handouts")
        self.selectionModel().currentChanged.connect(self._moved)

    def show_handouts(self, handouts: Sequence[Handout], chosen: Id) -> None:
        self.handouts, self._filling = handouts, True
        if (names := [one.name for one in handouts]) != self._names.stringList():
            self._names.setStringList(names)
        for place, one in enumerate(handouts):
            if one.id == chosen:
                self.setCurrentIndex(self._names.index(place))
        self._filling = False
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Leave keys that type a character to the window, which uses them for commands and dice."""
        if event.text():
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _moved(self, index: QModelIndex) -> None:
        if index.isValid() and not self._filling:
            self._on_choose(self.handouts[index.row()].id)


class _Tile(QStyledItemDelegate):
    """Paints a handout small, above its name."""

    def __init__(self, gallery: Gallery) -> None:
        super().__init__(gallery)
        self._gallery = gallery

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return _TILE

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        gallery = self._gallery
        handout, chosen = gallery.handouts[index.row()], index == gallery.currentIndex()
        card = QRectF(gallery.visualRect(index)).adjusted(4, 3, -4, -3)
        face = QRectF(card.left() + 6, card.top() + 6, card.width() - 12, _THUMBNAIL.height())
        painter.save()
        painter.setRenderHints(
            painter.RenderHint.Antialiasing | painter.RenderHint.SmoothPixmapTransform
        )
        ring: theme.Tone = "warning" if gallery.hasFocus() else "text"
        paint.paint_box(painter, card, "raised" if chosen else "card", ring if chosen else None)
        if handout.picture:
            image = gallery.thumbnail(handout.picture)
            size = image.size().toSizeF().scaled(face.size(), Qt.AspectRatioMode.KeepAspectRatio)
            place = QRectF(face.topLeft(), size)
            place.moveCenter(face.center())
            painter.drawImage(place, image)
        else:
            _paint_small_letter(painter, face, handout.text)
        name = QRectF(face.left(), face.bottom(), face.width(), card.bottom() - face.bottom())
        paint.paint_text(painter, name, handout.name, theme.font("small"), align=paint.CENTRE)
        if handout.shown:
            mark = QRectF(face.left() + 3, face.top() + 3, 62, 19)
            paint.paint_box(painter, mark, "ember", radius=4)
            paint.paint_text(
                painter, mark, "On show", theme.font("strong", 13), "ground", paint.CENTRE
            )
        painter.restore()


def _paint_small_letter(painter: QPainter, face: QRectF, text: str) -> None:
    words = face.adjusted(6, 4, -6, -4)
    painter.save()
    with theme.painting_in(light=True):
        paint.paint_box(painter, face, "rail", radius=3)
        painter.setClipRect(words, Qt.ClipOperation.IntersectClip)
        font = theme.font("name", 11)
        paint.paint_text(painter, words, text[:200], font, align=paint.TOP_LEFT, wrap=True)
    painter.restore()


def _thumbnail(data: bytes) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    # Read at twice the size, to stay sharp on a high-DPI monitor.
    reader.setScaledSize(reader.size().scaled(_THUMBNAIL * 2, Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read()
