"""What a tower's line can be taken to mean. Each prints as the monitor shows it."""

from dataclasses import dataclass

from moondice.devices.reading import ReadDie, Reading
from moondice.rules.dice import Source


@dataclass(frozen=True)
class Thrown:
    dice: tuple[ReadDie, ...]
    seq: int | None = None

    @property
    def reading(self) -> Reading:
        return Reading(self.dice, Source.TOWER)

    def __str__(self) -> str:
        faces = " ".join(f"{'m' * (die.kind == 'moon')}{die.value}" for die in self.dice)
        return f"{'One die' if len(self.dice) == 1 else 'A throw'}: {faces}"


@dataclass(frozen=True)
class Trigger:
    seq: int | None = None

    def __str__(self) -> str:
        return "Dice went through"


@dataclass(frozen=True)
class Hello:
    name: str

    def __str__(self) -> str:
        return f"Hello from {self.name or 'a tower'}"


@dataclass(frozen=True)
class Rejected:
    """A throw may have been lost, so a person should hear of it."""

    reason: str

    def __str__(self) -> str:
        return f"Rejected: {self.reason}"


@dataclass(frozen=True)
class Ignored:
    reason: str

    def __str__(self) -> str:
        return f"Ignored: {self.reason}"


@dataclass(frozen=True)
class Settling:
    def __str__(self) -> str:
        return "Dice are settling"


Meaning = Thrown | Trigger | Hello | Rejected | Ignored | Settling

UNKNOWN = Ignored("not a known form")
NOISE = Ignored("noise")
RESEND = Ignored("a resend")


@dataclass(frozen=True)
class Heard:
    """`line` is printable ASCII, with a dot for each other byte, so it is safe to show."""

    line: str
    meaning: Meaning
