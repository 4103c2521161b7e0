"""The one place where readings from every source become a throw."""

from dataclasses import replace

from moondice.devices.reading import ReadDie, Reading
from moondice.rules.dice import (
    Die,
    DieKind,
    Pool,
    Source,
    Throw,
    call_for_missing,
    check_count,
    misfit,
    tally,
)
from moondice.rules.words import count

# How long a throw that nobody asked for stays, in seconds.
STRAY_LIFE = 15.0


class Tray:
    """Holds dice until they make a full, sure set, or a person accepts them as they lie."""

    def __init__(self) -> None:
        self.pool: Pool | None = None
        self.held: tuple[ReadDie, ...] = ()
        self.source = Source.CLICKED
        self._sure = True
        self._called = False
        self._corrected = False
        self._unmarked = False
        self._last_added = 0.0

    def add(self, reading: Reading, now: float) -> None:
        fresh = not self.held or self._replaces(reading)
        check_count(len(reading.dice) + (0 if fresh else len(self.held)))
        if fresh:
            self.clear()
            self.source = reading.source
        self.held += reading.dice
        self._sure = self._sure and reading.sure
        self._called = fresh and reading.source is Source.TYPED and self._is_a_call()
        self._unmarked = self._unmarked or self._mixes_colours(reading)
        self._last_added = now

    def put_back(self, throw: Throw) -> None:
        """Hold a throw again, because its pool has changed."""
        self.clear()
        self.held = tuple(map(ReadDie.of, throw.dice))
        self.source, self._corrected = throw.source, throw.corrected

    def correct(self, place: int, die: Die | None) -> None:
        """Change one die, or take it away. A person has now looked at the whole throw."""
        # Fix the colours that were guessed, or the others would shift to make up the pool.
        held = [
            replace(read, kind=shown.kind) if self.pool and self.pool.moon else read
            for read, shown in zip(self.held, self.dice, strict=True)
        ]
        if self._unmarked:
            held = list(self.held)  # Here the guesses should shift: marking one die is enough.
        held[place : place + 1] = [replace(ReadDie.of(die), box=held[place].box)] if die else []
        self.held = tuple(held)
        self._sure = self._corrected = True
        guessed = {shown.kind for read, shown in zip(held, self.dice, strict=True) if not read.kind}
        self._unmarked = self._unmarked and len(guessed) > 1

    def set_logo(self, value: int) -> None:
        """The user has said what a logo stands for."""
        self.held = tuple(read.with_logo(value) for read in self.held)

    @property
    def unread(self) -> list[int]:
        """The places of the cubes whose faces could not be read, which a person must set."""
        return [place for place, read in enumerate(self.held) if not read.readable]

    def clear(self) -> None:
        self.held = ()
        self._sure = True
        self._called = self._corrected = self._unmarked = False

    def fade(self, now: float) -> bool:
        """Drop a throw that nobody asked for, once it is old. Says whether it did."""
        old = bool(self.held) and self.pool is None and now - self._last_added >= STRAY_LIFE
        if old:
            self.clear()
        return old

    @property
    def dice(self) -> tuple[Die, ...]:
        """The held dice as the pool sees them: colourless ones fill its ordinary part first."""
        pool = self.pool
        if pool is None or not pool.moon:
            return tuple(Die(value=read.value) for read in self.held)
        room = pool.ordinary - sum(read.kind == "ordinary" for read in self.held)
        dice = []
        for read in self.held:
            kind: DieKind = read.kind or ("ordinary" if room > 0 else "moon")
            room -= read.kind is None
            dice.append(Die(value=read.value, kind=kind))
        return tuple(dice)

    @property
    def trouble(self) -> str:
        """Why the held dice cannot go straight through; empty if they can."""
        if self.pool is None or not self.held or self._called:
            return ""
        if self.unread:
            return f"{count(len(self.unread), 'die', 'dice')} could not be read."
        if tally(self.dice) != (self.pool.ordinary, self.pool.moon):
            return self.awaited or misfit(self.pool, self.dice)
        if self._unmarked and self.pool.moon:
            return "The tower cannot tell colours: mark the moon dice, or accept these."
        if unsure := sum(not read.sure for read in self.held):
            return f"Unsure of {count(unsure, 'die', 'dice')}: please check."
        return "" if self._sure else "A die may have been missed: please check."

    @property
    def awaited(self) -> str:
        """A call for the dice that are missing, if nothing else is wrong with their number."""
        if self.pool is None or not self.held or self._called:
            return ""
        return call_for_missing(self.pool, self.dice)

    def full_throw(self) -> Throw | None:
        ready = self.pool is not None and self.held and not self.trouble
        return self.as_they_lie() if ready else None

    def as_they_lie(self) -> Throw:
        by_hand = self.source in (Source.TYPED, Source.CLICKED)
        called = by_hand and self._is_a_call()
        return Throw(dice=self.dice, source=self.source, called=called, corrected=self._corrected)

    def _replaces(self, reading: Reading) -> bool:
        if reading.whole:
            return True
        if self.pool is None:
            return reading.source is Source.TYPED or len(reading.dice) > 1
        # A second go at the whole pool is a new throw, not more dice for the first.
        return len(reading.dice) >= self.pool.size

    def _mixes_colours(self, reading: Reading) -> bool:
        """Dice that fell together come in no order, so their place says nothing of their kind."""
        if reading.source is not Source.TOWER or any(read.kind for read in reading.dice):
            return False
        return len({die.kind for die in self.dice[-len(reading.dice) :]}) > 1

    def _is_a_call(self) -> bool:
        """Players call out only the best of each colour: one die, or two sixes."""
        if self.pool is None or len(self.held) >= self.pool.size:
            return False
        ordinary = [die.value for die in self.dice if not die.is_moon]
        moon = [die.value for die in self.dice if die.is_moon]
        return all(len(values) < 2 or values == [6, 6] for values in (ordinary, moon))
