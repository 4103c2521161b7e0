"""Keeps what has been worked out from frozen values, for as long as they are in use."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeVar

from moondice.rules.engine.rulebook import Rulebook
from moondice.rules.model.campaign import Campaign

T = TypeVar("T")
Memory = dict[Hashable, Any]

_sheets_of = attrgetter(*Campaign.model_fields.keys() - {"roll", "last", "rolls", "ids"})


def recall(memory: Memory, key: Hashable, work_out: Callable[[], T]) -> T:
    if key not in memory:
        memory[key] = work_out()
    value: T = memory[key]
    return value


def memory_of(*values: object) -> Memory:
    """The same dictionary for the very same objects. Comparing their contents would be slow."""
    memory = _memory(*map(id, values))
    memory[memory_of] = values  # kept alive, so that Python cannot reuse their `id()`s
    return memory


def memory_of_sheets(campaign: Campaign, rulebook: Rulebook) -> Memory:
    """The same dictionary for every campaign that differs from this one only in its rolls."""
    return memory_of(rulebook, *_sheets_of(campaign))


@lru_cache(maxsize=64)  # enough that a move's previews do not evict the real game's entries
def _memory(*ids: int) -> Memory:
    return {}
