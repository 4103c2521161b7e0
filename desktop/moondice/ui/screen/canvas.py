"""The widget that shows the players' view."""

from PySide6.QtCore import QEasingCurve, QRect, QSizeF, Qt, QVariantAnimation
from PySide6.QtGui import QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from moondice.rules.players import PlayersView
from moondice.ui import theme
from moondice.ui.screen.players import Patch, patches, scale_for
from moondice.ui.widgets.paint import smooth

_MOTION_MS, _MOMENT_MS = 260, 1400


class PlayersCanvas(QWidget):
    """It is handed a view and nothing else, so it has no secret to give away."""

    def __init__(self) -> None:
        super().__init__()
        self.view: PlayersView | None = None
        self.motion = True
        self._patches: list[Patch] = []
        self._moving: list[Patch] = []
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
        before, old, self.view = self.view, self._patches, view
        self._animation.stop()
        self._advance(1.0)
        self._arrange(before)
        new = [patch for patch in self._patches if patch not in old]
        self._moving = [patch for patch in new if patch.moves]
        for patch in [*new, *(patch for patch in old if patch not in self._patches)]:
            self.update(self._area(patch))
        if view and before and self._moving and self.motion and self.isVisible():
            self._arrived = 0.0
            self._animation.setDuration(_MOMENT_MS if view.moment else _MOTION_MS)
            self._animation.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._moving = []
        self._arrange(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth(self) as painter:
            painter.fillRect(event.rect(), theme.colour("ground"))
            painter.scale(scale_for(self.size()), scale_for(self.size()))
            for patch in self._patches:
                if event.region().intersects(self._area(patch)):
                    patch.draw(painter, self._arrived if patch in self._moving else 1)

    def _arrange(self, before: PlayersView | None) -> None:
        size = QSizeF(self.size()) / scale_for(self.size())
        self._patches = patches(size, self.view, before) if self.view else []

    def _area(self, patch: Patch) -> QRect:
        scale = scale_for(self.size())
        # Letters and rounded corners may lean a little out of their place.
        reach = patch.rect.adjusted(-9, -9, 9, 9)
        return QTransform.fromScale(scale, scale).mapRect(reach).toAlignedRect()

    def _advance(self, arrived: float) -> None:
        if arrived != self._arrived:
            self._arrived = arrived
            for patch in self._moving:
                self.update(self._area(patch))
