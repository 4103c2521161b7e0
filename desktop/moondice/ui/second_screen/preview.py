"""A preview of what the players see, for a GM who sits behind their monitor."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QPainter

from moondice.ui.second_screen.second import SecondScreen
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Action, Pressable
from moondice.ui.widgets.paint import CENTRE, paint_box, paint_text

if TYPE_CHECKING:
    from moondice.ui.second_screen.canvas import PlayersCanvas

_FRAME = 2


class ScreenPreview(Pressable):
    """A small copy of the second screen. It is hidden while that screen is off."""

    def __init__(self, screen: SecondScreen, width: int, on_click: Action | None = None) -> None:
        super().__init__(on_click)
        self._second = screen
        self._copy: PlayersCanvas | None = None
        self.setFixedSize(QSize(width, width * 9 // 16))
        self.setAccessibleName("Preview of the second screen")
        # Update after a delay, so that the preview never slows the painting of either window.
        self._later = QTimer(self, singleShot=True, interval=120)
        self._later.timeout.connect(self._catch_up)
        screen.redrawn.connect(self._later.start)
        screen.changed.connect(self._follow)
        if screen.up:
            self._later.start()
        else:
            self.hide()

    def paint(self, painter: QPainter) -> None:
        content = self._second.content
        words = "Blank" if content.blank else "GM screen" if content.mode == "gm" else ""
        paint_text(painter, self.rect(), words, theme.font("small"), "quiet", CENTRE)
        paint_box(painter, self.rect(), None, "rim" if self.hovered else "line", radius=3)

    def _follow(self) -> None:
        self.setVisible(self._second.up)
        self.update()

    def _catch_up(self) -> None:
        if not self._second.up:
            return
        window = self._second.window
        self._copy = self._copy or self._make_copy()
        room = self.size() - QSize(2 * _FRAME, 2 * _FRAME)
        place = QRect()
        place.setSize(window.canvas.upright_size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio))
        place.moveCenter(self.rect().center())
        self._copy.setGeometry(place)
        self._copy.show_view(window.canvas.view)
        self._copy.setVisible(window.canvas.view is not None)

    def _make_copy(self) -> "PlayersCanvas":
        from moondice.ui.second_screen.canvas import PlayersCanvas

        copy = PlayersCanvas()
        copy.motion = False
        copy.setParent(self)
        copy.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        return copy
