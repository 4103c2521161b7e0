"""The protocol's lines, and the pieces that every form is made of. Only whole lines match."""

import re
from collections.abc import Sequence

from moondice.devices.tower.meanings import Hello, Meaning, Rejected, Thrown, Trigger
from moondice.devices.tray.reading import ReadDie
from moondice.rules.dice import MOST_DICE

# Any whole number, so that a 7 or a 255 is rejected with a message, and not ignored.
NUMBER = r"-?[0-9]+"
DIE = rf"m?{NUMBER}"
DICE = rf"{DIE}(?:(?: *, *| +){DIE})*"
# As in `Dice 1: 3, Dice 2: 5`.
_DIE_LABEL = r"(?:dice|die|d) *#?[0-9]+ *[:=] *"
NUMBERED_DICE = rf"{_DIE_LABEL}{DIE}(?:[ ,;|]+{_DIE_LABEL}{DIE})*"


def form(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_HELLO = form(r"hello +moondice +([0-9]+)(?: +(.*))?")
_ROLL = form(rf"roll +([0-9]+) +({DICE})")
_TRIG = form(r"trig +([0-9]+)")
_DIE_WORD = form(rf"(?:{_DIE_LABEL})?({DIE})")

BROKEN_PROTOCOL = form(r"(?:roll|trig)(?: +[0-9].*)?")
SETTLING = form(rf"dice:{DICE}")
HOBBY_TRIGGER = form(r"trigger activated!.*")


def protocol_meaning(text: str) -> Meaning | None:
    if found := _HELLO.fullmatch(text):
        if found[1] != "1":
            return Rejected(f"the tower speaks version {found[1][:8]}, and Moondice speaks 1")
        return Hello((found[2] or "")[:40])
    if found := _ROLL.fullmatch(text):
        return throw_of(dice_words(found[2]), int(found[1]))
    if found := _TRIG.fullmatch(text):
        return Trigger(int(found[1]))
    return None


def dice_words(text: str) -> list[str]:
    """Each die of a text that matches DICE or NUMBERED_DICE."""
    return _DIE_WORD.findall(text)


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
