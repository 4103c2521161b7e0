"""What a tower's line can be taken to mean. Each prints as the monitor shows it."""

from moondice.devices.reading import ReadDie, Reading
from moondice.rules.dice import Source
from moondice.rules.frozen import Plain


class Thrown(Plain):
    dice: tuple[ReadDie, ...]
    seq: int | None = None

    @property
    def reading(self) -> Reading:
        return Reading(self.dice, Source.TOWER)

    def __str__(self) -> str:
        faces = " ".join(f"{'m' * (die.kind == 'moon')}{die.value}" for die in self.dice)
        return f"{'One die' if len(self.dice) == 1 else 'A throw'}: {faces}"


class Trigger(Plain):
    seq: int | None = None

    def __str__(self) -> str:
        return "Dice went through"


class Hello(Plain):
    name: str

    def __str__(self) -> str:
        return f"Hello from {self.name or 'a tower'}"


class Rejected(Plain):
    """A throw may have been lost, so a person should hear of it."""

    reason: str

    def __str__(self) -> str:
        return f"Rejected: {self.reason}"


class Ignored(Plain):
    reason: str

    def __str__(self) -> str:
        return f"Ignored: {self.reason}"


class Settling(Plain):
    def __str__(self) -> str:
        return "Dice are settling"


Meaning = Thrown | Trigger | Hello | Rejected | Ignored | Settling

UNKNOWN = Ignored("not a known form")
NOISE = Ignored("noise")
RESEND = Ignored("a resend")


class Heard(Plain):
    """`line` is printable ASCII, with a dot for each other byte, so it is safe to show."""

    line: str
    meaning: Meaning
