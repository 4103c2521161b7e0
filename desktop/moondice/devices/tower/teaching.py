"""Work out patterns from a test throw, so that a person has only to point at the right one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from moondice.devices.tower.forms import dice_words, form, throw_of
from moondice.devices.tower.hobby import hobby_meaning, read_as, with_any_numbers
from moondice.devices.tower.meanings import NOISE, Heard, Thrown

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
    return list(by_pattern.values())[:MOST_SUGGESTIONS]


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
