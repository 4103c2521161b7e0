"""A tower's form of line, such as `left={die} white={moon}`.

It is a template and not a regular expression, so that no pattern can hang on a line.
"""

import re
from dataclasses import replace

from moondice.devices.tower.forms import DICE, DIE, NUMBER, NUMBERED_DICE, dice_words, throw_of
from moondice.devices.tower.lines import LONGEST_LINE
from moondice.devices.tower.meanings import Meaning, Thrown, Trigger
from moondice.rules.errors import RuleError

# Marks a form that is printed over and over while dice settle, so that only the last line counts.
SETTLING_MARK = "{settling}"
# A placeholder takes the whole of a number: {any} must not leave it the 5 of 255 or of 1.5.
_WHOLE = r"(?<![0-9])(?<![0-9]\.)((?>%s))(?!\.[0-9])"
_PLACEHOLDERS = {
    "{die}": _WHOLE % DIE,
    "{moon}": _WHOLE % NUMBER,
    "{dice}": _WHOLE % DICE,
    "{numbered}": _WHOLE % NUMBERED_DICE,
    "{number}": rf"(?>{NUMBER}(?:\.[0-9]+)?)",
    "{any}": ".*?",
    "{trigger}": "",
    SETTLING_MARK: "",
}
_DICE_PLACEHOLDERS = ("{die}", "{moon}", "{dice}", "{numbered}")
_MOST_ANYS = 2


class LinePattern:
    """Reads the lines of one form. A pattern that makes no sense raises `RuleError`."""

    def __init__(self, text: str) -> None:
        self.text = text.strip()
        parts = [part for part in re.split(r"(\{[a-z]+\})", self.text.lower()) if part]
        _check(text, parts)
        self._placeholders = [part for part in parts if part in _DICE_PLACEHOLDERS]
        self._form = re.compile("".join(map(_as_regex, parts)), re.IGNORECASE)
        wording = "".join(part for part in parts if part not in _PLACEHOLDERS).strip(" ,;")
        # Whether nothing but numbers marks a line as being of this form.
        self.is_bare = bool(self._placeholders) and not wording and "{numbered}" not in parts
        self.settles = SETTLING_MARK in parts

    def meaning(self, text: str) -> Meaning | None:
        found = self._form.fullmatch(text)
        if not found:
            return None
        if not self._placeholders:
            return Trigger()
        words = [
            f"m{word}" if placeholder == "{moon}" else word
            for placeholder, taken in zip(self._placeholders, found.groups(), strict=True)
            for word in dice_words(taken)
        ]
        meaning = throw_of(words)
        return replace(meaning, bare=self.is_bare) if isinstance(meaning, Thrown) else meaning


def _as_regex(part: str) -> str:
    return (
        _PLACEHOLDERS[part]
        if part in _PLACEHOLDERS
        else " ++".join(map(re.escape, re.split(" +", part)))
    )


def _check(text: str, parts: list[str]) -> None:
    if len(text) > LONGEST_LINE:
        raise RuleError(f"The pattern is longer than a line can be ({LONGEST_LINE} bytes).")
    if not (text.isascii() and text.isprintable()):
        raise RuleError("A tower's lines are plain ASCII, so the pattern must be too.")
    for part in parts:
        if re.fullmatch(r"\{[a-z]+\}", part) and part not in _PLACEHOLDERS:
            raise RuleError(f"There is no {part[:20]}. Use {', '.join(_PLACEHOLDERS)}.")
    has_dice = any(part in _DICE_PLACEHOLDERS for part in parts)
    if has_dice and "{trigger}" in parts:
        raise RuleError("A line gives dice or is a {trigger}, never both.")
    if not has_dice and "{trigger}" not in parts:
        raise RuleError("Copy the tower's line, and put {die} where its number stands.")
    if parts.count("{any}") > _MOST_ANYS:
        raise RuleError(f"A pattern can have {{any}} at most {_MOST_ANYS} times.")
    worded = any(part.strip() for part in parts if part not in _PLACEHOLDERS)
    if not worded and (parts[0] == "{any}" or not has_dice):
        raise RuleError("That would match boot text too. Include some of the line's words.")
