"""Cut a stream of bytes into lines, in bounded memory."""

import re
from dataclasses import dataclass

LONGEST_LINE = 256

NOISE_BYTES = bytes(byte for byte in range(256) if not 32 <= byte < 127 and byte not in b"\t\r\n")
# A wire held low for a moment, as by a reset, reads as one of these.
GLITCHES = bytes(0xFF << bits & 0xFF for bits in range(9))

_DOTS = bytes.maketrans(NOISE_BYTES + b"\t", b"." * len(NOISE_BYTES) + b" ")
_END = re.compile(rb"[\r\n]")


@dataclass(frozen=True)
class RawLine:
    """One line's bytes, without its ending."""

    data: bytes
    too_long: bool = False
    # Its start may be missing: it followed noise, or was under way when the port opened.
    after_noise: bool = False
    joined_late: bool = False

    @property
    def text(self) -> str:
        return self.data.translate(_DOTS).decode("ascii").strip()


class LineCutter:
    """Gives each line once its end has arrived. One that is too long is given early, cut short."""

    def __init__(self, mid_line: bool = False) -> None:
        self._held = b""
        self._too_long = self._after_noise = False
        self._joined_late = mid_line

    def feed(self, data: bytes) -> list[RawLine]:
        *ended, rest = _END.split(data)
        lines: list[RawLine] = []
        for piece in ended:
            lines += self._hold(piece)
            if self._held.strip():
                lines.append(RawLine(self._held, False, self._after_noise, self._joined_late))
            self._held = b""
            self._too_long = self._after_noise = self._joined_late = False
        return lines + self._hold(rest)

    def _hold(self, piece: bytes) -> list[RawLine]:
        """Keep part of a line. One that outgrows the limit is reported now: it may never end."""
        if self._too_long:
            return []
        if not self._held:
            past_glitches = piece.lstrip(GLITCHES)
            piece = past_glitches.lstrip(NOISE_BYTES)
            self._after_noise |= len(piece) < len(past_glitches)
        self._held += piece[: LONGEST_LINE + 1]
        if len(self._held) <= LONGEST_LINE:
            return []
        start, self._held, self._too_long = self._held[:40], b"", True
        return [RawLine(start + b"...", too_long=True)]


def count_noise(data: bytes) -> int:
    return len(data) - len(data.translate(None, NOISE_BYTES))
