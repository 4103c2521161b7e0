"""Decide how far a tower's throw can be trusted for the roll in hand, and learn its form."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from moondice.devices.reading import Reading
from moondice.devices.tower.meanings import Thrown
from moondice.devices.tray import Tray
from moondice.host.notices import Tell
from moondice.rules.dice import Source, Throw

# Bare numbers that are reported this many seconds after a worded throw are its sum or the like.
_TRAILING = 3.0

_UNTAUGHT = "Moondice does not know this tower's lines yet. Is this the throw?"
_BARE = "The tower's numbers may be a countdown or a sensor's reading. Is this the throw?"
_CUT_SHORT = "Part of what the tower sent was lost. Is this the throw?"


class TowerThrows:
    """Turns a tower's throws into readings, and offers to keep the form of one that is confirmed.

    `teach` keeps a pattern, given a throw that was read by it. `recheck` has the tray's dice
    passed on to the roll if they are ready.
    """

    def __init__(
        self,
        tray: Tray,
        tell: Tell,
        teach: Callable[[str, Thrown], object],
        recheck: Callable[[], object],
    ) -> None:
        self._tray, self._tell = tray, tell
        self._teach, self._recheck = teach, recheck
        # The untaught tower's latest throw to reach the tray, its line, and when it came.
        self._guess: Thrown | None = None
        self._line = ""
        self._guessed_at = -math.inf

    def likeliest(self, throw: Thrown) -> Thrown:
        """Of two ways to read a line, the one that gives the dice due."""
        pool, other = self._tray.pool, throw.alternative
        return other if pool and other and len(other.dice) == pool.size else throw

    def reading(self, throw: Thrown, now: float) -> Reading | None:
        """What to give the tray, or None if the throw only trails a better one."""
        tray, held = self._tray, self._held_guess()
        if held and throw.bare and not held.bare and now - self._guessed_at < _TRAILING:
            return None
        exactly_due = tray.pool is not None and len(throw.dice) == tray.pool.size
        sure = throw.sure and (exactly_due or not throw.bare)
        doubt = _UNTAUGHT if throw.guessed_form else _BARE if throw.bare else _CUT_SHORT
        # Dice in two forms are never one throw: the earlier ones were an animation.
        other_form = held is not None and held.guessed_form != throw.guessed_form
        return Reading(throw.dice, Source.TOWER, sure, other_form, "" if sure else doubt)

    def ask_about(self, line: str, throw: Thrown, now: float) -> None:
        """An untaught tower's throw is now in the tray."""
        self._guess, self._line, self._guessed_at = throw, line[:60], now
        if self._held_guess():
            confirm = "Yes, and always read lines like it", partial(self.confirm, throw)
            question = f"The tower sent “{self._line}”. Did someone throw {throw.faces}?"
            self._tell(question, actions=[confirm])

    def confirm(self, throw: Thrown) -> None:
        """A person says that this line was a throw: keep its form, and let its dice count."""
        held, self._guess = self._held_guess(), None
        self._teach(throw.guessed_form, replace(throw, sure=True))
        if held and (held.guessed_form, held.dice) == (throw.guessed_form, throw.dice):
            self._tray.confirm()
            self._recheck()

    def offer_form_of(self, counted: Throw) -> None:
        """Dice have counted. If a person accepted them from an untaught tower, offer its form."""
        guess, self._guess = self._guess, None
        if guess is None or counted.source is not Source.TOWER:
            return
        faces = [die.value for die in guess.dice]
        if [die.value for die in counted.dice[-len(faces) :]] == faces:
            keep = "Always read lines like it", partial(self.confirm, guess)
            self._tell(f"That throw came from the tower's “{self._line}”.", actions=[keep])

    def forget_guess(self) -> None:
        self._guess = None

    def _held_guess(self) -> Thrown | None:
        """The untaught tower's throw, while it waits in the tray for a person."""
        tray, guess = self._tray, self._guess
        waits = guess and tray.in_doubt and tray.held[-len(guess.dice) :] == guess.dice
        return guess if waits else None
