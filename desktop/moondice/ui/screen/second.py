"""The second window: which monitor it is on, what it shows, and whether it is blank."""

from dataclasses import replace
from typing import Literal

from pydantic import BaseModel
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QScreen
from PySide6.QtWidgets import QStackedWidget, QWidget

from moondice.rules import posters
from moondice.rules.frozen import Id
from moondice.rules.players import PlayersView, players_view, throw_call
from moondice.rules.sheets.pending import LAST_ROLL
from moondice.ui.desk import Desk
from moondice.ui.screen.canvas import PlayersCanvas
from moondice.ui.widgets.layout import boxed, column

Mode = Literal["players", "gm"]

_POSTERS = {
    "crew": posters.crew_poster,
    "claims": posters.claims_poster,
    "checklist": posters.checklist_poster,
}


class ScreenPrefs(BaseModel):
    shown: bool = False
    monitor: str = ""  # its name; empty for an ordinary window
    modes: dict[str, Mode] = {}  # by monitor, so that a projector never inherits the GM's secrets
    motion: bool = True


class _Window(QStackedWidget):
    closed = Signal()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        if event.spontaneous():
            self.closed.emit()


class SecondScreen(QObject):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.prefs = desk.prefs.get("second screen", ScreenPrefs)
        self.blank = False
        self.poster = ""  # a character's id, or a key of _POSTERS
        self._awaited = ""
        self.canvas = PlayersCanvas()
        self._gm: QWidget | None = None
        self.window = _Window()
        self.window.addWidget(self.canvas)
        self.window.setWindowTitle("Moondice: second screen")
        # The keys must stay with the GM, and window managers hand them to a full screen.
        self.window.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.window.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.window.resize(960, 540)
        self.window.closed.connect(self.hide)
        desk.changed.connect(self._follow)
        desk.dice.changed.connect(self._follow_tray)
        desk.closing.connect(self._close)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._monitors_changed)
        app.screenRemoved.connect(self._monitors_changed)

    @property
    def mode(self) -> Mode:
        return self.prefs.modes.get(self.prefs.monitor, "players")

    @property
    def monitor(self) -> QScreen | None:
        screens = QGuiApplication.screens()
        return next((one for one in screens if one.name() == self.prefs.monitor != ""), None)

    @property
    def unplugged(self) -> bool:
        """The only monitor left is the GM's, whatever its name."""
        gone = self.monitor is None or len(QGuiApplication.screens()) < 2
        return self.prefs.shown and bool(self.prefs.monitor) and gone

    def view(self) -> PlayersView | None:
        if self.blank or self._desk.file is None:
            return None
        game = self._desk.game
        view = players_view(game)
        asked = game.campaign.roll
        # The tray knows the whole pool, so it may speak only where the players were told all of it.
        if self._awaited and asked and view.roll and view.roll.to_throw == throw_call(game, asked):
            view = replace(view, roll=replace(view.roll, to_throw=self._awaited))
        # A roll or a moment comes before any poster.
        if view.moment or (view.roll and asked and not asked.is_secret):
            return view
        if self.poster in game.campaign.characters:
            return replace(view, poster=posters.character_poster(game, self.poster))
        return (
            replace(view, poster=_POSTERS[self.poster](game)) if self.poster in _POSTERS else view
        )

    def put_up(self, poster: str) -> None:
        """Asking for the one that is up takes it down."""
        self.poster = "" if poster == self.poster else poster
        self._refresh()

    def put_up_next_character(self) -> None:
        round_the_table = ["", *(one.id for one in self._desk.game.at_table), ""]
        place = round_the_table.index(self.poster) if self.poster in round_the_table else 0
        self.put_up(round_the_table[place + 1])

    def show_on(self, monitor: str) -> None:
        self._set(shown=True, monitor=monitor)

    def hide(self) -> None:
        self._set(shown=False)

    def set_mode(self, mode: Mode) -> None:
        self._set(modes={**self.prefs.modes, self.prefs.monitor: mode})

    def set_motion(self, motion: bool) -> None:
        self._set(motion=motion)

    def toggle_blank(self) -> None:
        self.blank = not self.blank
        self._refresh()

    def place(self) -> None:
        """Put the window where the settings say, or out of the way if that monitor has gone."""
        monitor, window = self.monitor, self.window
        if not self.prefs.shown or self.unplugged:
            window.hide()
        elif monitor is None:
            window.showNormal()
        elif not (window.isVisible() and window.isFullScreen() and window.screen() == monitor):
            window.hide()
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.setScreen(monitor)
            window.setGeometry(monitor.geometry())
            window.setWindowState(Qt.WindowState.WindowFullScreen)
            window.show()
        window.setCursor(
            Qt.CursorShape.BlankCursor
            if monitor and self.mode == "players"
            else Qt.CursorShape.ArrowCursor
        )
        self._refresh()

    def _set(self, **changes: object) -> None:
        self.prefs = self.prefs.model_copy(update=changes)
        self._desk.prefs.set("second screen", self.prefs)
        if "monitor" in changes:
            # Nothing meant for the old monitor may flash up on the new one.
            self.window.setCurrentWidget(self.canvas)
        self.place()

    def _monitors_changed(self, screen: QScreen) -> None:
        self.place()

    def _follow(self, ids: frozenset[Id]) -> None:
        if LAST_ROLL in ids:
            self.poster = ""  # or it would cover the result
        self._refresh()

    def _follow_tray(self) -> None:
        if (awaited := self._desk.dice.tray.awaited) != self._awaited:
            self._awaited = awaited
            self._refresh()

    def _refresh(self) -> None:
        for_gm = self.mode == "gm" and not self.blank and self._desk.file is not None
        if for_gm and self._gm is None:
            self._gm = boxed(column(*self._desk.parts.widgets_for("gm screen")))
            self.window.addWidget(self._gm)
        self.window.setCurrentWidget(self._gm if for_gm and self._gm else self.canvas)
        self.canvas.motion = self.prefs.motion
        self.canvas.show_view(self.view() if self.window.isVisible() else None)
        self.changed.emit()

    def _close(self) -> None:
        self.window.close()
        self.window.deleteLater()
