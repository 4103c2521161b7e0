"""Keeps what has been worked out from the sheets for as long as only the rolls change."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from moondice.rules.engine.rulebook import Rulebook
from moondice.rules.model.campaign import Campaign

_ABOUT_ROLLS = {"roll", "last", "rolls", "ids"}


class _Sheets:
    """A key for all of a campaign but its rolls.

    Nothing stored ever changes, so two keys match if they hold the very same objects.
    """

    def __init__(self, campaign: Campaign, rulebook: Rulebook) -> None:
        parts = (part for name, part in vars(campaign).items() if name not in _ABOUT_ROLLS)
        self._held = (rulebook, *parts)  # kept alive, so that Python cannot reuse their `id()`s
        self._ids = tuple(map(id, self._held))

    def __hash__(self) -> int:
        return hash(self._ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Sheets) and self._ids == other._ids


def memory_of_sheets(campaign: Campaign, rulebook: Rulebook) -> dict[Hashable, Any]:
    """The same dictionary for every campaign that differs from this one only in its rolls."""
    return _memory(_Sheets(campaign, rulebook))


@lru_cache(maxsize=32)  # enough that a move's previews do not evict the real game's entry
def _memory(sheets: _Sheets) -> dict[Hashable, Any]:
    return {}
