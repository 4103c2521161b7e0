"""When two names are the same, and how a report lists them."""

import re
import unicodedata
from collections.abc import Iterable

from moondice.rules.words import listed

_MOST_LISTED = 12


def strict_key(name: str) -> str:
    """Equal for names that differ only in case, spacing and style of apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def loose_key(name: str) -> str:
    """Also equal for “The Crows”, “Crows” and “Crows, The”."""
    return re.sub(r"^the |(, ?the| \(the\))$", "", strict_key(name))


def quoted(text: str) -> str:
    words = " ".join(text[:200].split())
    return f"“{words[:40]}{'…' if words[40:] else ''}”"


def some_of(words: Iterable[object]) -> str:
    """A list that is cut short if it is long, with a count of the rest."""
    each = list(dict.fromkeys(map(str, words)))
    rest = len(each) - _MOST_LISTED
    return listed([*each[:_MOST_LISTED], f"{rest} more"] if rest > 1 else each)
