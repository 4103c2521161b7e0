"""Reads a clock as a GM would jot it down, such as “Fire spreads 3/8”."""

import re
from typing import NamedTuple

from moondice.rules.core.clocks.progress import USUAL_SIZES, add_clock, check_size, fill_clock
from moondice.rules.engine.game import Draft
from moondice.rules.engine.moves import move_kind
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.clock import MOST_SEGMENTS, ClockKind, Visibility

_SPELT = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_NUMBER = rf"(?:\d{{1,4}}|\b(?:{_SPELT}))"
_SIZE = rf"(?P<size>{_NUMBER})"
_UNIT = r"(?:[\s-]*(?:segments?|segs?|parts?|ticks?|wedges?|slices?|clock)){1,2}"
_OUT_OF = r"\s*(?:[/\\⁄]|(?:out\s+)?of)\s*"
_PROGRESS = rf"(?:\bat\s+)?(?P<filled>{_NUMBER}){_OUT_OF}{_SIZE}(?:{_UNIT})?"
_MARKED = rf"(?P<filled>{_NUMBER})\s+(?:filled|ticked|marked)"
_COUNTS = (
    _PROGRESS,
    rf"(?:\ban?\s+)?{_SIZE}{_UNIT}",
    rf"\bsize[\s:]*{_SIZE}",
    rf"{_PROGRESS}\s+(?:filled|ticked|marked)",
    rf"(?:\ban?\s+)?{_SIZE}(?:{_UNIT})?,?\s+(?:with\s+)?{_MARKED}",
)
_BRACKETED = [rf"[(\[{{]\s*{one}\s*[)\]}}]" for one in (*_COUNTS, rf"/?\s*{_SIZE}")]
# What may stand between a name and its count.
_GAP = r"\s*(?:[,:;=@|–—-]\s*)?"
_NAME = r"(?P<name>.*?\S)"
# Left as text for `re` to compile on first use, since compiling them all would slow the launch.
_FORMS = (
    *(rf"{_NAME}{_GAP}{one}\.?" for one in _BRACKETED),
    *(rf"{_NAME}{_GAP}(?<![\d/]){one}\.?" for one in _COUNTS),
    rf"{_NAME}{_GAP}(?<![\d/])/\s*{_SIZE}",
    rf"{_NAME}\s*(?:[,:=]|\s[–—-])\s+(?P<size>\d{{1,2}})",
    # A count may come first, though not spelt out, as “One of two doors” is a name.
    *(rf"{one}{_GAP}(?P<name>\S.*)" for one in _BRACKETED),
    *(rf"(?=\d){one}(?![\w/]){_GAP}(?P<name>\S.*)" for one in _COUNTS[:2]),
)
# A bare number after one of these words says which one, as in “Pier 4”.
_NUMBERED = re.compile(
    r"(#|\b(act|barge|bay|berth|block|cell|chapter|day|deck|district|dock|floor|gate|level|lot|no\.?"
    r"|number|part|phase|pier|platform|room|round|route|sector|stage|step|unit|ward|warehouse))$",
    re.IGNORECASE,
)
_LONGEST = 300  # characters; longer text, such as a pasted page, is all taken as the name


class ClockWords(NamedTuple):
    """What a line of words says about a new clock."""

    name: str
    size: int = USUAL_SIZES[0]
    filled: int = 0

    def __str__(self) -> str:
        return f"“{self.name}”, at {self.filled}/{self.size}"


def read_clock(words: str) -> ClockWords:
    """A number stays in the name unless it is plainly a count, or is a usual size."""
    clock = _read(" ".join(words.split()))
    check_size(clock.size)
    if clock.filled > clock.size:
        raise RuleError(
            f"A clock of {clock.size} cannot be at {clock.filled}. "
            "If that is part of its name, put the size after it, like 0/4."
        )
    return clock


def describe_words(words: str) -> str:
    """The clock that these words would make, or why they would make none."""
    try:
        return f"Enter makes {read_clock(words)}." if words.strip() else ""
    except RuleError as error:
        return str(error)


@move_kind
def write_clock(
    draft: Draft,
    words: str,
    *,
    kind: ClockKind = "danger",
    visibility: Visibility = "shown",
    owner: Id | None = None,
) -> None:
    """Make the clock that the words describe."""
    read = read_clock(words)
    clock = add_clock(draft, read.name, read.size, kind=kind, visibility=visibility, owner=owner)
    fill_clock(draft, clock.id, read.filled)


def _read(words: str) -> ClockWords:
    if len(words) > _LONGEST:
        return ClockWords(words)
    if any(re.fullmatch(one, words, re.IGNORECASE) for one in (_PROGRESS, *_BRACKETED)):
        raise RuleError("A clock needs a name.")
    for form in _FORMS:
        if found := re.fullmatch(form, words, re.IGNORECASE):
            size, filled = _number(found["size"]), _number(found.groupdict().get("filled") or "0")
            # “Heist (1888)” is a name, but “Ages 0/49” is a size to be refused.
            if size <= MOST_SEGMENTS or "filled" in found.re.groupindex:
                return ClockWords(found["name"], size, filled)
    name, _, last = words.rpartition(" ")
    if name and last in map(str, USUAL_SIZES) and not _NUMBERED.search(name):
        return ClockWords(name, int(last))
    return ClockWords(words)


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else _SPELT.split("|").index(word.casefold())
