"""The window's size and place, kept from one launch to the next."""

from PySide6.QtCore import QMargins, QRect, QSize, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from moondice.host.prefs import Prefs
from moondice.rules.frozen import Frozen, Whole, clamp
from moondice.ui.widgets import theme

_SECTION = "window"
# Room for a title bar and borders, whose size Qt does not know until the window is shown.
_FRAME = QMargins(4, 40, 4, 4)


class Placement(Frozen, extra="ignore"):
    """Where the window was, measured from its monitor's corner. No width means never shown."""

    monitor: str = ""
    left: Whole = 0
    top: Whole = 0
    width: Whole = 0
    height: Whole = 0
    maximised: bool = False


def restore(window: QWidget, prefs: Prefs) -> None:
    """Put the window where it was, or as near as fits. Call this before showing it."""
    kept = prefs.get(_SECTION, Placement)
    same = [one for one in QGuiApplication.screens() if kept.monitor == _identity(one) != ""]
    screen = same[0] if len(same) == 1 else QGuiApplication.primaryScreen()
    room = screen.availableGeometry()
    window.setScreen(screen)
    window.setGeometry(fitted(kept, room))
    cramped = not kept.width and window.size() != QSize(*theme.USUAL_WINDOW)
    if kept.maximised or cramped:
        window.setWindowState(Qt.WindowState.WindowMaximized)


def remember(window: QWidget, prefs: Prefs) -> None:
    screen = window.screen()
    usual = window.normalGeometry() if window.normalGeometry().isValid() else window.geometry()
    corner = usual.topLeft() - screen.availableGeometry().topLeft()
    kept = Placement(
        monitor=_identity(screen),
        left=corner.x(),
        top=corner.y(),
        width=usual.width(),
        height=usual.height(),
        maximised=window.isMaximized(),
    )
    prefs.set(_SECTION, kept)


def fitted(kept: Placement, room: QRect) -> QRect:
    """The window's rectangle, fitted with its frame into `room`; centred at the first launch."""
    inside = room.marginsRemoved(_FRAME)
    width, height = (kept.width, kept.height) if kept.width else theme.USUAL_WINDOW
    width = max(theme.SMALLEST_WINDOW[0], min(width, inside.width()))
    height = max(theme.SMALLEST_WINDOW[1], min(height, inside.height()))
    across, down = max(0, inside.width() - width), max(0, inside.height() - height)
    left = clamp(kept.left - _FRAME.left(), 0, across) if kept.width else across // 2
    top = clamp(kept.top - _FRAME.top(), 0, down) if kept.width else down // 2
    return QRect(inside.left() + left, inside.top() + top, width, height)


def _identity(screen: QScreen) -> str:
    """The monitor's maker, model and serial number; empty if it reports none.

    `QScreen.name()` names only the socket, where the players' TV may be plugged in another day.
    """
    return " ".join(filter(None, (screen.manufacturer(), screen.model(), screen.serialNumber())))
