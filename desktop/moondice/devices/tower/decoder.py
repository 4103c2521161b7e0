"""Bytes in, meanings out, with the time handed in. How the bytes are cut makes no difference."""

import re

from moondice.devices.tower import forms
from moondice.devices.tower.lines import (
    GLITCHES,
    LONGEST_LINE,
    NOISE_BYTES,
    Line,
    LineCutter,
    count_noise,
)
from moondice.devices.tower.meanings import (
    NOISE,
    RESEND,
    UNKNOWN,
    Heard,
    Hello,
    Meaning,
    Rejected,
    Settling,
    Thrown,
    Trigger,
)
from moondice.devices.tower.pattern import LinePattern

SETTLING_WAIT = 0.3
# Random bytes spell a lone digit on a line of its own about once a megabyte.
_STORM_LINES = 8
_STORM_OVER = 0.5

_ANY_NOISE = re.compile(b"[%s]" % re.escape(NOISE_BYTES))


class Decoder:
    """One connection's state. A reconnect makes a new one, which starts the count afresh."""

    def __init__(self, pattern: LinePattern | None = None, mid_line: bool = False) -> None:
        self.pattern = pattern
        self._cutter = LineCutter(mid_line)
        self._seq: int | None = None
        self._settling: Heard | None = None
        self._settled_at = 0.0
        self._noisy_lines = 0
        self._last_noise = 0.0

    @property
    def waiting(self) -> bool:
        """Whether time alone will bring a throw, so that `feed` is due even with no bytes."""
        return self._settling is not None

    def feed(self, data: bytes, now: float) -> list[Heard]:
        heard = self._settle() if now >= self._settled_at else []
        for line in self._cutter.feed(data):
            heard += self._hear(line, now)
        return heard

    def cut_off(self) -> list[Heard]:
        """The line is dead. Dice that were still settling may not have shown their last faces."""
        lost = Rejected("the tower was cut off while the dice settled")
        return [Heard(heard.line, lost) for heard in self._settle()]

    def _hear(self, line: Line, now: float) -> list[Heard]:
        text, meaning = self._read(line, now)
        if forms.SETTLING.fullmatch(text):
            # The last of these lines stands, even if it is one to reject.
            self._settling, self._settled_at = None, now + SETTLING_WAIT
            if isinstance(meaning, Thrown):
                self._settling, meaning = Heard(text, meaning), Settling()
        elif isinstance(meaning, Hello):
            self._seq = None
        elif isinstance(meaning, Thrown | Trigger) and meaning.seq is not None:
            resent, self._seq = meaning.seq == self._seq, meaning.seq
            meaning = RESEND if resent else meaning
        ended = self._settle() if isinstance(meaning, Thrown | Trigger | Hello) else []
        return [*ended, Heard(text, meaning)]

    def _read(self, line: Line, now: float) -> tuple[str, Meaning]:
        if now - self._last_noise > _STORM_OVER:
            self._noisy_lines = 0
        trimmed = line.data.rstrip(GLITCHES)
        # After a separator, a bad byte stands where a die did.
        data = line.data if trimmed.endswith((b" ", b",")) else trimmed
        garbled = count_noise(data) > 0
        if garbled or line.after_noise:
            self._noisy_lines, self._last_noise = self._noisy_lines + 1, now
        text = Line(data).text
        if line.too_long:
            return text, Rejected(f"the line is over the limit of {LONGEST_LINE} bytes")
        if garbled:
            return text, _garbled_meaning(text, data)
        if forms.BARE.fullmatch(text):
            if line.joined_late:
                return text, Rejected("the port opened in the middle of this line")
            if len(text) <= 2 and (line.after_noise or self._noisy_lines >= _STORM_LINES):
                return text, Rejected("a lone number amid noise")
        own = self.pattern.meaning(text) if self.pattern else None
        return text, own or forms.protocol_meaning(text) or forms.hobby_meaning(text)

    def _settle(self) -> list[Heard]:
        settled, self._settling = self._settling, None
        return [settled] if settled else []


def _garbled_meaning(text: str, data: bytes) -> Meaning:
    """Noise inside a line may hide a die, so only what cannot be mistaken is believed."""
    if forms.HOBBY_TRIGGER.fullmatch(text):
        return Trigger()
    if isinstance(hello := forms.protocol_meaning(text), Hello):
        return hello
    *before, tail = _ANY_NOISE.split(data)
    if after_reset := forms.protocol_meaning(Line(tail).text):
        return after_reset
    rest = Line(b"".join([*before, tail]).rstrip(b" ,")).text
    if forms.protocol_meaning(rest) or forms.hobby_meaning(rest) != UNKNOWN:
        return Rejected("noise garbled the line")
    return NOISE
