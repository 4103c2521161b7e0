"""Tells a one-key command from the first letter of a sentence that nothing asked for."""

from collections.abc import Callable
from typing import NamedTuple

from moondice.ui.parts import Command

PAUSE_MS = 400  # a key counts as a command if no other follows within this time
# After a command that asks for words, a letter this soon means that a word was being typed.
_TYPING_PACE_MS = 250
_SLOW_TYPING_MS = 1500


class Stroke(NamedTuple):
    """A key that types a letter, and the command that it stands for, if any."""

    letter: str
    time_ms: int
    command: Command | None = None


class KeySorter:
    """Sends each key that no field wanted to a command, to the dice, or to the stray words.

    It guesses from the speed of typing, so no command that throws dice may have a plain letter.
    """

    def __init__(
        self,
        on_dice: Callable[[str], object],
        on_words: Callable[[str, Command | None], object],
    ) -> None:
        self._on_dice, self._on_words = on_dice, on_words
        self.held: Stroke | None = None  # not yet run, in case it is the first letter of a word
        self._ran: Stroke | None = None

    def press(self, stroke: Stroke) -> None:
        held, self.held = self.held, None
        ran, self._ran = self._ran, None
        if stroke.letter in "0123456789[(":
            self._run(held)
            self._on_dice(stroke.letter)
        elif held:
            self._on_words(held.letter + stroke.letter, None)
        elif stroke.command and stroke.command.asks_words:
            self._run(stroke)
        elif stroke.command or stroke.letter in "mM":
            self.held = stroke
        elif not stroke.letter.isspace():
            before = ran.letter if ran and _follows(stroke, ran, _SLOW_TYPING_MS) else ""
            self._on_words(before + stroke.letter, None)

    def pause(self) -> None:
        """No key has followed, so the one that is held was meant by itself."""
        held, self.held = self.held, None
        self._run(held)

    def runs_on(self, stroke: Stroke) -> bool:
        """Whether the key after a command only continues a word: the “e” of “never”, after N.

        If so, both letters are treated as stray words, and the command is dropped.
        """
        ran, self._ran = self._ran, None
        if not (ran and ran.command and ran.command.asks_words):
            return False
        pace = PAUSE_MS if ran.letter.isupper() else _TYPING_PACE_MS
        if (stroke.letter.islower() or stroke.letter in " .'") and _follows(stroke, ran, pace):
            self._on_words(ran.letter + stroke.letter, ran.command)
            return True
        return False

    def _run(self, stroke: Stroke | None) -> None:
        if stroke and stroke.command:
            self._ran = stroke
            stroke.command.run()
        elif stroke:
            self._on_dice(stroke.letter.lower())


def _follows(stroke: Stroke, earlier: Stroke, within_ms: int) -> bool:
    return 0 <= stroke.time_ms - earlier.time_ms < within_ms
