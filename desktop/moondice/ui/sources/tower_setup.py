"""The Tower section of Settings: choose a port, and make a test throw."""

from collections.abc import Callable

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from moondice.devices.tower.baud import BAUDS
from moondice.devices.tower.meanings import Thrown, Trigger, write_faces
from moondice.devices.tower.ports import DEMO, Port, find_again
from moondice.devices.tower.teaching import Suggestion
from moondice.ui.desk import Desk
from moondice.ui.sources.guide import DiceStrip, captioned
from moondice.ui.sources.lamps import DROP_DEMO
from moondice.ui.sources.monitor import TowerMonitor
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, Chips
from moondice.ui.widgets.layout import STRETCH, Keyed, boxed, column, row
from moondice.ui.widgets.setup_step import SetupStep
from moondice.ui.widgets.text import Field, Label, heading, paragraph

_PATTERN_HELP = (
    "Filled in when you confirm a throw. To write your own, copy a line and put {die}, {moon} or "
    "{dice} where its dice stand. {any} skips a part, and {trigger} means that dice went through."
)


class SuggestionRow(QWidget):
    """A line that the tower sent, the dice that it may mean, and a button to confirm them."""

    def __init__(self, confirm: Callable[[Thrown], object]) -> None:
        super().__init__()
        self._throw: Thrown | None = None
        self.dice, self.line = DiceStrip(), Label("", tone="quiet")
        self.keep = Chip("", lambda: self._throw and confirm(self._throw))
        layout = row(self.keep, self.dice, gap=10)
        layout.addWidget(self.line, 1)
        self.setLayout(layout)

    def show_suggestion(self, suggestion: Suggestion) -> None:
        self._throw = suggestion.throw
        self.keep.set_text(f"I threw {write_faces(suggestion.throw.dice, ', ')}")
        self.dice.show_dice(suggestion.throw.dice)
        self.line.set_text(f"from “{suggestion.line}”")


class TowerSection(QWidget):
    """Two steps: choose the port, then make a test throw and say which line it was."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        sensors = desk.sensors
        self._sensors, self._tower = sensors, sensors.tower
        tower = self._tower
        self.ports = Chips(lambda device: tower.choose(self._offered().get(device)))
        self.state = paragraph()
        self.bauds = Chips(lambda baud: tower.set_baud(int(baud) if baud else None))
        self._baud_row = captioned(heading("Baud"), self.bauds)
        self.choosing = SetupStep(
            1, "Plug the tower in, and choose it", self.ports, self.state, self._baud_row
        )

        self.verdict, self.dice, self.monitor = paragraph(), DiceStrip(), TowerMonitor(tower)
        self.suggestions: Keyed[str, SuggestionRow] = Keyed(
            column(gap=4), lambda _: SuggestionRow(sensors.confirm_tower_throw)
        )
        self.forget = Chip("Forget it", lambda: tower.set_pattern(""), look="plain")
        self.drop = Chip("Drop demo dice", sensors.drop_demo_dice, look="primary", key=DROP_DEMO)
        self._set_up_camera = Chip("Set up the camera", sensors.show_camera_set_up)
        self.pattern = Field("Such as: face={die}")
        self.pattern.setAccessibleName("Your tower's own form of line")
        self.pattern.textEdited.connect(tower.set_pattern)
        self.pattern_note = Label("", "small", wrap=True)
        pattern = boxed(column(row(self.pattern, self.forget), self.pattern_note, gap=4))
        self._pattern_row = captioned(heading("Pattern"), pattern)
        buttons = row(self.drop, self._set_up_camera, STRETCH)
        test = (
            self.verdict,
            self.dice,
            self.suggestions.layout,
            buttons,
            self.monitor,
            self._pattern_row,
        )
        self.testing = SetupStep(2, "Make a test throw", *test)
        self.setLayout(column(self.choosing, self.testing, gap=theme.PAD))
        for signal in (desk.tower_changed, desk.tower_heard, desk.camera_changed):
            signal.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._tower.ports.start()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._tower.ports.stop()
        self._sensors.drop_test_throw()

    def _offered(self) -> dict[str, Port]:
        """The ports to list, by key. The chosen port stays listed while it is unplugged."""
        ports = self._tower.ports.devices or ()
        offered = {port.device: port for port in ports}
        chosen = self._tower.setup.port
        if chosen and chosen != DEMO and find_again(chosen, ports) not in offered:
            offered["missing"] = chosen
        return {**offered, DEMO.device: DEMO}

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        tower, offered = self._tower, self._offered()
        port, state = tower.setup.port, tower.state
        found = find_again(port, tower.ports.devices or ()) if port else ""
        names = {key: _named(one) for key, one in offered.items()}
        chosen = "missing" if "missing" in offered else found
        self.ports.set_options({"": "No tower", **names}, chosen)
        if port is None:
            self.state.set_text("No hardware? The demo tower shows how it works.", "quiet")
        else:
            message = state.message if state else f"Opening {port.name}."
            self.state.set_text(message, "warning" if state and not tower.is_well else "quiet")
        rates = {str(baud): str(baud) for baud in sorted(BAUDS)}
        self.bauds.set_options({"": "Find it", **rates}, str(tower.setup.baud or ""))
        self._baud_row.setVisible(port is not None and not tower.is_demo)
        self.choosing.show_progress(True, tower.is_well)
        self._refresh_test()

    def _refresh_test(self) -> None:
        tower = self._tower
        event = tower.last_event if tower.is_well else None
        blind = isinstance(event, Trigger) and not self._sensors.camera.is_well
        suggestions = {one.pattern: one for one in tower.suggestions() if tower.is_well}
        for pattern, line in self.suggestions.show(suggestions).items():
            line.show_suggestion(suggestions[pattern])
            line.show()
        if blind:
            self.verdict.set_text(
                "The beam works. It needs the camera to read the dice.", "warning"
            )
        elif event:
            self.verdict.set_text("It works. Every throw now lands in the open roll.", "success")
        elif suggestions:
            request = "Say what you threw. From then on, only lines of that form will count."
            self.verdict.set_text(request, "text")
        else:
            self.verdict.set_text("Drop a few dice through it.", "quiet")
        self.dice.show_dice(event.dice if isinstance(event, Thrown) else ())
        self.drop.setVisible(tower.is_demo)
        self._set_up_camera.setVisible(blind)
        self.monitor.refresh()
        self._pattern_row.setVisible(not tower.is_demo)
        if self.pattern.text() != tower.setup.pattern:
            self.pattern.setText(tower.setup.pattern)
        self.forget.setVisible(bool(tower.setup.pattern))
        fault = tower.pattern_fault
        self.pattern_note.set_text(fault or _PATTERN_HELP, "warning" if fault else "quiet")
        self.testing.show_progress(tower.setup.port is not None, bool(event) and not blind)


def _named(port: Port) -> str:
    # Add the port's own name, to tell apart devices whose descriptions are alike or vague.
    plain = port == DEMO or not port.description or port.device in port.description
    return port.name if plain else f"{port.description} ({port.device.rpartition('/')[2]})"
