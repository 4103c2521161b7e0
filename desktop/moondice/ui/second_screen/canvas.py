"""The widget that shows the players' view."""

from itertools import zip_longest

from PySide6.QtCore import QEasingCurve, QMarginsF, QRect, QSize, QSizeF, Qt, QVariantAnimation
from PySide6.QtGui import QPaintEvent, QRegion, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from moondice.rules.views.table import PlayersView
from moondice.ui.second_screen.players import Patch, patches, scale_for
from moondice.ui.second_screen.turn import Turn
from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import smooth

_MOTION_MS, _MOMENT_MS = 260, 1400
_OVERHANG = QMarginsF(9, 9, 9, 9)  # how far letters and corners may stray from a patch


class PlayersCanvas(QWidget):
    """Paints a `PlayersView`. It is given nothing else, so it cannot show a secret."""

    def __init__(self) -> None:
        super().__init__()
        self.view: PlayersView | None = None
        self.motion = True
        self._turn: Turn = 0
        self._to_pixels = QTransform()
        self._patches: list[Patch] = []
        self._areas: list[QRect] = []  # one for each patch
        self._ground = QRegion()
        self._arrived = 1.0
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._animation.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._animation.valueChanged.connect(self._advance)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("The players’ screen")

    def show_view(self, view: PlayersView | None) -> None:
        """None is a blank screen."""
        if view == self.view:
            return
        self._come_to_rest()
        before, old, self.view = self.view, self._pictures(), view
        self._arrange(before)
        for was, now in zip_longest(old, self._pictures()):
            if was != now:
                for _, area in filter(None, (was, now)):
                    self.update(area)
        moving = any(patch.moves for patch in self._patches)
        if view and before and moving and self.motion and self.isVisible():
            self._arrived = 0.0
            self._animation.setDuration(_MOMENT_MS if view.moment else _MOTION_MS)
            self._animation.start()

    def set_turn(self, turn: Turn) -> None:
        if turn != self._turn:
            self._turn = turn
            self._arrange(self.view)
            self.update()

    def upright_size(self) -> QSize:
        """The picture's size, for someone to whom it is the right way up."""
        return self.size().transposed() if self._turn % 180 else self.size()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._come_to_rest()
        self._arrange(self.view)

    def paintEvent(self, event: QPaintEvent) -> None:
        region = event.region()
        with smooth(self) as painter:
            painter.setClipRegion(self._ground)
            painter.fillRect(event.rect(), theme.colour("ground"))
            painter.setClipping(False)
            painter.setTransform(self._to_pixels)
            for patch, area in zip(self._patches, self._areas, strict=True):
                if region.intersects(area):
                    patch.draw(painter, self._arrived if patch.moves else 1)

    def _arrange(self, before: PlayersView | None) -> None:
        scale = scale_for(self.size())
        room = QSizeF(self.upright_size()) / scale
        self._patches = patches(room, self.view, before) if self.view else []
        left = self.width() if self._turn in (90, 180) else 0
        top = self.height() if self._turn in (180, 270) else 0
        to_pixels = QTransform.fromTranslate(left, top).rotate(self._turn).scale(scale, scale)
        self._to_pixels = to_pixels
        self._areas = [
            to_pixels.mapRect(patch.rect + _OVERHANG).toAlignedRect() for patch in self._patches
        ]
        # Cards paint their own background, so leave them out: painting it twice is slow.
        self._ground = QRegion(self.rect())
        for card in (patch.rect for patch in self._patches if patch.is_card):
            self._ground -= QRegion(to_pixels.mapRect(card - _OVERHANG).toRect())

    def _pictures(self) -> list[tuple[object, QRect]]:
        """For each patch, a value that changes when it needs repainting, and its area."""
        placed = zip(self._patches, self._areas, strict=True)
        return [((patch.rect, patch.content), area) for patch, area in placed]

    def _come_to_rest(self) -> None:
        self._animation.stop()
        self._advance(1.0)

    def _advance(self, arrived: float) -> None:
        if arrived != self._arrived:
            self._arrived = arrived
            for patch, area in zip(self._patches, self._areas, strict=True):
                if patch.moves:
                    self.update(area)
