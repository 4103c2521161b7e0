"""The GM's side of the second screen: its status, preview, settings and keys."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, QTimer
from PySide6.QtGui import QGuiApplication, QPainter
from PySide6.QtWidgets import QWidget

from moondice.ui import theme
from moondice.ui.desk import Desk
from moondice.ui.parts import Command, Found
from moondice.ui.screen.awake import Wakefulness
from moondice.ui.screen.players import paint_players
from moondice.ui.screen.second import SecondScreen
from moondice.ui.widgets.buttons import Action, Chip, Chips, Pressable
from moondice.ui.widgets.lamp import Lamp
from moondice.ui.widgets.layout import STRETCH, column, divider, row
from moondice.ui.widgets.paint import CENTRE, paint_box, paint_text
from moondice.ui.widgets.step import Step
from moondice.ui.widgets.switch import SwitchRow
from moondice.ui.widgets.text import paragraph

_OFF, _WINDOW = "\0off", ""
_ONE_MONITOR = "There is only one monitor. Plug in another, or a TV, and it will be listed here."
_MODES = {
    "players": "Hidden clocks, private rolls, secrets and your notes never reach it.",
    "gm": "It shows every clock and secret. Keep it out of the players’ sight.",
}


def install(desk: Desk) -> None:
    screen = SecondScreen(desk)
    settings = partial(desk.show_page, "Settings", "Second screen")
    desk.parts.fill("status", lambda: ScreenStatus(screen, settings))
    desk.parts.fill("rail", lambda: Preview(screen, theme.RAIL_WIDTH - 12, settings))
    desk.parts.settings["Second screen"] = lambda: ScreenSettings(desk, screen)
    command = partial(Command, menu="Screen")
    desk.parts.commands += [
        command("Show or hide the second screen", partial(_toggle, screen), keys="F2"),
        command("Blank the second screen", screen.toggle_blank, keys="B"),
        command("Put up the next character’s sheet", screen.put_up_next_character, keys="F5"),
        command("Put up the crew’s sheet", partial(screen.put_up, "crew"), keys="F6"),
        command("Put up the claims map", partial(screen.put_up, "claims"), keys="F7"),
        command("Put up the checklist", partial(screen.put_up, "checklist"), keys="F8"),
        command("Set up the second screen", settings),
    ]
    desk.parts.finders.append(
        lambda: (
            Found(f"Put up {one.name}’s sheet", "second screen", partial(screen.put_up, one.id))
            for one in desk.game.at_table
        )
    )
    Wakefulness(desk, screen)
    QTimer.singleShot(0, screen, screen.place)


def _toggle(screen: SecondScreen) -> None:
    if screen.prefs.shown:
        screen.hide()
        return
    gm_window = QGuiApplication.focusWindow()
    taken = gm_window.screen() if gm_window else QGuiApplication.primaryScreen()
    spare = [one for one in QGuiApplication.screens() if one != taken]
    monitor = screen.monitor if screen.monitor in spare else next(iter(spare), None)
    screen.show_on(monitor.name() if monitor else _WINDOW)


class Preview(Pressable):
    """What the players see, for a GM who faces the monitor's back."""

    def __init__(self, screen: SecondScreen, width: int, on_click: Action | None = None) -> None:
        super().__init__(on_click)
        self._second = screen
        self.setFixedSize(QSize(width, width * 9 // 16))
        self.setAccessibleName("Preview of the second screen")
        # A moment late, so that it never holds up the screens that matter.
        self._later = QTimer(self, singleShot=True, interval=120)
        self._later.timeout.connect(self.update)
        screen.changed.connect(self._later.start)

    def paint(self, painter: QPainter) -> None:
        second, view = self._second, self._second.view()
        if view and second.mode == "players":
            shape = second.window.size().toSizeF()
            shape *= min(self.width() / shape.width(), self.height() / shape.height())
            rect = QRectF(0, 0, shape.width(), shape.height())
            rect.moveCenter(QRectF(self.rect()).center())
            paint_players(painter, rect, view)
        else:
            words = "GM screen" if view else "Blank"
            paint_text(painter, self.rect(), words, theme.font("small"), "quiet", CENTRE)
        paint_box(painter, self.rect(), None, "rim" if self.hovered else "line", radius=3)


class ScreenStatus(QWidget):
    def __init__(self, screen: SecondScreen, open_settings: Action) -> None:
        super().__init__()
        self._second = screen
        self.lamp = Lamp(open_settings)
        self.blank = Chip("", screen.toggle_blank, look="plain", role="small", key="B")
        self.setLayout(row(self.lamp, self.blank, gap=2))
        screen.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        second = self._second
        name = "GM screen" if second.mode == "gm" else "Players’ screen"
        if second.unplugged:
            self.lamp.set_state(f"{name} unplugged", "trouble")
        elif not second.prefs.shown:
            self.lamp.set_state(f"{name} off", "off")
        else:
            self.lamp.set_state(
                f"{name} blank" if second.blank else name, "waiting" if second.blank else "on"
            )
        self.blank.set_text("Show it" if second.blank else "Blank it")


class ScreenSettings(QWidget):
    def __init__(self, desk: Desk, screen: SecondScreen) -> None:
        super().__init__()
        self._desk, self._second = desk, screen
        self.monitors = Chips(lambda name: screen.hide() if name == _OFF else screen.show_on(name))
        self.modes = Chips(self._pick_mode)
        self._where, self._whom = paragraph(), paragraph()
        self._seen = False
        self.confirm = Chip("It shows this", self._confirm, look="primary")
        self._verdict = paragraph(
            "It is ready. B blanks it, and F5 to F8 put up the sheets.", "success"
        )
        check = Preview(screen, 440), row(self.confirm, STRETCH), self._verdict
        self.placing = Step(1, "Choose where it goes", self.monitors, self._where)
        self.facing = Step(2, "Say who will see it", self.modes, self._whom)
        self.checking = Step(3, "Check the picture", *check)
        self.motion = SwitchRow(
            "Motion",
            "Dice land, wedges fill and the moon rises. Play never waits for it.",
            lambda: screen.set_motion(not screen.prefs.motion),
        )
        steps = self.placing, self.facing, self.checking
        self.setLayout(column(*steps, divider(), self.motion, gap=theme.PAD))
        screen.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        second, screens = self._second, QGuiApplication.screens()
        monitors = {
            one.name(): f"{one.model() or one.name()}, {one.size().width()}×{one.size().height()}"
            for one in screens
            if len(screens) > 1
        }
        options = {_OFF: "Off", **monitors, _WINDOW: "In a window"}
        self.monitors.set_options(options, second.prefs.monitor if second.prefs.shown else _OFF)
        self.modes.set_options({"players": "Players", "gm": "GM screen"}, second.mode)
        self.motion.set_state(second.prefs.motion)
        if second.unplugged:
            self._where.set_text("Its monitor is unplugged. The screen returns with it.", "warning")
        else:
            self._where.set_text("F2 shows or hides it." if monitors else _ONE_MONITOR, "quiet")
        self._whom.set_text(_MODES[second.mode])
        up = second.prefs.shown and not second.unplugged
        self._seen = self._seen and up
        self.confirm.setVisible(not self._seen)
        self._verdict.setVisible(self._seen)
        self.placing.show_progress(True, up)
        self.facing.show_progress(up, up)
        self.checking.show_progress(up, self._seen)

    def _confirm(self) -> None:
        self._seen = True
        self._refresh()

    def _pick_mode(self, mode: str) -> None:
        if mode == "players":
            self._second.set_mode("players")
        elif self._second.mode != "gm":
            self._desk.tell(
                "The GM screen shows every secret. Can the players see that monitor?",
                actions=[("They cannot: switch", partial(self._second.set_mode, "gm"))],
            )
