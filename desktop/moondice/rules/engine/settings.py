"""The typed settings of rolls and prompts.

They are stored as one flat table of keys, which the core and several variants share. Each declares
its own keys in a model, and reads them through it.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Self, cast

from pydantic import create_model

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


class Settings:
    """Declares some keys of a roll or prompt, as a pydantic model declares its fields.

    Each has a default, since any may be absent. As with a move's arguments, the model itself is
    made on first use: there are a hundred, and an evening needs few of them.
    """

    @classmethod
    def of(cls, pending: Pending) -> Self:
        return cast(Self, cls._read_once(tuple(pending.settings), tuple(pending.settings.values())))

    @classmethod
    def check(cls, pending: Pending) -> None:
        # Bypass the cache, which treats `True` and 1 as the same.
        cls._read(pending.settings.items())

    @classmethod
    def declares(cls, key: str) -> bool:
        families = cls._families()
        plain = key in cls._model().model_fields and key not in families
        return plain or any(family.item(key) is not None for family in families.values())

    @classmethod
    @lru_cache(maxsize=512)
    def _read_once(cls, keys: tuple[str, ...], values: tuple[Setting, ...]) -> Frozen:
        """A cached `_read`, since one click reads the same settings about a hundred times."""
        return cls._read(list(zip(keys, values, strict=True)))

    @classmethod
    def _read(cls, stored: Collection[tuple[str, Setting]]) -> Frozen:
        data: dict[str, Any] = dict(stored)
        for name, family in cls._families().items():
            data[name] = {
                item: value for key, value in stored if (item := family.item(key)) is not None
            }
        return cls._model().model_validate(data)

    @classmethod
    @cache
    def _model(cls) -> type[Frozen]:
        bases: Any = cls, Frozen
        return create_model(cls.__name__, __base__=bases, __cls_kwargs__={"extra": "ignore"})

    @classmethod
    @cache
    def _families(cls) -> dict[str, Prefixed | Matching]:
        """The fields that each stand for many stored keys."""
        return {
            name: mark
            for name, field in cls._model().model_fields.items()
            for mark in field.metadata
            if isinstance(mark, Prefixed | Matching)
        }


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
        model.check(pending)
