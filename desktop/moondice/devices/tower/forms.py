"""The lines that towers are known to print. Only a whole line ever matches."""

import re
from collections.abc import Sequence

from moondice.devices.reading import ReadDie
from moondice.devices.tower.meanings import UNKNOWN, Hello, Meaning, Rejected, Thrown, Trigger
from moondice.rules.dice import MOST_DICE

# Any whole number, so that a 7 or a 255 is rejected aloud and not passed over as chatter.
NUMBER = r"-?[0-9]+"
DIE = rf"m?{NUMBER}"
DICE = rf"{DIE}(?:(?: *, *| +){DIE})*"


def _form(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_HELLO = _form(r"hello +moondice +([0-9]+)(?: +(.*))?")
_ROLL = _form(rf"roll +([0-9]+) +({DICE})")
_TRIG = _form(r"trig +([0-9]+)")
_BROKEN = _form(r"(?:roll|trig)(?: +[0-9].*)?")
_ONE_DIE = _form(rf"(?:dice: +|you rolled an? +)({DIE})!?")
_NUMBERED = _form(rf"dice *[0-9]+ *: *{DIE}(?:[ ,]+dice *[0-9]+ *: *{DIE})*")
_AFTER_COLON = _form(rf": *({DIE})")
_DIE = _form(DIE)

BARE = _form(DICE)
SETTLING = _form(rf"dice:({DICE})")
HOBBY_TRIGGER = _form(r"trigger activated!.*")


def protocol_meaning(text: str) -> Meaning | None:
    if found := _HELLO.fullmatch(text):
        if found[1] != "1":
            return Rejected(f"the tower speaks version {found[1][:8]}, and Moondice speaks 1")
        return Hello((found[2] or "")[:40])
    if found := _ROLL.fullmatch(text):
        return throw_of(dice_words(found[2]), int(found[1]))
    if found := _TRIG.fullmatch(text):
        return Trigger(int(found[1]))
    if _BROKEN.fullmatch(text):
        return Rejected("expected a line like ROLL 1 6 4 m5, or TRIG 1")
    return None


def hobby_meaning(text: str) -> Meaning:
    if BARE.fullmatch(text):
        return throw_of(dice_words(text))
    if found := _ONE_DIE.fullmatch(text) or SETTLING.fullmatch(text):
        return throw_of(dice_words(found[1]))
    if _NUMBERED.fullmatch(text):
        return throw_of(_AFTER_COLON.findall(text))
    return Trigger() if HOBBY_TRIGGER.fullmatch(text) else UNKNOWN


def dice_words(text: str) -> list[str]:
    return _DIE.findall(text)


def throw_of(words: Sequence[str], seq: int | None = None) -> Thrown | Rejected:
    """Only a tower that marks a moon die has shown that it can tell colours."""
    if len(words) > MOST_DICE:
        return Rejected(f"that is {len(words)} dice, and the limit for one throw is {MOST_DICE}")
    marks = [word[0] in "mM" for word in words]
    dice = []
    for word, moon in zip(words, marks, strict=True):
        face = word[1:] if moon else word
        if len(face) != 1 or face not in "123456":
            return Rejected(f"a die cannot show {face[:12]}")
        dice.append(ReadDie(int(face), "moon" if moon else "ordinary" if any(marks) else None))
    return Thrown(tuple(dice), seq)
