"""What a tower's line can be taken to mean. Each prints as the monitor shows it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from moondice.devices.tray.reading import ReadDie


def write_faces(dice: Iterable[ReadDie], separator: str = " ") -> str:
    return separator.join(f"m{d.value}" if d.kind == "moon" else str(d.value) for d in dice)


@dataclass(frozen=True)
class Thrown:
    """Dice that a tower reported."""

    dice: tuple[ReadDie, ...]
    seq: int | None = None
    sure: bool = True
    # Set when the tower has not been taught: the pattern that would read lines like this one.
    guessed_form: str = ""
    # Whether the line held only numbers, as a countdown or a sensor's reading also does.
    bare: bool = False
    # A second way to read the line: `4`, a tab and `2` may be two dice, or a die and a counter.
    alternative: "Thrown | None" = None
    # When bare numbers came on several lines in quick succession, each of those lines.
    parts: "tuple[Thrown, ...]" = ()

    @property
    def faces(self) -> str:
        return write_faces(self.dice)

    def __str__(self) -> str:
        what = "One die" if len(self.dice) == 1 else "A throw"
        return f"{what}: {self.faces}" if self.sure else f"{what}, unsure: {self.faces}"


@dataclass(frozen=True)
class Trigger:
    """Dice went through the tower, for the camera to read."""

    seq: int | None = None

    def __str__(self) -> str:
        return "Dice went through"


@dataclass(frozen=True)
class Hello:
    """The tower says that it speaks Moondice's protocol."""

    name: str

    def __str__(self) -> str:
        return f"Hello from {self.name or 'a tower'}"


@dataclass(frozen=True)
class Rejected:
    """A line that looked like a throw but could not be read. A person should hear of it."""

    reason: str

    def __str__(self) -> str:
        return f"Rejected: {self.reason}"


@dataclass(frozen=True)
class Ignored:
    """A line that is no throw."""

    reason: str

    def __str__(self) -> str:
        return f"Ignored: {self.reason}"


@dataclass(frozen=True)
class AwaitingQuiet:
    """A line of dice that counts only once the tower has fallen quiet."""

    def __str__(self) -> str:
        return "Waits for a quiet second"


Meaning = Thrown | Trigger | Hello | Rejected | Ignored | AwaitingQuiet

UNKNOWN = Ignored("not a known form")
OTHER_FORM = Ignored("not this tower's form")
NOISE = Ignored("noise")
RESEND = Ignored("a resend")
FLOODED = Rejected("the tower sends far more throws than anyone could make; check its sensor")


@dataclass(frozen=True)
class Heard:
    """A line and its meaning. `line` is printable ASCII, with a dot for each other byte."""

    line: str
    meaning: Meaning
    # Whether it followed the line before with no quiet second between.
    in_burst: bool = field(default=False, compare=False)
