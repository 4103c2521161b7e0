"""The one place where readings from every source become a throw."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from moondice.devices.tray.reading import ReadDie, Reading, is_sensor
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
# Dice that a sensor reports this soon after a throw counted are left over from it: a die too
# many, or their sum. The time is shorter if another roll was already waiting for its dice.
LEFT_OVER_WITHIN, LEFT_OVER_WITHIN_IF_DUE = 3.0, 1.0

_MISSED = "A die may have been missed: please check."
_LEFT_OVER = "Left over from the roll before. Throw for this one, or accept these."


@dataclass
class _Handful:
    """The dice that are held for one roll, or for none, and what is known of them."""

    dice: tuple[ReadDie, ...] = ()
    source: Source = Source.CLICKED
    # Why a person must check the dice; empty if there is no need.
    doubt: str = ""
    called: bool = False
    corrected: bool = False
    colours_unmarked: bool = False
    left_over: bool = False
    last_added: float = 0.0


class Tray:
    """Holds dice until they make a full, sure set, or a person accepts them as they lie."""

    def __init__(self) -> None:
        self.pool: Pool | None = None
        # The serial number of the roll that dice are being collected for.
        self.roll: int | None = None
        self._hand = _Handful()
        self._set_aside: dict[int, _Handful] = {}
        self._last_counted = -math.inf
        self._last_dice: tuple[ReadDie, ...] = ()

    @property
    def held(self) -> tuple[ReadDie, ...]:
        return self._hand.dice

    @property
    def source(self) -> Source:
        return self._hand.source

    @property
    def in_doubt(self) -> bool:
        """Whether the source of the held dice asked for a person to look at them."""
        return bool(self._hand.doubt)

    def follow(self, roll: int | None, pool: Pool | None, replaces: bool = False) -> bool:
        """Collect for this roll from now on. Says whether the held dice need another look.

        Dice that were thrown for another roll are set aside until it is in hand again.
        If this roll `replaces` that one, they stay on show, but count only if a person accepts.
        Dice that nobody asked for go to the roll that is opened.
        """
        changed = (roll, pool) != (self.roll, self.pool)
        if roll is not None and roll != self.roll:
            self._last_counted = -math.inf  # The dice that come next have been asked for.
        if self.roll is None and roll is not None:
            self._hand = self._set_aside.pop(roll, self._hand)
        elif replaces:
            self._hand.left_over = bool(self.held)
        elif roll != self.roll:
            if self.held and self.roll is not None:
                self._set_aside[self.roll] = self._hand
            earlier = None if roll is None else self._set_aside.pop(roll, None)
            self._hand = earlier or _Handful()
        self.roll, self.pool = roll, pool
        return changed and bool(self.held)

    @contextmanager
    def turned_to(self, roll: int, pool: Pool) -> Iterator["Tray"]:
        """Borrow the tray of any open roll. Dice left in it are kept for when that is in hand."""
        if roll == self.roll:
            yield self
            return
        other = Tray()
        other.roll, other.pool, other._hand = roll, pool, self._set_aside.get(roll, _Handful())
        yield other
        self._set_aside.pop(roll, None)
        if other.held:
            self._set_aside[roll] = other._hand

    def holds_dice_for(self, roll: int) -> bool:
        return bool(self.held) if roll == self.roll else roll in self._set_aside

    def add(self, reading: Reading, now: float) -> None:
        left_over, self._last_dice = self._is_left_over(reading, now), reading.dice
        fresh = not self.held or self._replaces(reading) or self._hand.left_over != left_over
        check_count(len(reading.dice) + (0 if fresh else len(self.held)))
        if fresh:
            self._hand = _Handful(source=reading.source, left_over=left_over)
        hand = self._hand
        hand.dice += reading.dice
        if not reading.sure:
            hand.doubt = reading.doubt or _MISSED
        hand.called = fresh and reading.source is Source.TYPED and self._is_a_call()
        hand.colours_unmarked = hand.colours_unmarked or self._mixes_colours(reading)
        hand.last_added = now

    def release(self, roll: int | None, now: float) -> None:
        """The held dice have counted for this roll, which may no longer be the one in hand."""
        if roll == self.roll:
            self._hand = _Handful()
        elif roll is not None:
            self._set_aside.pop(roll, None)
        self._last_counted = now

    def put_back(self, throw: Throw) -> None:
        """Hold a throw again, because its pool has changed."""
        self.clear()
        dice = tuple(map(ReadDie.of, throw.dice))
        self._hand = _Handful(dice, throw.source, corrected=throw.corrected)

    def confirm(self) -> None:
        """A person says that the held dice are what was thrown."""
        self._hand.doubt = ""

    def correct(self, index: int, die: Die | None) -> None:
        """Change one die, or take it away. A person has now looked at the whole throw."""
        hand = self._hand
        # Keep the guessed colours as shown, or other dice would change colour to fit the pool.
        held = [
            replace(read, kind=shown.kind) if self.pool and self.pool.moon else read
            for read, shown in zip(self.held, self.dice, strict=True)
        ]
        if hand.colours_unmarked:
            held = list(self.held)  # Leave the rest as guesses, so that marking one die is enough.
        held[index : index + 1] = [replace(ReadDie.of(die), box=held[index].box)] if die else []
        hand.dice, hand.doubt, hand.corrected, hand.left_over = tuple(held), "", True, False
        guessed = {shown.kind for read, shown in zip(held, self.dice, strict=True) if not read.kind}
        hand.colours_unmarked = hand.colours_unmarked and len(guessed) > 1

    def set_logo(self, value: int) -> None:
        """The user has said what a logo stands for."""
        for hand in (self._hand, *self._set_aside.values()):
            hand.dice = tuple(read.with_logo(value) for read in hand.dice)

    @property
    def unread(self) -> list[int]:
        """The indexes of the cubes whose faces could not be read, which a person must set."""
        return [index for index, read in enumerate(self.held) if not read.readable]

    def clear(self) -> None:
        """Drop the held dice, so that the roll in hand starts afresh."""
        self._hand, self._last_counted = _Handful(), -math.inf

    def reset(self) -> None:
        """Drop the dice of every roll."""
        self.clear()
        self._set_aside.clear()
        self.roll = self.pool = None

    def fade(self, now: float) -> bool:
        """Drop a throw that nobody asked for, once it is old. Says whether it did."""
        old = bool(self.held) and self.pool is None and now - self._hand.last_added >= STRAY_LIFE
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
        if self.pool is None or not self.held or self._hand.called:
            return ""
        if self._hand.left_over:
            return _LEFT_OVER
        if self.unread:
            return f"{count(len(self.unread), 'die', 'dice')} could not be read."
        if tally(self.dice) != (self.pool.ordinary, self.pool.moon):
            return self.awaited or misfit(self.pool, self.dice)
        if self._hand.colours_unmarked and self.pool.moon:
            return "The tower cannot tell colours: mark the moon dice, or accept these."
        if unsure := sum(not read.sure for read in self.held):
            return f"Unsure of {count(unsure, 'die', 'dice')}: please check."
        return self._hand.doubt

    @property
    def awaited(self) -> str:
        """A call for the dice that are missing, if nothing else is wrong with their number."""
        if self.pool is None or not self.held or self._hand.called or self._hand.left_over:
            return ""
        return call_for_missing(self.pool, self.dice)

    def full_throw(self) -> Throw | None:
        ready = self.pool is not None and self.held and not self.trouble
        return self.as_they_lie() if ready else None

    def as_they_lie(self) -> Throw:
        by_hand = self.source in (Source.TYPED, Source.CLICKED)
        called, corrected = by_hand and self._is_a_call(), self._hand.corrected
        return Throw(dice=self.dice, source=self.source, called=called, corrected=corrected)

    def _is_left_over(self, reading: Reading, now: float) -> bool:
        if not is_sensor(reading.source):
            return False
        if self.pool is None:
            return now - self._last_counted < LEFT_OVER_WITHIN
        # New dice that make the waiting roll's whole pool are a throw, however soon they come.
        handful = 1 < len(reading.dice) == self.pool.size and reading.dice != self._last_dice
        return not handful and now - self._last_counted < LEFT_OVER_WITHIN_IF_DUE

    def _replaces(self, reading: Reading) -> bool:
        if reading.whole:
            return True
        if self.pool is None:
            return reading.source is Source.TYPED or len(reading.dice) > 1
        # A second go at the whole pool is a new throw, not more dice for the first.
        return len(reading.dice) >= self.pool.size

    def _mixes_colours(self, reading: Reading) -> bool:
        """Whether a tower sent dice of both kinds at once, without saying which are which."""
        if reading.source is not Source.TOWER or any(read.kind for read in reading.dice):
            return False
        return len({die.kind for die in self.dice[-len(reading.dice) :]}) > 1

    def _is_a_call(self) -> bool:
        """Whether only the best dice were named, as players do: one per colour, or two sixes."""
        if self.pool is None or len(self.held) >= self.pool.size:
            return False
        ordinary = [die.value for die in self.dice if not die.is_moon]
        moon = [die.value for die in self.dice if die.is_moon]
        return all(len(values) < 2 or values == [6, 6] for values in (ordinary, moon))
