"""The chosen tower: its link, its latest lines, and what is remembered of it."""

import math
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from moondice.devices.tower import ports
from moondice.devices.tower.inbox import HOLD, Inbox
from moondice.devices.tower.link import LinkState, TowerLink
from moondice.devices.tower.meanings import Heard, Hello, Thrown, Trigger
from moondice.devices.tower.pattern import LinePattern
from moondice.devices.tower.setup import TowerSetup
from moondice.devices.tower.teaching import Suggestion, suggest
from moondice.host.notices import Notices
from moondice.host.threads import DeviceLister, LinkRunner, Post
from moondice.rules.dice import Pool
from moondice.rules.errors import RuleError

MONITOR_LINES = 7
# The tower's thread sleeps this many seconds for each line, so a flood cannot starve the window.
_REST_PER_LINE = 60e-6
# The lines of one test throw: at most this many, with no gap of this many seconds among them.
_TEST_LINES, _TEST_GAP = 40, 3.0


class Tower:
    """Keeps the chosen tower connected. Its methods and callbacks run on the main thread."""

    def __init__(
        self,
        setup: TowerSetup,
        *,
        post: Post,
        notices: Notices,
        save: Callable[[TowerSetup], object],
        on_change: Callable[[], object],
        on_lines: Callable[[list[Heard]], object],
    ) -> None:
        self.setup = setup
        self.state: LinkState | None = None
        self.lines: deque[Heard] = deque(maxlen=MONITOR_LINES)
        # The latest event in the tower's own form, which shows that the set-up works.
        self.last_event: Thrown | Trigger | None = None
        self.pattern: LinePattern | None = None
        self.pattern_fault = ""
        self.ports = DeviceLister(lambda: ports.list_ports(), post, on_change)
        self._tell, self._save = notices.tell, save
        self._on_change, self._on_lines = on_change, on_lines
        self._link: TowerLink | None = None
        self._inbox = Inbox()
        self._runner = LinkRunner("tower", post)
        self._test_lines: deque[Heard] = deque(maxlen=_TEST_LINES)
        self._last_heard = -math.inf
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

    def suggestions(self) -> list[Suggestion]:
        """Forms that the tower could be taught, unless it is known to work as it is."""
        return [] if self.last_event else suggest(self._test_lines)

    def choose(self, port: ports.Port | None) -> None:
        self._remember(port=port, found_baud=None)
        self.connect()

    def set_baud(self, baud: int | None) -> None:
        self._remember(baud=baud)
        self.connect()

    def set_pattern(self, text: str, proof: Thrown | None = None) -> None:
        """Read lines of this form from now on. `proof` is a throw in it that a person confirmed."""
        self._remember(pattern=text)
        self._compile_pattern()
        self.last_event = proof
        self._on_change()

    def drop_demo_dice(self, pool: Pool | None) -> None:
        if self._link and self._link.demo:
            self._link.demo.drop(pool)
        else:
            self._tell("Choose the demo tower in Settings first.", bad=True)

    def connect(self) -> None:
        self._runner.stop()
        self._link = self.state = self.last_event = None
        self.lines.clear()
        self._test_lines.clear()
        self._inbox = inbox = Inbox()
        deliver_soon = self._runner.relay(self._deliver, HOLD)

        def on_heard(heard: list[Heard]) -> None:
            if inbox.put(heard, time.monotonic()):
                deliver_soon()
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
        self._on_change()

    def close(self) -> None:
        self.ports.close()
        self._runner.close()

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
            self._remember(found_baud=state.baud)
        if was_well and not self.is_well:
            self._tell(state.message, bad=True)
        elif before and self.is_well and not was_well:
            self._tell("The tower is back.")
        self._on_change()

    def _deliver(self) -> None:
        now = time.monotonic()
        if self._inbox.may_be_a_flood(now):
            self._runner.relay(self._deliver, HOLD)()
            return
        if now - self._last_heard > _TEST_GAP:
            self._test_lines.clear()
        lines, self._last_heard = self._inbox.take(), now
        for heard in lines:
            meaning = heard.meaning
            guessed = isinstance(meaning, Thrown) and meaning.guessed_form
            if isinstance(meaning, Thrown | Trigger) and not guessed:
                self.last_event = meaning
            elif isinstance(meaning, Hello):
                self._test_lines.clear()  # What came before the HELLO was boot text.
            elif any(face in heard.line for face in "123456"):
                self._test_lines.append(heard)
        self.lines.extend(lines)
        self._on_lines(lines)

    def _remember(self, **changes: Any) -> None:
        self.setup = self.setup.but(**changes)
        self._save(self.setup)
