"""The second window itself."""

import sys
import warnings

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QScreen
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from moondice.rules.views.table import PlayersView
from moondice.ui.parts import Parts
from moondice.ui.second_screen.awake import Wakefulness
from moondice.ui.second_screen.canvas import PlayersCanvas
from moondice.ui.widgets.layout import boxed, column

_WINDOWED = 960, 540
# macOS gives a full-screen window a Space of its own, which stays black once the window is hidden.
FILLS_WITHOUT_A_FRAME = sys.platform == "darwin"


class ScreenWindow(QStackedWidget):
    """Shows either the players' canvas or the GM's screen, and never takes the keyboard."""

    closed = Signal()  # only when the user closes the window

    def __init__(self, parts: Parts, gm_window: QWidget) -> None:
        super().__init__()
        self._gm_window = gm_window
        self._parts, self._wakefulness = parts, Wakefulness()
        self._gm: QWidget | None = None
        self.canvas = PlayersCanvas()
        self.addWidget(self.canvas)
        self.setWindowTitle("Moondice: second screen")
        # Window managers give a full-screen window the keyboard, which must stay with the GM.
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(*_WINDOWED)

    def place(self, monitor: QScreen | None, *, with_pointer: bool) -> None:
        """Fill `monitor`, or show as an ordinary window if it is None."""
        if FILLS_WITHOUT_A_FRAME:
            self._place_without_a_frame(monitor)
        elif monitor is None:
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

    def changeEvent(self, event: QEvent) -> None:
        """Wayland has no way for a window to refuse the keyboard, so hand it back."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            QTimer.singleShot(0, self, self._hand_back)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Forward keys to the GM's window: a compositor may send them here whichever is active."""
        target = self._gm_window.focusWidget() or self._gm_window
        QApplication.sendEvent(target, event)

    def focusNextPrevChild(self, next: bool) -> bool:
        return False  # so that Tab is passed on too

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        if event.spontaneous():
            self.closed.emit()

    def _hand_back(self) -> None:
        self._gm_window.activateWindow()
        # activateWindow is only a request. The deprecated setActiveWindow is the only way to make
        # Qt send keys to the GM's shortcuts and fields.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            QApplication.setActiveWindow(self._gm_window)

    def _place_without_a_frame(self, monitor: QScreen | None) -> None:
        frameless = Qt.WindowType.FramelessWindowHint
        if (frameless in self.windowFlags()) != (monitor is not None):
            self.setWindowFlag(frameless, monitor is not None)
            self.resize(*_WINDOWED)
            self.move(self._gm_window.pos())
        if monitor:
            self.setScreen(monitor)
            # The menu bar and the Dock would lie over anything larger.
            self.setGeometry(monitor.availableGeometry())
        self.show()
