"""What a source reports: dice that may be too few, unsure or of unknown colour."""

from dataclasses import dataclass, replace
from random import SystemRandom

from moondice.rules.dice import Die, DieKind, Pool, Source, parse_dice, read_pool, throw_pool
from moondice.rules.errors import RuleError

Box = tuple[int, int, int, int]

_BY_PEOPLE = (Source.CLICKED, Source.TYPED, Source.ROLLED, Source.PHOTO)


def is_sensor(source: Source) -> bool:
    """Whether a source reports whatever is thrown, asked or not. A new source is assumed to."""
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
    logo: bool = False  # it shows an emblem, which stands for the 6 or the 1
    sure_but_for_logo: bool = False  # the only doubt is what that emblem stands for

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
    """The dice that one source reports at one time."""

    dice: tuple[ReadDie, ...]
    source: Source
    # False when the source may have missed a die, however sure it is of those it found.
    sure: bool = True
    # True when these are all the dice on the table, so that they replace what the tray holds.
    whole: bool = False
    # Why the reading is not sure, for a person. If empty, they are told that a die may be missing.
    doubt: str = ""


def rolled_reading(pool: Pool) -> Reading:
    """The app throws the pool."""
    dice = throw_pool(pool, SystemRandom()).dice
    return Reading(tuple(map(ReadDie.of, dice)), Source.ROLLED, whole=True)


def typed_reading(text: str, due: Pool | None = None) -> Reading:
    """Typed dice have colours only if the text marks at least one moon die.

    A typed pool, such as `3d6`, has the app throw it, with any moon dice that are due beside it.
    """
    if (size := read_pool(text)) is not None:
        if due and (size in (due.dice, due.ordinary, due.size) or (size <= 0 and due.is_zero)):
            return rolled_reading(due)
        if due:
            raise RuleError(f"The pool is {due}, not {text.strip()}. Change the roll first.")
        if size <= 0:
            raise RuleError("Open a roll first, to throw a pool of no dice.")
        return rolled_reading(Pool(dice=size))
    dice = parse_dice(text)
    marked = any(die.is_moon for die in dice)
    read = tuple(ReadDie(die.value, die.kind if marked else None) for die in dice)
    return Reading(read, Source.TYPED)
