"""The typed settings of rolls and prompts.

They are stored as one flat table of keys, which the core and several variants share. Each declares
its own keys in a model, and reads them through it.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Self, cast

from pydantic import ConfigDict

from moondice.rules.errors import RuleError
from moondice.rules.frozen import Frozen, Id, Whole
from moondice.rules.model.pending import Pending, Setting


@dataclass(frozen=True)
class Prefixed:
    """Marks a dictionary whose items are each stored under this prefix and their own key.

    `here: Annotated[dict[Id, bool], Prefixed("here ")]` is stored as `"here character-1": true`.
    """

    prefix: str

    def item(self, key: str) -> str | None:
        """The dictionary's own key for this stored one; None if it belongs elsewhere."""
        return key.removeprefix(self.prefix) if key.startswith(self.prefix) else None


@dataclass(frozen=True)
class Matching:
    """Like `Prefixed`, for stored keys that match a pattern. Its one group is the item's key."""

    pattern: str

    def item(self, key: str) -> str | None:
        found = re.fullmatch(self.pattern, key, re.DOTALL)
        return found[1] if found else None


class Settings(Frozen):
    """Some of the keys of a roll or prompt. Each has a default, since any may be absent."""

    model_config = ConfigDict(extra="ignore")

    @classmethod
    def of(cls, pending: Pending) -> Self:
        return cast(
            Self, _read_once(cls, tuple(pending.settings), tuple(pending.settings.values()))
        )

    @classmethod
    def declares(cls, key: str) -> bool:
        families = _families(cls)
        plain = key in cls.model_fields and key not in families
        return plain or any(family.item(key) is not None for family in families.values())


class CommonSettings(Settings):
    """What any roll or prompt may have."""

    who: Id = ""
    private: bool = False


class RollSettings(CommonSettings):
    """What any roll may have."""

    trait: str = ""  # the action or attribute rolled
    extra: Whole = 0  # dice that the GM adds or takes away


def check_settings(pending: Pending, keys: Iterable[str], models: list[type[Settings]]) -> None:
    """Refuse any of `keys` that no model declares, and any value of the wrong type."""
    for key in keys:
        if not any(model.declares(key) for model in models):
            raise RuleError(f"“{pending.kind}” has no setting called “{key}”.")
    for model in models:
        # Bypass the cache, which treats `True` and 1 as the same.
        _read(model, pending.settings.items())


def _read(model: type[Settings], stored: Collection[tuple[str, Setting]]) -> Settings:
    data: dict[str, Any] = dict(stored)
    for name, family in _families(model).items():
        data[name] = {
            item: value for key, value in stored if (item := family.item(key)) is not None
        }
    return model.model_validate(data)


@lru_cache(maxsize=512)
def _read_once(
    model: type[Settings], keys: tuple[str, ...], values: tuple[Setting, ...]
) -> Settings:
    """A cached `_read`, since one click reads the same roll's settings about a hundred times."""
    return _read(model, list(zip(keys, values, strict=True)))


@cache
def _families(model: type[Settings]) -> dict[str, Prefixed | Matching]:
    """The model's fields that each stand for many stored keys."""
    return {
        name: mark
        for name, field in model.model_fields.items()
        for mark in field.metadata
        if isinstance(mark, Prefixed | Matching)
    }
