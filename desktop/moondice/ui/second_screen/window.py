"""The second window itself."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QScreen
from PySide6.QtWidgets import QStackedWidget, QWidget

from moondice.rules.views.table import PlayersView
from moondice.ui.parts import Parts
from moondice.ui.second_screen.awake import Wakefulness
from moondice.ui.second_screen.canvas import PlayersCanvas
from moondice.ui.widgets.layout import boxed, column


class ScreenWindow(QStackedWidget):
    """Shows either the players' canvas or the GM's screen, and never takes the keyboard."""

    closed = Signal()  # by the user

    def __init__(self, parts: Parts) -> None:
        super().__init__()
        self._parts, self._wakefulness = parts, Wakefulness()
        self._gm: QWidget | None = None
        self.canvas = PlayersCanvas()
        self.addWidget(self.canvas)
        self.setWindowTitle("Moondice: second screen")
        # Window managers give a full-screen window the keyboard, which must stay with the GM.
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(960, 540)

    def place(self, monitor: QScreen | None, *, with_pointer: bool) -> None:
        """Fill the monitor, or with none be an ordinary window."""
        if monitor is None:
            self.showNormal()
        elif not (self.isVisible() and self.isFullScreen() and self.screen() == monitor):
            self.hide()
            self.setWindowState(Qt.WindowState.WindowNoState)
            self.setScreen(monitor)
            self.setGeometry(monitor.geometry())
            self.setWindowState(Qt.WindowState.WindowFullScreen)
            self.show()
        shapes = Qt.CursorShape
        self.setCursor(shapes.ArrowCursor if with_pointer or not monitor else shapes.BlankCursor)
        self._wakefulness.set(monitor is not None)

    def put_away(self) -> None:
        self.hide()
        self.show_players(None)
        self._wakefulness.set(False)

    def show_players(self, view: PlayersView | None) -> None:
        self.setCurrentWidget(self.canvas)
        self.canvas.show_view(view)

    def show_gm(self) -> None:
        if self._gm is None:
            self._gm = boxed(column(*self._parts.widgets_for("gm screen")))
            self.addWidget(self._gm)
        self.canvas.show_view(None)
        self.setCurrentWidget(self._gm)

    def dispose(self) -> None:
        self._wakefulness.stop()
        self.close()
        self.deleteLater()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        if event.spontaneous():
            self.closed.emit()
