"""Settings: the second screen's guided set-up."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from moondice.ui.second_screen.preview import ScreenPreview
from moondice.ui.second_screen.second import IN_A_WINDOW, SecondScreen
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, Chips
from moondice.ui.widgets.layout import STRETCH, column, divider, row
from moondice.ui.widgets.setup_step import SetupStep
from moondice.ui.widgets.switch import SwitchRow
from moondice.ui.widgets.text import paragraph

_OFF = "\0off"
_ONE_MONITOR = "There is only one monitor. Plug in another, or a TV, and it will be listed here."
_MODES = {
    "players": "Hidden clocks, private rolls, secrets and your notes never reach it.",
    "gm": "It shows every clock and secret. Keep it out of the players’ sight. It goes back to "
    "the players’ view when it is hidden or moved, or a monitor comes or goes.",
}


class ScreenSettings(QWidget):
    """Three steps: choose a monitor, say who sees it, and check the picture."""

    def __init__(self, screen: SecondScreen) -> None:
        super().__init__()
        self._second = screen
        self.monitors = Chips(lambda name: screen.hide() if name == _OFF else screen.show_on(name))
        self.modes = Chips(self._pick_mode)
        self._where, self._whom = paragraph(), paragraph()
        self._seen = False
        self.confirm = Chip("It shows this", self._confirm, look="primary")
        self._verdict = paragraph(
            "It is ready. B blanks it, and F5 to F8 put up the sheets.", "success"
        )
        self.turn = Chip("Turn the picture", screen.turn_picture)
        self._turned = paragraph()
        check = (
            ScreenPreview(screen, 440),
            row(self.confirm, self.turn, STRETCH),
            self._turned,
            self._verdict,
        )
        self.placing = SetupStep(1, "Choose where it goes", self.monitors, self._where)
        self.facing = SetupStep(2, "Say who will see it", self.modes, self._whom)
        self.checking = SetupStep(3, "Check the picture", *check)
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
        options = {_OFF: "Off", **monitors, IN_A_WINDOW: "In a window"}
        self.monitors.set_options(options, second.prefs.monitor if second.prefs.shown else _OFF)
        self.modes.set_options({"players": "Players", "gm": "GM screen"}, second.content.mode)
        self.motion.set_state(second.prefs.motion)
        if second.unplugged:
            self._where.set_text("Its monitor is unplugged. The screen returns with it.", "warning")
        else:
            self._where.set_text("F2 shows or hides it." if monitors else _ONE_MONITOR, "quiet")
        self._whom.set_text(_MODES[second.content.mode])
        turn = second.prefs.turn
        self._turned.show_text(f"It is turned {turn}° clockwise." if turn else "")
        up = second.up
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
            self._second.content.set_mode("players")
        elif self._second.content.mode != "gm":
            self._second.content.offer_gm_screen()
