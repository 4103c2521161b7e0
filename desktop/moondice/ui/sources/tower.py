"""The chosen tower: its link, its latest lines, and what is remembered of it."""

import time
from collections import deque
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from moondice.devices.setups import TowerSetup
from moondice.devices.tower import ports
from moondice.devices.tower.inbox import HOLD, Inbox
from moondice.devices.tower.link import LinkState, TowerLink
from moondice.devices.tower.meanings import Heard, Rejected, Thrown, Trigger
from moondice.devices.tower.pattern import LinePattern
from moondice.rules.errors import RuleError
from moondice.ui.desk import Desk
from moondice.ui.sources.threads import Lister, Runner

MONITOR_LINES = 7
# In a flood, the tower's thread rests this long a line, to leave the interpreter to the window.
_REST_PER_LINE = 60e-6


class TowerSource(QObject):
    changed = Signal()
    heard = Signal()
    thrown = Signal(object)  # a Reading
    triggered = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.setup = desk.prefs.get("tower", TowerSetup)
        self.state: LinkState | None = None
        self.lines: deque[Heard] = deque(maxlen=MONITOR_LINES)
        self.last_event: Thrown | Trigger | None = None
        self.pattern: LinePattern | None = None
        self.pattern_fault = ""
        self.ports = Lister(desk, lambda: ports.list_ports())
        self._link: TowerLink | None = None
        self._inbox = Inbox()
        self._runner = Runner(desk, "tower")
        self._hold = QTimer(self, singleShot=True, interval=round(HOLD * 1000))
        self._hold.setTimerType(Qt.TimerType.PreciseTimer)
        self._hold.timeout.connect(self._deliver)
        self._compile_pattern()

    @property
    def is_on(self) -> bool:
        return self.setup.port is not None

    @property
    def is_demo(self) -> bool:
        return self.setup.port == ports.DEMO

    @property
    def is_well(self) -> bool:
        return self.state is not None and self.state.phase in ("open", "proven")

    def choose(self, port: ports.Port | None) -> None:
        self._keep(port=port, found_baud=None)
        self.connect_to_tower()

    def set_baud(self, baud: int | None) -> None:
        self._keep(baud=baud)
        self.connect_to_tower()

    def set_pattern(self, text: str) -> None:
        self._keep(pattern=text)
        self._compile_pattern()
        self.changed.emit()

    def drop_demo_dice(self) -> None:
        if self._link and self._link.demo:
            self._link.demo.drop(self._desk.dice.tray.pool)
        else:
            self._desk.tell("Choose the demo tower in Settings first.", bad=True)

    def connect_to_tower(self) -> None:
        self._runner.stop()
        self._link = self.state = self.last_event = None
        self.lines.clear()
        self._inbox = inbox = Inbox()
        wake = self._runner.relay(self._hold.start)

        def on_heard(heard: list[Heard]) -> None:
            if inbox.put(heard, time.monotonic()):
                wake()
            time.sleep(_REST_PER_LINE * len(heard))

        if port := self.setup.port:
            self._link = TowerLink(
                port,
                on_heard,
                self._runner.relay(self._on_state),
                baud=self.setup.baud,
                first_guess=self.setup.found_baud,
                ports=ports.list_ports,
            )
            self._link.pattern = self.pattern
            self._runner.start(self._link)
        self.changed.emit()

    def _compile_pattern(self) -> None:
        self.pattern, self.pattern_fault = None, ""
        try:
            self.pattern = LinePattern(self.setup.pattern) if self.setup.pattern.strip() else None
        except RuleError as error:
            self.pattern_fault = str(error)
        if self._link:
            self._link.pattern = self.pattern

    def _on_state(self, state: LinkState) -> None:
        was_well, before, self.state = self.is_well, self.state, state
        if state.phase == "proven" and state.baud != self.setup.found_baud:
            self._keep(found_baud=state.baud)
        if was_well and not self.is_well:
            self._desk.tell(state.message, bad=True)
        elif before and self.is_well and not was_well:
            self._desk.tell("The tower is back.")
        self.changed.emit()

    def _deliver(self) -> None:
        if self._inbox.may_be_a_flood(time.monotonic()):
            self._hold.start()
            return
        lines, complaint = self._inbox.take(), ""
        for line in lines:
            meaning = line.meaning
            if isinstance(meaning, Thrown):
                self.last_event = meaning
                self.thrown.emit(meaning.reading)
            elif isinstance(meaning, Trigger):
                self.last_event = meaning
                self.triggered.emit()
            elif isinstance(meaning, Rejected):
                complaint = f"The tower's “{line.line[:40]}” was rejected: {meaning.reason}."
        if complaint and not self._desk.dice.paused:
            self._desk.tell(complaint, bad=True)
        self.lines.extend(lines)
        self.heard.emit()

    def _keep(self, **changes: Any) -> None:
        self.setup = self.setup.but(**changes)
        self._desk.prefs.set("tower", self.setup)
