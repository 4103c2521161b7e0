"""What a cell says, in the ways in which people write a tier, a hold or a status."""

import re
from collections.abc import Mapping

from moondice.campaign.exchange.names import strict_key
from moondice.rules.core.crew.factions import hold_kinds
from moondice.rules.engine.game import Game
from moondice.rules.words import NUMERALS

# For each column: the value of each word that it may hold, and how a refusal describes them.
Choices = dict[str, tuple[Mapping[str, str | int], str]]

_TIERS = {word.lower(): tier for tier, one in enumerate(NUMERALS) for word in (one, str(tier))}
_STATUS_WORDS = {
    -3: "war",
    -2: "hostile",
    -1: "interfering",
    0: "neutral -0",
    1: "helpful",
    2: "friendly",
    3: "allies allied ally",
}
_STATUSES = {
    word: status
    for status, words in _STATUS_WORDS.items()
    for word in (str(status), f"{status:+}", *words.split())
}
HOLDS = {"w": "weak", "weak": "weak", "s": "strong", "strong": "strong"}
_MOST_HOLD = 999
_NOTHING = re.compile(r"[-−–—‐‒]+|\?+|#?n/a|n\.a\.|none|null|tbd", re.IGNORECASE)


def choices(game: Game) -> Choices:
    """What each column may hold in this campaign."""
    counted: dict[str, str | int] = {str(hold): hold for hold in range(_MOST_HOLD + 1)}
    return {
        "tier": (_TIERS, "0 to 6, or I to VI"),
        "quality": (_TIERS, "0 to 6"),
        "status": (_STATUSES, "−3 to +3, or a word such as friendly or at war"),
        "hold": (
            (HOLDS, "weak or strong")
            if hold_kinds(game)
            else ({**HOLDS, **counted}, f"a number from 0 to {_MOST_HOLD}")
        ),
    }


def says_nothing(cell: str) -> bool:
    """Whether a cell holds only a placeholder, such as a dash or “n/a”."""
    return bool(_NOTHING.fullmatch(cell))


def value_of(column: str, cell: str, values: Mapping[str, str | int]) -> str | int | None:
    """A cell's value, or None. If it is given twice, as in “+1 (helpful)”, both must agree."""
    text = re.sub("[−–—‐‒]", "-", strict_key(cell[:100])).removeprefix(column)
    text = re.sub(r"([-+]) (?=\d)", r"\1", text.strip())
    if re.fullmatch(r"\( ?[1-9].*\)", text):
        return None  # An accountant's “(2)” is −2, and anybody else's is 2.
    words = [word for word in re.split(r"[\s():/]+", text) if word not in ("", "-", "at")]
    meant = {values.get(re.sub(r"(?<=.)([.,]0*)?(e\+0+)?$", "", word)) for word in words}
    return meant.pop() if len(meant) == 1 else None
