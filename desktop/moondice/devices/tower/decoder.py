"""Bytes in, meanings out, with the time handed in. How the bytes are cut makes no difference."""

import math
import re
from dataclasses import replace

from moondice.devices.tower import forms
from moondice.devices.tower.hobby import hobby_meaning
from moondice.devices.tower.lines import (
    GLITCHES,
    LONGEST_LINE,
    NOISE_BYTES,
    LineCutter,
    RawLine,
    count_noise,
)
from moondice.devices.tower.meanings import (
    NOISE,
    OTHER_FORM,
    RESEND,
    UNKNOWN,
    Heard,
    Hello,
    Ignored,
    Meaning,
    Rejected,
    Thrown,
    Trigger,
)
from moondice.devices.tower.pattern import LinePattern
from moondice.devices.tower.runs import QUIET, NumberRun, SettlingRun

# A storm is this many noisy lines, with no gap of this many seconds. In one, a lone digit is
# rejected: random bytes spell such a line about once a megabyte.
_STORM_LINES = 8
_STORM_OVER = 0.5

_ANY_NOISE = re.compile(b"[%s]" % re.escape(NOISE_BYTES))


def is_settling(text: str, pattern: LinePattern | None) -> bool:
    """Whether a line is of a form that is repeated while dice settle."""
    taught = pattern and pattern.settles and pattern.meaning(text)
    return bool(taught or forms.SETTLING.fullmatch(text))


class Decoder:
    """Reads one connection's lines. A reconnect makes a new decoder, so numbering can restart.

    `ROLL` and `TRIG` lines always count, and so do lines that fit `pattern`. With no pattern, every
    hobby form is read too, as unsure, unless the tower has said `HELLO`.
    """

    def __init__(self, pattern: LinePattern | None = None, mid_line: bool = False) -> None:
        self.pattern = pattern
        self._cutter = LineCutter(mid_line)
        self._said_hello = False
        self._seq: int | None = None
        self._run: NumberRun | SettlingRun | None = None
        self._run_ends = 0.0
        self._last_line = -math.inf
        self._noisy_lines = 0
        self._last_noise = 0.0

    def feed(self, data: bytes, now: float) -> list[Heard]:
        """Call this with no bytes too, as time alone may complete a throw."""
        heard = self._end_run() if now >= self._run_ends else []
        for line in self._cutter.feed(data):
            heard += self._hear(line, now)
            self._last_line = now
        return heard

    def cut_off(self) -> list[Heard]:
        """The cable is dead. Dice that were still waiting may not have shown their last faces."""
        lost = Rejected("the tower was cut off before it fell quiet")
        return [Heard(heard.line, lost) for heard in self._end_run()]

    def _hear(self, line: RawLine, now: float) -> list[Heard]:
        text, meaning = self._read(line, now)
        if isinstance(meaning, Hello):
            self._said_hello, self._seq = True, None
        elif isinstance(meaning, Thrown | Trigger) and meaning.seq is not None:
            resent, self._seq = meaning.seq == self._seq, meaning.seq
            meaning = RESEND if resent else meaning
        if is_settling(text, self.pattern):
            if isinstance(meaning, Thrown):
                return self._join_run(SettlingRun, text, meaning, now)
            if isinstance(meaning, Rejected) and isinstance(self._run, SettlingRun):
                self._run = None  # The last of these lines stands, even one that is rejected.
        elif isinstance(meaning, Thrown) and meaning.bare:
            return self._join_run(NumberRun, text, meaning, now)
        heard = Heard(text, meaning, in_burst=now - self._last_line < QUIET)
        if self._run:
            self._run.interrupt(heard)
            if isinstance(meaning, Hello):
                self._run.doubt()  # The board was reset in mid-throw.
        ended = self._end_run() if isinstance(meaning, Thrown | Trigger | Hello) else []
        return [*ended, heard]

    def _join_run(
        self, kind: type[NumberRun | SettlingRun], text: str, throw: Thrown, now: float
    ) -> list[Heard]:
        ended = []
        if not isinstance(self._run, kind):
            ended, self._run = self._end_run(), kind()
            if kind is NumberRun and now - self._last_line < QUIET:
                self._run.doubt()
        self._run_ends = now + QUIET
        return [*ended, Heard(text, self._run.add(text, throw))]

    def _end_run(self) -> list[Heard]:
        run, self._run = self._run, None
        return [run.result()] if run else []

    def _read(self, line: RawLine, now: float) -> tuple[str, Meaning]:
        if now - self._last_noise > _STORM_OVER:
            self._noisy_lines = 0
        trimmed = line.data.rstrip(GLITCHES)
        # A glitch after a separator may have been a die, so keep it, and the line is garbled.
        data = line.data if trimmed.endswith((b" ", b",")) else trimmed
        garbled = count_noise(data) > 0
        if garbled or line.after_noise:
            self._noisy_lines, self._last_noise = self._noisy_lines + 1, now
        text = RawLine(data).text
        if line.too_long:
            return text, Rejected(f"the line is over the limit of {LONGEST_LINE} bytes")
        if garbled:
            return text, self._garbled_meaning(text, data)
        meaning = self._meaning(text, has_tab=b"\t" in data.strip())
        if not isinstance(meaning, Thrown) or meaning.seq is not None:
            return text, meaning
        if meaning.bare and line.joined_late:
            return text, Rejected("the port opened in the middle of this line")
        amid_noise = line.after_noise or self._noisy_lines >= _STORM_LINES
        if meaning.bare and len(text) <= 2 and amid_noise:
            return text, Rejected("a lone number amid noise")
        return text, replace(meaning, sure=False) if line.joined_late else meaning

    def _meaning(self, text: str, has_tab: bool = False) -> Meaning:
        own = self.pattern.meaning(text) if self.pattern else None
        if meaning := own or forms.protocol_meaning(text):
            return meaning
        if forms.HOBBY_TRIGGER.fullmatch(text):
            return Trigger() if self.pattern or not self._said_hello else OTHER_FORM
        speaks_any_form = not (self.pattern or self._said_hello)
        if speaks_any_form and (meaning := hobby_meaning(text, has_tab)):
            return meaning
        if forms.BROKEN_PROTOCOL.fullmatch(text) and (self._said_hello or not self.pattern):
            return Rejected("expected a line like ROLL 1 6 4 m5, or TRIG 1")
        return UNKNOWN if speaks_any_form else OTHER_FORM

    def _garbled_meaning(self, text: str, data: bytes) -> Meaning:
        """Noise inside a line may hide a die, so only what cannot be mistaken is believed."""
        if forms.HOBBY_TRIGGER.fullmatch(text):
            return self._meaning(text)
        if isinstance(hello := forms.protocol_meaning(text), Hello):
            return hello
        *before, tail = _ANY_NOISE.split(data)
        if after_reset := forms.protocol_meaning(RawLine(tail).text):
            return after_reset
        rest = RawLine(b"".join([*before, tail]).rstrip(b" ,")).text
        ignored = isinstance(self._meaning(rest), Ignored)
        return NOISE if ignored else Rejected("noise garbled the line")
