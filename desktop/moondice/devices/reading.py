"""What a source reports: dice that may be too few, unsure or of unknown colour."""

from dataclasses import dataclass, replace

from moondice.rules.dice import Die, DieKind, Source, parse_dice

Box = tuple[int, int, int, int]

_BY_PEOPLE = (Source.CLICKED, Source.TYPED, Source.ROLLED, Source.PHOTO)


def is_sensor(source: Source) -> bool:
    """Whether it reports whatever is thrown, asked or not. Any new source is taken for one."""
    return source not in _BY_PEOPLE


@dataclass(frozen=True)
class ReadDie:
    """One die as a source saw it."""

    value: int
    kind: DieKind | None = None  # None: this source cannot tell colours
    sure: bool = True
    box: Box | None = None
    # False for a cube whose face could not be made out, so that its value is a mere guess.
    readable: bool = True
    # It shows an emblem, which stands for the 6 or the 1; and which of them is its only doubt.
    logo: bool = False
    sure_but_for_logo: bool = False

    @classmethod
    def of(cls, die: Die) -> "ReadDie":
        return cls(die.value, die.kind)

    def with_logo(self, value: int) -> "ReadDie":
        """This die, given that a logo stands for `value`."""
        if not self.logo:
            return self
        sure = self.sure or self.sure_but_for_logo
        return replace(self, value=value, sure=sure, sure_but_for_logo=False)


@dataclass(frozen=True)
class Reading:
    dice: tuple[ReadDie, ...]
    source: Source
    # False when the source may have missed a die, however sure it is of those it found.
    sure: bool = True
    # True when these are all the dice on the table, so that they replace what the tray holds.
    whole: bool = False


def typed_reading(text: str) -> Reading:
    """Typed dice have colours only if the text marks at least one moon die."""
    dice = parse_dice(text)
    marked = any(die.is_moon for die in dice)
    read = tuple(ReadDie(die.value, die.kind if marked else None) for die in dice)
    return Reading(read, Source.TYPED)
