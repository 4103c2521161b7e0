"""The base of every value that is stored or comes from outside, and its checked field types."""

from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    StrictBool,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic_core import CoreSchema, core_schema


def whole(low: int | None = None, high: int | None = None) -> WrapValidator:
    """Checks a whole number. Pydantic alone would take `true` for 1, and name only one limit."""
    wanted = "it should be a whole number"
    if low is not None:
        wanted += f", {low} or more" if high is None else f" from {low} to {high}"

    def check(value: object, parse: ValidatorFunctionWrapHandler) -> int:
        try:
            number: int = parse(value)
        except ValidationError:
            raise ValueError(wanted) from None
        too_low, too_high = low is not None and number < low, high is not None and number > high
        if isinstance(value, bool) or too_low or too_high:
            raise ValueError(wanted)
        return number

    return WrapValidator(check)


def _one_message(union: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    """Give a union one error message, where pydantic would give one for each of its types."""
    wanted = "it should be true or false, a whole number or text"
    return core_schema.custom_error_schema(handler(union), "scalar", custom_error_message=wanted)


Id = str
Whole = Annotated[int, whole()]
Natural = Annotated[int, whole(0)]
Positive = Annotated[int, whole(1)]
NotEmpty = Annotated[str, Field(min_length=1)]
Scalar = Annotated[StrictBool | int | str, GetPydanticSchema(_one_message)]


class Frozen(BaseModel):
    """A value that never changes, and is checked whenever it is made."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def from_data(cls, data: object) -> Self:
        return cls.model_validate(data)

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls.model_validate_json(text)

    def to_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def to_json(self) -> str:
        return self.model_dump_json()

    def but(self, **changes: Any) -> Self:
        """A changed copy. Unlike `model_copy` it is checked, so invariants always hold."""
        return self.model_validate(self.__dict__ | changes)


# On any entity, these fields are the GM's alone.
GM_FIELDS = ("notes", "secrets")
# This field of a character is only for their own player and the GM.
PLAYER_NOTES = "player_notes"


class Entity(Frozen):
    """The unit that is stored, undone and repainted."""

    id: Id
    # Each variant's own state, as plain data, so that it survives while that variant is off or
    # unknown. Stored campaigns and packs call this key “hacks”.
    hacks: dict[str, Any] = Field(default_factory=dict)

    @property
    def is_secret(self) -> bool:
        """Whether what happens to this entity is kept from the players."""
        return False

    def needs(self) -> tuple[Id, ...]:
        """The entities that this one depends on. Deleting any of them deletes this one too."""
        return ()

    def without(self, gone: Id) -> Self:
        """This entity with its optional references to `gone` cleared; itself if it has none."""
        return self


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(high, value))
