"""Progress clocks."""

from typing import Annotated, Literal, Self

from pydantic import model_validator

from moondice.rules.frozen import Entity, Id, Natural, Whole, whole

ClockKind = Literal["danger", "racing", "linked", "mission", "tug-of-war", "project", "faction"]
Visibility = Literal["shown", "name only", "hidden"]
# A clock's colour is only decoration: no rule reads it. Silver is reserved for moon dice.
ClockColour = Literal["ember", "gold", "green", "blue", "violet"]

MOST_SEGMENTS = 48


def check_fill(filled: int, size: int) -> None:
    if filled > size:
        raise ValueError(f"a clock of {size} cannot have {filled} filled")


class Clock(Entity):
    """A circle of segments that fill as something draws near."""

    name: str
    size: Annotated[int, whole(1, MOST_SEGMENTS)] = 4
    filled: Natural = 0
    kind: ClockKind = "danger"
    visibility: Visibility = "shown"
    colour: ClockColour = "ember"
    owner: Id | None = None  # a character, the crew or a faction; None for the score
    partner: Id | None = None  # the clock that this one races, or that must fill to unlock it
    order: Whole = 0
    archived: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_fill(self.filled, self.size)
        return self

    @property
    def full(self) -> bool:
        return self.filled == self.size

    @property
    def is_secret(self) -> bool:
        return self.visibility != "shown"

    def needs(self) -> tuple[Id, ...]:
        return (self.owner,) if self.owner else ()

    def without(self, gone: Id) -> Self:
        return self.but(partner=None) if self.partner == gone else self
