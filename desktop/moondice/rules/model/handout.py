"""Something to show the table: a picture or a letter."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from moondice.rules.frozen import Entity, Frozen, NotEmpty

# How far across or down a picture, from 0 at its top left to 1.
Share = Annotated[float, Field(ge=0, le=1)]

MOST_ZOOM = 8


class Pin(Frozen):
    """A named spot on a picture."""

    name: NotEmpty
    x: Share
    y: Share
    shown: bool = False


class Frame(Frozen):
    """The part of a picture that is in view: its middle, and how many times it is enlarged."""

    x: Share = 0.5
    y: Share = 0.5
    zoom: Annotated[float, Field(ge=1, le=MOST_ZOOM)] = 1

    @classmethod
    def near(cls, x: float, y: float, zoom: float) -> Self:
        """The nearest frame that lies within the picture."""
        zoom = max(1, min(MOST_ZOOM, round(zoom, 3)))
        half = 0.5 / zoom
        return cls(x=max(half, min(1 - half, x)), y=max(half, min(1 - half, y)), zoom=zoom)

    def holds(self, pin: Pin) -> bool:
        return max(abs(pin.x - self.x), abs(pin.y - self.y)) <= 0.5 / self.zoom


class Handout(Entity):
    """A picture, which can take pins, or else a letter. Players see it only while it is shown."""

    name: str
    picture: str = ""  # the key of a picture kept in the campaign file; empty for a letter
    text: str = ""  # a letter's words
    pins: tuple[Pin, ...] = ()
    frame: Frame = Field(default_factory=Frame)
    shown: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.pins and not self.picture:
            raise ValueError("only a picture can take pins")
        return self

    @property
    def is_secret(self) -> bool:
        """Even while it is shown: its name and its hidden pins are the GM's alone."""
        return True
