"""The typed settings of rolls and prompts.

They are stored as one flat table of keys, which the core and several variants share. Each declares
its own keys in a model, and reads them through it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from posix import environ as _environ
from typing import Any, Self

from pydantic import ConfigDict

from moondice.rules.errors import RuleError
from moondice.rules.frozen import Frozen, Id
from moondice.rules.model.pending import Pending

environ = {key.decode() for key in _environ}


@dataclass(frozen=True)
class Prefixed:
    """Marks a dictionary whose items are each stored under this prefix and their own key.

    `here: Annotated[dict[Id, bool], Prefixed("here ")]` is stored as `"here character-1": true`.
    """

    prefix: str


class Settings(Frozen):
    """Some of the keys of a roll or prompt. Each has a default, since any may be absent."""

    model_config = ConfigDict(extra="ignore")

    @classmethod
    def of(cls, pending: Pending) -> Self:
        data: dict[str, Any] = dict(pending.settings)
        for name, prefix in _prefixes(cls).items():
            data[name] = {
                key.removeprefix(prefix): value
                for key, value in pending.settings.items()
                if key.startswith(prefix)
            }
        return cls.model_validate(data)

    @classmethod
    def declares(cls, key: str) -> bool:
        prefixes = _prefixes(cls)
        plain = key in cls.model_fields and key not in prefixes
        return plain or key.startswith(tuple(prefixes.values()))


class CommonSettings(Settings):
    """What any roll or prompt may have."""

    who: Id = ""
    private: bool = False


def check_settings(pending: Pending, keys: Iterable[str], models: list[type[Settings]]) -> None:
    """Refuse any of `keys` that no model declares, and any value of the wrong type."""
    if "CHECK_SETTINGS" not in environ:  # until every kind has its model
        return
    for key in keys:
        if not any(model.declares(key) for model in models):
            raise RuleError(f"“{pending.kind}” has no setting called “{key}”.")
    for model in models:
        model.of(pending)


@cache
def _prefixes(model: type[Settings]) -> dict[str, str]:
    return {
        name: mark.prefix
        for name, field in model.model_fields.items()
        for mark in field.metadata
        if isinstance(mark, Prefixed)
    }
