"""The GM's wishes for the second screen: which monitor, what it shows, and whether it is blank."""

from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen

from moondice.rules.dice import Die
from moondice.rules.frozen import Frozen, Id
from moondice.rules.model.pending import LAST_ROLL, Roll
from moondice.rules.views.audience import Viewer
from moondice.rules.views.table import PlayersView, players_view, result_on_show
from moondice.ui.desk import Desk

if TYPE_CHECKING:
    from moondice.ui.second_screen.window import ScreenWindow

Mode = Literal["players", "gm"]

IN_A_WINDOW = ""
_NOT_SHOWING = "The second screen is not showing. Press F2 first."


class ScreenPrefs(Frozen, extra="ignore"):
    shown: bool = False
    monitor: str = IN_A_WINDOW  # or its name
    motion: bool = True


class SecondScreen(QObject):
    """Where the second screen is, and what it shows."""

    changed = Signal()  # where it is, its mode, or whether it is blank
    redrawn = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.prefs = desk.prefs.get("second screen", ScreenPrefs)
        # Never remembered: a monitor's name is its socket's, which may have the TV in it next time.
        self.mode: Mode = "players"
        self._arrangement = 0  # counts each move of the screen, and each monitor that comes or goes
        self.blank = False
        self.up = False  # wanted, and with somewhere to be
        self.poster = ""  # as `make_poster` names them
        self._lying: tuple[Die, ...] = ()
        self._shown: Roll | None = None  # the last result that players may see
        self._window: ScreenWindow | None = None
        desk.changed.connect(self._follow)
        desk.opened.connect(self._start_afresh)
        desk.dice.changed.connect(self._follow_tray)
        desk.closing.connect(self._close)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._monitors_changed)
        app.screenRemoved.connect(self._monitors_changed)
        if self.prefs.shown:
            QTimer.singleShot(0, self, self._place)

    @property
    def window(self) -> "ScreenWindow":
        """Made when it is first wanted, so that launching without it waits for none of it."""
        if self._window is None:
            from moondice.ui.second_screen.window import ScreenWindow

            self._window = ScreenWindow(self._desk.parts)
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
        """The only monitor left is the GM's, whatever its name."""
        if not self.prefs.shown or self.prefs.monitor == IN_A_WINDOW:
            return False
        return self.monitor is None or len(QGuiApplication.screens()) < 2

    def view(self) -> PlayersView | None:
        """None is a blank screen."""
        if self.blank or self._desk.file is None:
            return None
        return players_view(self._desk.game, self._lying, poster=self.poster, shown=self._shown)

    def put_up(self, poster: str) -> None:
        """Asking for the one that is up takes it down."""
        if not self.up:
            self._desk.tell(_NOT_SHOWING)
            return
        self.poster = "" if poster == self.poster else poster
        self._refresh()

    def put_up_next_character(self) -> None:
        round_the_table = ["", *(one.id for one in self._desk.game.at_table), ""]
        place = round_the_table.index(self.poster) if self.poster in round_the_table else 0
        self.put_up(round_the_table[place + 1])

    def toggle(self) -> None:
        """Hide it, or show it on a monitor that the GM is not using: the last one, if it can."""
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

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self._place()

    def offer_gm_screen(self) -> None:
        """Ask first. The answer holds only while the screen and the monitors stay as they are."""
        self._desk.tell(
            "The GM screen shows every secret. Can the players see that monitor?",
            actions=[("They cannot: switch", partial(self._switch_to_gm, self._arrangement))],
        )

    def _switch_to_gm(self, arrangement: int) -> None:
        if not self.up:
            self._desk.tell(_NOT_SHOWING)
        elif arrangement == self._arrangement:
            self.set_mode("gm")
        else:
            self.offer_gm_screen()

    def _back_to_players(self) -> None:
        self._arrangement += 1
        if self.mode == "gm":
            self.mode = "players"
            self.window.show_players(None)

    def set_motion(self, motion: bool) -> None:
        self._set(motion=motion)

    def toggle_blank(self) -> None:
        self.blank = not self.blank
        self._refresh()
        self.changed.emit()

    def _set(self, **changes: object) -> None:
        self.prefs = self.prefs.but(**changes)
        self._desk.prefs.set("second screen", self.prefs)
        self._place()

    def _place(self) -> None:
        """Put the window where the settings say, or out of the way if that monitor has gone."""
        self.up = self.prefs.shown and not self.unplugged
        if self.up:
            self.window.canvas.motion = self.prefs.motion
            self.window.place(self.monitor, with_pointer=self.mode == "gm")
        elif self._window:
            self._window.put_away()
        self._refresh()
        self.changed.emit()

    def _monitors_changed(self, screen: QScreen) -> None:
        self._back_to_players()
        self._place()

    def _follow(self, ids: frozenset[Id]) -> None:
        # A poster would cover the result. Keep it up during a private roll: taking it down would
        # show that one is being made.
        if self.poster and LAST_ROLL in ids and players_view(self._desk.game).roll:
            self.poster = ""
        self._shown = result_on_show(Viewer(self._desk.game), self._shown)
        self._refresh()

    def _start_afresh(self) -> None:
        self.poster, self._shown = "", None

    def _follow_tray(self) -> None:
        if self._short_throw() != self._lying:
            self._refresh()

    def _short_throw(self) -> tuple[Die, ...]:
        tray = self._desk.dice.tray
        return tray.dice if tray.awaited else ()

    def _refresh(self) -> None:
        self._lying = self._short_throw()
        if not self.up:
            return
        if self.mode == "gm" and not self.blank and self._desk.file:
            self.window.show_gm()
        else:
            self.window.show_players(self.view())
        self.redrawn.emit()

    def _close(self) -> None:
        self.up = False
        if self._window:
            self._window.dispose()
