"""Puts the second screen's window on a monitor. The host decides what it shows."""

from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from moondice.rules.frozen import Frozen
from moondice.ui.desk import Desk
from moondice.ui.second_screen.turn import Turn

if TYPE_CHECKING:
    from moondice.ui.second_screen.window import ScreenWindow

IN_A_WINDOW = ""


class ScreenPrefs(Frozen, extra="ignore"):
    """The "second screen" section of the settings."""

    shown: bool = False
    monitor: str = IN_A_WINDOW  # or a monitor's name
    motion: bool = True
    turn: Turn = 0


class SecondScreen(QObject):
    """Keeps the second screen's window on the chosen monitor, showing the host's content."""

    changed = Signal()  # the screen's place, its mode, or whether it is blank
    redrawn = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self.content = desk, desk.screen
        self.prefs = desk.prefs.get("second screen", ScreenPrefs)
        self._window: ScreenWindow | None = None
        self.content.changed.listen(self._refresh)
        self.content.mode_changed.listen(self._place)
        self.content.blank_changed.listen(self.changed.emit)
        desk.closing.connect(self._close)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._monitors_changed)
        app.screenRemoved.connect(self._monitors_changed)
        if self.prefs.shown:
            QTimer.singleShot(0, self, self._place)

    @property
    def window(self) -> "ScreenWindow":
        """The second window, which is made on first use."""
        if self._window is None:
            from moondice.ui.second_screen.window import ScreenWindow

            self._window = ScreenWindow(self._desk.parts, cast(QWidget, self._desk.parent()))
            self._window.closed.connect(self.hide)
        return self._window

    @property
    def monitor(self) -> QScreen | None:
        if self.prefs.monitor == IN_A_WINDOW:
            return None
        screens = QGuiApplication.screens()
        return next((one for one in screens if one.name() == self.prefs.monitor), None)

    @property
    def unplugged(self) -> bool:
        """Whether its monitor has gone. A lone monitor is the GM's, whatever its name."""
        if not self.prefs.shown or self.prefs.monitor == IN_A_WINDOW:
            return False
        return self.monitor is None or len(QGuiApplication.screens()) < 2

    @property
    def up(self) -> bool:
        """Whether the second screen is switched on, and its monitor is not unplugged."""
        return self.content.up

    def toggle(self) -> None:
        """Hide the screen, or show it on a monitor that the GM is not using: its last, if free."""
        if self.prefs.shown:
            self.hide()
            return
        gm_window = QGuiApplication.focusWindow()
        taken = gm_window.screen() if gm_window else QGuiApplication.primaryScreen()
        spare = [one for one in QGuiApplication.screens() if one != taken]
        monitor = self.monitor if self.monitor in spare else next(iter(spare), None)
        self.show_on(monitor.name() if monitor else IN_A_WINDOW)

    def show_on(self, monitor: str) -> None:
        # Nothing meant for the old monitor may flash up on the new one.
        self.window.show_players(None)
        self._back_to_players()
        self._set(shown=True, monitor=monitor)

    def hide(self) -> None:
        self._back_to_players()
        self._set(shown=False)

    def _back_to_players(self) -> None:
        if self.content.mode == "gm":
            self.window.show_players(None)
        self.content.note_rearranged()

    def set_motion(self, motion: bool) -> None:
        self._set(motion=motion)

    def turn_picture(self) -> None:
        """A quarter turn clockwise, for a screen that lies flat on the table."""
        self._set(turn=(self.prefs.turn + 90) % 360)

    def _set(self, **changes: object) -> None:
        self.prefs = self.prefs.but(**changes)
        self._desk.prefs.set("second screen", self.prefs)
        self._place()

    def _place(self) -> None:
        """Put the window where the settings say, or hide it if it is off or unplugged."""
        self.content.up = self.prefs.shown and not self.unplugged
        if self.up:
            self.window.canvas.motion = self.prefs.motion
            self.window.canvas.set_turn(self.prefs.turn)
            self.window.place(self.monitor, with_pointer=self.content.mode == "gm")
        elif self._window:
            self._window.put_away()
        self._refresh()
        self.changed.emit()

    def _monitors_changed(self, screen: QScreen) -> None:
        self._back_to_players()
        self._place()

    def _refresh(self) -> None:
        if not self.up:
            return
        if self.content.shows_gm:
            self.window.show_gm()
        else:
            self.window.show_players(self.content.view())
        self.redrawn.emit()

    def _close(self) -> None:
        self.content.up = False
        if self._window:
            self._window.dispose()
