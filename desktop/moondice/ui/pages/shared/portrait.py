"""A character's or person's portrait, kept small and square inside the campaign file."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QRectF, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QImage,
    QImageReader,
    QPainter,
    QPainterPath,
)

from moondice.rules.core.character.creation import set_portrait
from moondice.rules.core.crew.npcs import set_npc_portrait
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import kind_of
from moondice.ui.desk import Desk
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Pressable, pop_menu
from moondice.ui.widgets.file_dialogs import ask_for_file
from moondice.ui.widgets.paint import CENTRE, paint_box, paint_text, smooth

_KEPT_SIDE = 512
_MOST_PIXELS, _MOST_BYTES = 120_000_000, 50_000_000


def read_portrait(path: Path) -> bytes:
    """The upper middle of a picture, where a face usually is, as a JPEG."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    if not size.isValid():
        raise RuleError(f"{path.name} is not a picture that can be read. Use a JPEG or a PNG.")
    if size.width() * size.height() > _MOST_PIXELS or path.stat().st_size > _MOST_BYTES:
        raise RuleError(f"{path.name} is past the limit of 120 megapixels or 50 MB.")
    if min(size.width(), size.height()) > _KEPT_SIDE:
        expanding = Qt.AspectRatioMode.KeepAspectRatioByExpanding
        reader.setScaledSize(size.scaled(_KEPT_SIDE, _KEPT_SIDE, expanding))
    image = reader.read()
    if image.isNull():
        raise RuleError(f"{path.name} is damaged, or too large to open.")
    side = min(image.width(), image.height())
    square = QImage(side, side, QImage.Format.Format_RGB32)
    square.fill(theme.colour("raised"))
    with smooth(square) as painter:
        painter.drawImage((side - image.width()) // 2, (side - image.height()) // 4, image)
    buffer = QBuffer()
    square.save(buffer, "JPEG", 88)  # type: ignore[call-overload]  # the stubs want bytes
    return bytes(buffer.data().data())


def paint_portrait(painter: QPainter, rect: QRect | QRectF, image: QImage) -> None:
    frame = QPainterPath()
    frame.addRoundedRect(QRectF(rect), theme.RADIUS, theme.RADIUS)
    painter.save()
    painter.setClipPath(frame)
    painter.drawImage(QRectF(rect), image)
    painter.restore()


class Portrait(Pressable):
    """A character's or person's picture. A click or a dropped file replaces it."""

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__(self._click)
        self._desk, self._who, self._key = desk, who, ""
        self._set = set_npc_portrait if kind_of(who) == "npc" else set_portrait
        self.image = QImage()
        self.setFixedSize(124, 124)
        self.setAcceptDrops(True)
        self.setAccessibleName("Portrait")

    def show_portrait(self, key: str) -> None:
        if key != self._key:
            self._key = key
            self.image = QImage.fromData(self._desk.campaign.picture(key) or b"")
            self.update()

    def use(self, path: Path) -> None:
        desk = self._desk
        desk.attempt(
            lambda: desk.do(self._set, self._who, desk.authority.put_picture(read_portrait(path)))
        )

    def paint(self, painter: QPainter) -> None:
        if self.image.isNull():
            paint_box(painter, self.rect(), "raised" if self.hovered else None, "line", dashed=True)
            words = "Click, or drop\na portrait here"
            paint_text(painter, self.rect(), words, theme.font("small"), "quiet", CENTRE, wrap=True)
        else:
            paint_portrait(painter, self.rect(), self.image)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.use(Path(event.mimeData().urls()[0].toLocalFile()))
        event.acceptProposedAction()

    def _click(self) -> None:
        if self._key:
            remove = partial(self._desk.do, self._set, self._who, "")
            pop_menu(self, [("Another picture…", self._browse), ("No portrait", remove)])
        else:
            self._browse()

    def _browse(self) -> None:
        kinds = "Pictures (*.jpg *.jpeg *.png *.webp *.bmp *.gif)"
        if path := ask_for_file("Choose a portrait", kinds):
            self.use(path)
