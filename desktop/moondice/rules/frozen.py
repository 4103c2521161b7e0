"""What every part of a campaign is built from.

These are msgspec's structs. Pydantic and dataclasses take so long to load and to make their
classes that a launch with them cannot meet its budget (docs/performance.md).
"""

from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, dataclass_transform

from msgspec import Meta, Struct, StructMeta, ValidationError, convert, field, json, to_builtins
from msgspec.structs import asdict, fields, replace

from moondice.rules.faults import Invalid

Id = str
Natural = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
NotEmpty = Annotated[str, Meta(min_length=1)]

_SCALARS = frozenset([str, int, bool, type(None)])


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Plain(Struct, frozen=True):
    """A value that the app works out for itself, and so has no need to check."""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


class _Checking(StructMeta):
    """Structs check only what is decoded. This has them check what they are called with, too."""

    if not TYPE_CHECKING:

        def __new__(cls, *arguments, **options):
            return super().__new__(cls, *arguments, kw_only=True, **options)

        def __call__(cls, **given):
            return cls.from_data(given)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Frozen(Struct, metaclass=_Checking, frozen=True, forbid_unknown_fields=True):
    """A value that is stored or comes from outside. Making one that is wrong raises `Invalid`."""

    # These are written only where they are used, so that earlier releases read the rest.
    ADDED: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def from_data(cls, data: object) -> Self:
        try:
            return convert(data, cls, strict=False)
        except ValidationError as error:
            raise Invalid(cls, data) from error

    @classmethod
    def from_json(cls, text: str) -> Self:
        try:
            return cls.from_data(json.decode(text))
        except RecursionError as error:
            raise ValueError("it is nested too deeply") from error

    def to_data(self) -> dict[str, Any]:
        """As JSON would give it back: lists, dictionaries with text for keys, and scalars."""
        data = asdict(self)
        for name, value in data.items():
            if type(value) not in _SCALARS:
                data[name] = _as_data(value)
        for name, default in _added(type(self)):
            if getattr(self, name) == default:
                del data[name]
        return data

    def to_json(self) -> str:
        return json.encode(self.to_data()).decode()

    def but(self, **changes: Any) -> Self:
        """A changed copy. It is checked, so invariants always hold."""
        return self.from_data(asdict(self) | changes)


@cache
def _added(model: type[Frozen]) -> list[tuple[str, object]]:
    return [(one.name, one.default) for one in fields(model) if one.name in model.ADDED]


def _as_data(value: Any) -> Any:
    if isinstance(value, Frozen):
        return value.to_data()
    if isinstance(value, tuple):
        return [_as_data(one) for one in value]
    if isinstance(value, dict):
        return {str(key): _as_data(one) for key, one in value.items()}
    return to_builtins(value)


class Entity(Frozen):
    """The unit that is stored, undone and repainted."""

    id: Id
    # Each hack's own state, as plain data: it survives while that hack is off or unknown.
    hacks: dict[str, Any] = field(default_factory=dict)

    @property
    def is_secret(self) -> bool:
        """Whether what happens to this entity is kept from the players."""
        return False

    def needs(self) -> tuple[Id, ...]:
        """The entities without which this one makes no sense, and goes."""
        return ()

    def without(self, gone: Id) -> Self:
        """This entity with any looser reference to `gone` cleared; itself if it has none."""
        return self


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(high, value))
