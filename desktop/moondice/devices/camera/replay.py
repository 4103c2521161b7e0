"""A second look at the moments before dice came to rest."""

from collections import Counter, deque
from collections.abc import Callable, Sequence

from moondice.devices.camera.agreement import SAME_PLACE, apart
from moondice_vision.pictures import Picture
from moondice_vision.scan import Scan, SeenDie

# So many frames are kept, at least this many seconds apart.
_FRAMES, _APART = 6, 0.09


class Replay:
    """The last few frames in which something flew. They are read only to settle a doubt."""

    def __init__(self, read: Callable[[Picture], Scan]) -> None:
        self._read = read
        self._frames: deque[tuple[float, Picture]] = deque(maxlen=_FRAMES)

    def keep(self, picture: Picture, now: float) -> None:
        if not self._frames or now - self._frames[-1][0] >= _APART:
            self._frames.append((now, picture))

    def clear(self) -> None:
        self._frames.clear()

    def shows_tumbling(self, resting: Sequence[SeenDie], earlier: Sequence[SeenDie]) -> bool:
        """Whether a die in motion showed another face. A die that is only slid never does."""
        values = Counter(die.value for die in resting)
        for _, picture in self._frames:
            dice = self._read(picture).dice
            other_faces = Counter(die.value for die in dice) - values
            for die in dice:
                elsewhere = all(apart(die.box, d.box) > SAME_PLACE for d in (*resting, *earlier))
                if elsewhere and die.value in other_faces:
                    return True
        return False
