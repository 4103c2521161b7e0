"""Where data does not fit its model, and why, in words for the user.

msgspec stops at the first fault, speaks of Python's types, and does not name dictionary keys.
"""

from collections.abc import Iterator, Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Meta, Struct, ValidationError, convert
from msgspec.structs import fields

from moondice.rules.words import count, listed

UNKNOWN = "there is no such key"
MISSING = "it is missing"

Path = tuple[str | int, ...]

_NOUNS = {
    "bool": "true or false",
    "datetime": "a date and time, with its time zone",
    "dict": "a table of keys and values",
    "float": "a number",
    "int": "a whole number",
    "str": "text",
    "tuple": "a list, in [ ]",
}


class Fault(Struct, frozen=True):
    path: Path
    reason: str
    # Beside an unknown key, those that are known.
    known: tuple[str, ...] = ()


class Invalid(ValueError):
    def __init__(self, model: type[Struct], data: object) -> None:
        # A misspelt key also shows up as a missing one, and the misspelling is the cause.
        self.faults = sorted(_faults(model, data, ()), key=lambda one: one.reason != UNKNOWN)
        self.first = self.faults[0]
        subject = " ".join(map(str, self.first.path)).replace("_", " ") or model.__name__
        super().__init__(f"{subject}: {self.first.reason}")


def _faults(kind: Any, data: object, path: Path) -> list[Fault]:
    try:
        convert(data, kind, strict=False)
    except ValidationError as error:
        whole, limits = _unwrapped(kind)
        if inner := list(_within(whole, data, path)):
            return inner
        if _is_model(whole) and isinstance(data, Mapping):
            return [Fault(path, str(error))]  # from the model's own `__post_init__`
        return [Fault(path, f"it should {_wanted(whole, limits, data)}")]
    return []


def _within(kind: Any, data: object, path: Path) -> Iterator[Fault]:
    parts = get_args(kind)
    if _is_model(kind) and isinstance(data, Mapping):
        known = kind.__struct_fields__
        yield from (Fault((*path, key), UNKNOWN, known) for key in data if key not in known)
        for field in fields(kind):
            if field.name in data:
                yield from _faults(field.type, data[field.name], (*path, field.name))
            elif field.required:
                yield Fault((*path, field.name), MISSING)
    elif get_origin(kind) is dict and isinstance(data, Mapping):
        for key, value in data.items():
            yield from _faults(parts[0], key, (*path, key))
            yield from _faults(parts[1], value, (*path, key))
    elif get_origin(kind) is tuple and isinstance(data, list | tuple):
        for place, value in enumerate(data):
            yield from _faults(parts[0], value, (*path, place))


def _is_model(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _unwrapped(kind: Any) -> tuple[Any, Meta]:
    """A type without its `| None`, and its limits."""
    parts = [one for one in get_args(kind) if one is not NoneType]
    if get_origin(kind) in (Union, UnionType) and len(parts) == 1:
        return _unwrapped(parts[0])
    return (parts[0], parts[1]) if get_origin(kind) is Annotated else (kind, Meta())


def _wanted(kind: Any, limits: Meta, data: object) -> str:
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin is Literal or issubclass(origin if isinstance(origin, type) else object, Enum):
        return "be " + listed([f"“{one}”" for one in parts or kind], "or")
    if origin in (Union, UnionType):
        return "be " + listed([_NOUNS[one.__name__] for one in parts if one is not NoneType], "or")
    if origin is tuple and ... not in parts:
        return f"be a list of {len(parts)}, in [ ]"
    if isinstance(data, (list, tuple) if origin is tuple else str) and origin in (tuple, str):
        if limits.max_length and len(data) > limits.max_length:
            return f"have at most {count(limits.max_length, 'letter' if origin is str else 'item')}"
        return "not be empty"
    noun = _NOUNS.get(origin.__name__, _NOUNS["dict"])
    if limits.le is not None:
        return f"be {noun} from {limits.ge} to {limits.le}"
    return f"be {noun}" if limits.ge is None else f"be {noun}, {limits.ge} or more"
