"""Something to show the table: a picture or a letter."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from moondice.rules.frozen import Entity, Frozen, NotEmpty

# How far across or down a picture, from 0 at its top left to 1.
Share = Annotated[float, Field(ge=0, le=1)]


class Pin(Frozen):
    """A named spot on a picture."""

    name: NotEmpty
    x: Share
    y: Share
    shown: bool = False


class Handout(Entity):
    """A picture, which can take pins, or else a letter. Players see it only while it is shown."""

    name: str
    picture: str = ""  # the key of a picture kept in the campaign file; empty for a letter
    text: str = ""  # a letter's words
    pins: tuple[Pin, ...] = ()
    shown: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.pins and not self.picture:
            raise ValueError("only a picture can take pins")
        return self

    @property
    def is_secret(self) -> bool:
        return not self.shown
