"""Rituals and designs: what a character has learned to make happen."""

from typing import Literal

from pydantic import Field, NonNegativeInt

from moondice.rules.frozen import Entity, Id


class Recipe(Entity):
    name: str = Field(min_length=1)
    kind: Literal["ritual", "design"]
    owner: Id
    clock: Id | None = None  # the project, until it has been learned
    effect: str = ""
    # A ritual's.
    price: str = ""
    fear: str = ""
    primed: bool = False
    # A design's.
    quality: NonNegativeInt = 0
    drawbacks: tuple[str, ...] = ()
    uses: int = Field(default=1, ge=1, le=12, exclude_if=lambda n: n == 1)  # if consumable
    stages: int = Field(default=2, ge=2, le=12, exclude_if=lambda n: n == 2)  # if complex
    stages_done: NonNegativeInt = Field(default=0, exclude_if=lambda n: n == 0)

    def needs(self) -> tuple[Id, ...]:
        return (self.owner, self.clock) if self.clock else (self.owner,)
