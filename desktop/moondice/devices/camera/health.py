"""Notice frames that go black or freeze while the driver reports nothing wrong."""

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from moondice_vision.pictures import Picture

# In seconds. A real sensor's noise never lets two frames be the same for long.
BLACK_FOR, FROZEN_FOR = 1.0, 4.0
_BRIGHTEST_BLACK = 24


class FrameHealth:
    """Follows one camera's frames; `trouble` says what has been wrong with them for too long."""

    def __init__(self) -> None:
        self.dark = False
        self._sample = b""
        self._lit_at = self._fresh_at = 0.0
        self.trouble: Literal["black", "frozen"] | None = None

    def start(self, now: float) -> None:
        """The camera has opened. Earlier trouble stands until a good frame ends it."""
        self._lit_at = self._fresh_at = now

    def see(self, picture: "Picture | None", now: float) -> None:
        """`None` means that no frame came in time."""
        if picture is not None:
            pixels = picture[::12]  # whole rows, which are far quicker to go through than a grid
            self.dark = bool(pixels.max() <= _BRIGHTEST_BLACK)
            before, self._sample = self._sample, pixels.tobytes()
            if not self.dark:
                self._lit_at = now
                if self._sample != before:
                    self._fresh_at, self.trouble = now, None
        if self.dark and now - self._lit_at >= BLACK_FOR:
            self.trouble = "black"
        elif not self.dark and now - self._fresh_at >= FROZEN_FOR:
            self.trouble = "frozen"
