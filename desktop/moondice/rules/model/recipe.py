"""Rituals and designs: what a character has learned to make happen."""

from typing import Annotated, Literal

from moondice.rules.frozen import Entity, Id, Natural, NotEmpty, whole


class Recipe(Entity):
    """A ritual or a design that one character knows, or is learning."""

    name: NotEmpty
    kind: Literal["ritual", "design"]
    owner: Id
    clock: Id | None = None  # the project to learn the recipe; None once it is learned
    effect: str = ""
    # Only for a ritual.
    price: str = ""
    fear: str = ""
    primed: bool = False
    # Only for a design.
    quality: Natural = 0
    drawbacks: tuple[str, ...] = ()
    uses: Annotated[int, whole(1, 12)] = 1  # if it has the drawback "consumable"
    stages: Annotated[int, whole(2, 12)] = 2  # if it has the drawback "complex"
    stages_done: Natural = 0

    def needs(self) -> tuple[Id, ...]:
        return (self.owner, self.clock) if self.clock else (self.owner,)
