"""Stay connected to one tower: open it, find its rate, and come back after a drop."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Literal

from moondice.devices.tower.baud import BAUDS, BaudJudge, other_baud
from moondice.devices.tower.decoder import Decoder
from moondice.devices.tower.demo import DemoWire
from moondice.devices.tower.meanings import Heard
from moondice.devices.tower.pattern import LinePattern
from moondice.devices.tower.ports import DEMO, Port, find_again, list_ports
from moondice.devices.tower.wire import SerialWire, Wire, WireError, unplugged

RETRY_EVERY = 0.5
# An ESP8266 boots at a rate of its own, so early noise must not discard a known good rate.
_BOOT_TIME = 2.5
# The most seconds of quiet counted between two reads. A longer gap means the computer was busy.
_LONGEST_STEP = 0.25


@dataclass(frozen=True)
class LinkState:
    """How the link is doing: `open` is connected, and `proven` is also understood at `baud`."""

    phase: Literal["open", "proven", "garbled", "lost"]
    message: str
    baud: int | None = None


class TowerLink:
    """Keeps listening to one tower, and reconnects after a drop.

    `run` blocks, and calls back on its own thread. The rest may be called from any other.
    """

    def __init__(
        self,
        port: Port,
        on_heard: Callable[[list[Heard]], None],
        on_state: Callable[[LinkState], None],
        *,
        baud: int | None = None,
        first_guess: int | None = None,
        ports: Callable[[], Sequence[Port]] = list_ports,
    ) -> None:
        self.pattern: LinePattern | None = None
        self.demo = DemoWire() if port.device == DEMO.device else None
        self._port, self._ports = port, ports
        self._on_heard, self._on_state = on_heard, on_state
        self._finds_baud = baud is None
        self._baud = baud or first_guess or BAUDS[0]
        self._good_baud = first_guess
        self._state: LinkState | None = None
        self._stopped = threading.Event()

    def run(self, must_open: bool = False) -> None:
        """Listen until stopped. With `must_open`, a port that never opened raises WireError."""
        while not self._stopped.is_set():
            try:
                with closing(self._open()) as wire:
                    must_open = False
                    self._listen(wire)
            except WireError as error:
                if must_open:
                    raise
                self._report(LinkState("lost", str(error)))
                self._stopped.wait(RETRY_EVERY)

    def stop(self) -> None:
        self._stopped.set()

    def _open(self) -> Wire:
        if self.demo:
            return self.demo
        device = find_again(self._port, self._ports() if self._port.vid is not None else ())
        if device is None:
            raise WireError(unplugged(self._port.name))
        return SerialWire(device, self._baud, self._port.name)

    def _listen(self, wire: Wire) -> None:
        data = wire.read_backlog()
        decoder = Decoder(mid_line=bool(data))
        judge = BaudJudge(time.monotonic() + _BOOT_TIME if self._baud == self._good_baud else 0)
        wire.ask(self._baud)
        self._report(self._connected("open"))
        now, time_listened = time.monotonic(), 0.0
        while not self._stopped.is_set():
            before, now = now, time.monotonic()
            time_listened += min(now - before, _LONGEST_STEP)
            decoder.pattern = self.pattern
            heard = decoder.feed(data, time_listened)
            judge.hear(data, heard, now)
            if judge.is_wrong(now):
                self._try_other_baud(wire)
                decoder, judge = Decoder(), BaudJudge()
            elif judge.proven:
                self._good_baud = self._baud
                self._report(self._connected("proven"))
            if heard:
                self._on_heard(heard)
            try:
                data = wire.read()
            except WireError:
                self._on_heard(decoder.cut_off())
                raise

    def _try_other_baud(self, wire: Wire) -> None:
        noise, other = f"Only noise arrives at {self._baud} baud", other_baud(self._baud)
        if self._finds_baud:
            self._baud = other
            wire.ask(other)
        advice = f"trying {other}. Throw again" if self._finds_baud else f"try {other}"
        self._report(LinkState("garbled", f"{noise}: {advice}.", self._baud))

    def _connected(self, phase: Literal["open", "proven"]) -> LinkState:
        rate = "" if self.demo else f" at {self._baud} baud"
        return LinkState(phase, f"Listening to {self._port.name}{rate}.", self._baud)

    def _report(self, state: LinkState) -> None:
        if state != self._state:
            self._state = state
            self._on_state(state)
