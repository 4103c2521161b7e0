"""Recognise the forms in which hobby sketches commonly print dice.

A line is read through the very pattern that is guessed for it, so the dice that a person
confirms are the dice which that pattern will give from then on.
"""

import re
from dataclasses import replace
from functools import lru_cache

from moondice.devices.tower.forms import DICE, DIE, NUMBERED_DICE, form
from moondice.devices.tower.meanings import Meaning, Thrown
from moondice.devices.tower.pattern import LinePattern
from moondice.rules.errors import RuleError

# A label is made of these words alone, so `Dice count: 2` and `tail 4` are no throws.
_DICE_WORD = r"(?:dice|die|d6|results?|rolls?|rolled|throw|thrown|threw|faces?|pips)"
_FILLER = r"(?:you|your|the|a|an|is|are|was|shows?|final|new|last|values?|number|detected)"
_LABEL = rf"(?:{_FILLER}[ _]+)*{_DICE_WORD}(?:[ _]+(?:{_DICE_WORD}|{_FILLER}))*"
_AFTER_LABEL = r"(?: *#?[0-9]+)? *(?::|=|-?>) *"
_SENTENCE = rf"(?:you +)?(?:rolled|threw)(?: +an?)? +|{_LABEL} +(?:is|are|was|shows?) +(?:an? +)?"
_TOTAL = r"(?:[ ,;|]+\(?(?:total|sum) *[:=]? *[0-9]+\)?| *= *[0-9]+)?[!.]*"

_BARE = form(DICE)
_NUMBERED = form(rf"(){NUMBERED_DICE}({_TOTAL})")
_LABELLED = form(rf"((?:{_LABEL}{_AFTER_LABEL}|{_SENTENCE})[\[(]?){DICE}([\])]?{_TOTAL})")
_DIE_AND_COUNTER = form(rf"{DIE} +[0-9]+")


def hobby_meaning(text: str, has_tab: bool = False) -> Meaning | None:
    """An unsure throw, a rejection, or None if the line is of no known form."""
    meanings = [read_as(guess, text) for guess in _guess_forms(text, has_tab)]
    throws = [meaning for meaning in meanings if isinstance(meaning, Thrown)]
    if len(throws) > 1:
        return replace(throws[0], alternative=throws[1])
    return next(iter(throws or meanings), None)


def read_as(guess: str, text: str) -> Meaning | None:
    """What a line would mean if the tower had been taught this pattern."""
    pattern = _compile(guess)
    meaning = pattern.meaning(text) if pattern else None
    if isinstance(meaning, Thrown):
        return replace(meaning, sure=False, guessed_form=guess)
    return meaning


def with_any_numbers(text: str) -> str:
    """Part of a line, as a pattern in which its counters, times and totals may change."""
    return re.sub(r"(?:(?<![\w-])-)?[0-9]+(?:\.[0-9]+)?", "{number}", text)


def _guess_forms(text: str, has_tab: bool) -> list[str]:
    """The patterns that may fit a line, likeliest first."""
    if _BARE.fullmatch(text):
        if has_tab and _DIE_AND_COUNTER.fullmatch(text):
            return ["{dice}", "{die} {number}"]
        return ["{dice}"]
    for placeholder, known in (("{numbered}", _NUMBERED), ("{dice}", _LABELLED)):
        if found := known.fullmatch(text):
            return [with_any_numbers(found[1]) + placeholder + with_any_numbers(found[2])]
    return []


@lru_cache(maxsize=64)
def _compile(guess: str) -> LinePattern | None:
    try:
        return LinePattern(guess)
    except RuleError:
        return None  # The line is too long for a pattern, or has braces in it.
