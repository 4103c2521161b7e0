"""Work out patterns from a test throw, so that a person has only to point at the right one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from moondice.devices.tower.forms import dice_words, form, throw_of
from moondice.devices.tower.hobby import hobby_meaning, read_as, with_any_numbers
from moondice.devices.tower.meanings import NOISE, Heard, Thrown
from moondice.devices.tower.pattern import SETTLING_MARK
from moondice.rules.dice import MOST_DICE

MOST_SUGGESTIONS = 4

_NUMBER = r"(?:(?<![a-z])m|(?<![\w-])-)?[0-9]+(?:\.[0-9]+)?"
_ONE_NUMBER = form(_NUMBER)
_RUN_OF_NUMBERS = form(rf"{_NUMBER}(?:(?: *, *| +){_NUMBER})*")


@dataclass(frozen=True)
class Suggestion:
    """A line that may be the throw, with the dice that one pattern finds in it."""

    line: str
    throw: Thrown

    @property
    def pattern(self) -> str:
        return self.throw.guessed_form


def suggest(lines: Sequence[Heard]) -> list[Suggestion]:
    """One suggestion for each form among the lines of a test throw, likeliest first."""
    worded: list[Suggestion] = []
    bare: list[Suggestion] = []
    unknown: list[Suggestion] = []
    # What the decoder made of a run of lines is better than any one of them read alone.
    newest_first = list(lines)[::-1]
    for heard in sorted(newest_first, key=lambda one: not isinstance(one.meaning, Thrown)):
        if heard.meaning == NOISE:
            continue
        known = heard.meaning if isinstance(heard.meaning, Thrown) else hobby_meaning(heard.line)
        if isinstance(known, Thrown):
            throws = filter(None, [known, known.alternative])
            (bare if known.bare else worded).extend(Suggestion(heard.line, t) for t in throws)
        else:
            meanings = (read_as(guess, heard.line) for guess in _possible_forms(heard.line))
            unknown += [Suggestion(heard.line, m) for m in meanings if isinstance(m, Thrown)]
    by_pattern: dict[str, Suggestion] = {}
    for suggestion in (*worded, *bare, *unknown):
        by_pattern.setdefault(suggestion.pattern, suggestion)
    found = [one for each in by_pattern.values() for one in _if_repeated(each, newest_first)]
    return found[:MOST_SUGGESTIONS]


def as_settling(throw: Thrown) -> Thrown:
    """The throw, as the last frame of an animation that is printed in the same form."""
    return replace(throw, guessed_form=throw.guessed_form + SETTLING_MARK)


def _if_repeated(suggestion: Suggestion, newest_first: Sequence[Heard]) -> list[Suggestion]:
    """A form that came in a burst is an animation, or else dice that come one to a line."""
    throw, frames = suggestion.throw, []
    for heard in dropwhile(lambda one: one.line != suggestion.line, newest_first):
        frame = read_as(suggestion.pattern, heard.line)
        if isinstance(frame, Thrown) and len(frame.dice) == len(throw.dice):
            frames.append(frame)
        if not heard.in_burst:
            break
    if throw.bare or len(frames) < 2:
        return [suggestion]
    animation = replace(suggestion, throw=as_settling(throw))
    if len(throw.dice) > 1 or len(frames) > MOST_DICE:
        return [animation]
    singly = replace(throw, dice=tuple(frame.dice[0] for frame in reversed(frames)))
    return [replace(suggestion, throw=singly), animation]


def _possible_forms(line: str) -> Iterator[str]:
    """In a line of no known form, the dice are all the numbers from 1 to 6, or one run of them."""
    spans: list[tuple[int, int, str]] = []
    for run in _RUN_OF_NUMBERS.finditer(line):
        if _are_dice(run[0]):
            spans.append((*run.span(), "{dice}"))
        else:
            numbers = _ONE_NUMBER.finditer(line, *run.span())
            spans += [(*number.span(), "{die}") for number in numbers if _are_dice(number[0])]
    # A digit that ends a word, as in `left1=4`, is more likely a name than a die.
    spans = [span for span in spans if not line[: span[0]][-1:].isalpha()] or spans
    if spans:
        yield _form_with(line, spans)
    for span in sorted(spans, key=lambda one: one[0] - one[1]):
        yield _form_with(line, [span])


def _are_dice(numbers: str) -> bool:
    return not re.search(r"[.-]", numbers) and isinstance(throw_of(dice_words(numbers)), Thrown)


def _form_with(line: str, spans: Sequence[tuple[int, int, str]]) -> str:
    pattern, done = "", 0
    for start, end, placeholder in spans:
        pattern, done = pattern + with_any_numbers(line[done:start]) + placeholder, end
    return pattern + with_any_numbers(line[done:])
