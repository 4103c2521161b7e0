"""The widget that shows the players' view."""

from itertools import zip_longest

from PySide6.QtCore import QEasingCurve, QMarginsF, QRect, QSizeF, Qt, QVariantAnimation
from PySide6.QtGui import QPaintEvent, QRegion, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from moondice.rules.views.table import PlayersView
from moondice.ui.second_screen.players import Patch, patches, scale_for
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._come_to_rest()
        self._arrange(self.view)

    def paintEvent(self, event: QPaintEvent) -> None:
        region, scale = event.region(), scale_for(self.size())
        with smooth(self) as painter:
            painter.setClipRegion(self._ground)
            painter.fillRect(event.rect(), theme.colour("ground"))
            painter.setClipping(False)
            painter.scale(scale, scale)
            for patch, area in zip(self._patches, self._areas, strict=True):
                if region.intersects(area):
                    patch.draw(painter, self._arrived if patch.moves else 1)

    def _arrange(self, before: PlayersView | None) -> None:
        scale = scale_for(self.size())
        self._patches = patches(QSizeF(self.size()) / scale, self.view, before) if self.view else []
        to_pixels = QTransform.fromScale(scale, scale)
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
