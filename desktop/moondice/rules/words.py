"""Small turns of phrase that receipts share."""

from collections.abc import Sequence

NUMERALS = ("0", "I", "II", "III", "IV", "V", "VI")


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else f"−{-number}" if number else "0"


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def capital(text: str) -> str:
    """Raise the first letter and, unlike `str.capitalize`, leave names alone."""
    return text[:1].upper() + text[1:]


def uncapital(text: str) -> str:
    """A label in mid-sentence. Unlike `str.lower`, it leaves names and “GM” alone."""
    return text[:1].lower() + text[1:]


def dotted(*words: str) -> str:
    """The words that are not empty, with dots between them."""
    return " · ".join(filter(None, words))
