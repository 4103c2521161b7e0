"""What every part of a campaign is built from."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue

Id = str


class RuleError(ValueError):
    """Input that the rules refuse. The message is written for the user."""


class Frozen(BaseModel):
    # Building validators on first use keeps `import moondice` and start-up quick.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A changed copy. Unlike `model_copy` it is validated, so invariants always hold."""
        return type(self)(**{**self.__dict__, **changes})


class Entity(Frozen):
    """The unit that is stored, undone and repainted."""

    id: Id
    # Each hack's own state, as plain data: it survives while that hack is off or unknown.
    hacks: dict[str, JsonValue] = Field(default_factory=dict)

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
