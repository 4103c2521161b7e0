"""Decide how far a tower's throw can be trusted for the roll in hand, and learn its form."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from moondice.devices.tower.meanings import Thrown, write_faces
from moondice.devices.tower.pattern import SETTLING_MARK
from moondice.devices.tray.reading import ReadDie, Reading
from moondice.devices.tray.tray import Tray
from moondice.host.notices import Notices
from moondice.rules.dice import MOST_DICE, Source, Throw

# Bare numbers that are reported this many seconds after a worded throw are its sum or the like.
_TRAILING = 3.0
# For this long after a throw, one die that shows its sum is suspect, whatever roll is open by then.
_SUM_WITHIN = 5.0

_UNTAUGHT = "Moondice does not know this tower's lines yet. Is this the throw?"
_BARE = "The tower's numbers may be a countdown or a sensor's reading. Is this the throw?"
_SUM = "This may be the sum of the last throw. Is it a die?"
_CUT_SHORT = "Part of what the tower sent was lost. Is this the throw?"


class TowerThrows:
    """Turns a tower's throws into readings, and offers to keep the form of one that is confirmed.

    `teach` keeps a pattern, given a throw that was read by it. `recheck` has the tray's dice
    passed on to the roll if they are ready.
    """

    def __init__(
        self,
        tray: Tray,
        notices: Notices,
        teach: Callable[[str, Thrown | None], object],
        recheck: Callable[[], object],
    ) -> None:
        self._tray, self._tell = tray, notices.tell
        self._teach, self._recheck = teach, recheck
        # The untaught tower's latest throw to reach the tray, its line, and when it came.
        self._guess: Thrown | None = None
        self._line = ""
        self._guessed_at = -math.inf
        self._last_sum, self._summed_at = 0, -math.inf
        # The latest burst of similar lines: their form and number of dice; and the dice still due.
        self._burst, self._still_due = ("", 0), 0

    def likeliest(self, throw: Thrown) -> Thrown:
        """Of two ways to read a line, the one that gives the dice due."""
        pool, other = self._tray.pool, throw.alternative
        return other if pool and other and len(other.dice) == pool.size else throw

    def overruns(self, throw: Thrown, in_burst: bool) -> bool:
        """Note a throw, and say whether a burst of similar lines has now given too many dice."""
        if throw.seq is not None or throw.bare:
            return False
        like, pool = (throw.guessed_form, len(throw.dice)), self._tray.pool
        repeats = in_burst and like == self._burst
        if not repeats:
            # With no roll open, lines of one die may be any number of dice.
            unasked = len(throw.dice) if len(throw.dice) > 1 else MOST_DICE
            self._burst, self._still_due = like, pool.size if pool else unasked
        self._still_due -= len(throw.dice)
        return repeats and self._still_due < 0

    def warn_of_animation(self, line: str, pattern: str) -> None:
        """Ask a person to check the dice: the first lines of the burst have counted already."""
        wait = "Always wait for its last line", partial(self._teach, pattern + SETTLING_MARK, None)
        self._tell(
            f"The tower went on, to “{line[:60]}”. That may be an animation: check the dice.",
            bad=True,
            actions=[wait],
        )

    def reading(self, throw: Thrown, now: float) -> Reading | None:
        """What to give the tray, or None if the throw only trails a better one."""
        held = self._held_guess()
        if held and throw.bare and not held.bare and now - self._guessed_at < _TRAILING:
            return None
        doubt = self._doubt(throw, now)
        if len(throw.dice) > 1:
            self._last_sum, self._summed_at = sum(die.value for die in throw.dice), now
        # Dice in two forms are never one throw: the earlier ones were an animation.
        other_form = held is not None and held.guessed_form != throw.guessed_form
        whole = other_form or throw.guessed_form.endswith(SETTLING_MARK)
        return Reading(throw.dice, Source.TOWER, not doubt, whole, doubt)

    def ask_about(self, line: str, throw: Thrown, now: float) -> None:
        """An untaught tower's throw is now in the tray. Ask the GM whether it was read right."""
        self._guess, self._line, self._guessed_at = throw, line[:60], now
        if self._held_guess():
            held = self._tray.held
            confirm = "Yes, and always read lines like it", partial(self.confirm, throw, held)
            faces = write_faces(held, ", ")
            self._tell(f"The tower sent “{self._line}”. Is the throw {faces}?", actions=[confirm])

    def confirm(self, throw: Thrown, dice: tuple[ReadDie, ...] = ()) -> None:
        """A person says that this line was a throw: keep its form, and let its dice count.

        `dice` are all that the person was shown, if the line was the last of several.
        """
        waiting, self._guess = self._held_guess(), None
        self._teach(throw.guessed_form, replace(throw, sure=True))
        if waiting and self._tray.held == (dice or throw.dice):
            self._tray.confirm()
            self._recheck()
        self._tell("Only lines of that form count now. Settings → Tower can forget it.")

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

    def _doubt(self, throw: Thrown, now: float) -> str:
        """Why a person must look at the throw; empty if it is sure."""
        pool, faces = self._tray.pool, [die.value for die in throw.dice]
        if throw.guessed_form:
            return _UNTAUGHT
        if throw.bare and not (throw.sure and pool and pool.size == len(faces)):
            return _BARE
        if throw.seq is None and faces == [self._last_sum] and now - self._summed_at < _SUM_WITHIN:
            return _SUM
        return "" if throw.sure else _CUT_SHORT

    def _held_guess(self) -> Thrown | None:
        """The untaught tower's throw, while it waits in the tray for a person."""
        tray, guess = self._tray, self._guess
        waits = guess and tray.in_doubt and tray.held[-len(guess.dice) :] == guess.dice
        return guess if waits else None
