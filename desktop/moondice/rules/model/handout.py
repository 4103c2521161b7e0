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


class Framing(Frozen):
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

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Its left, top, right and bottom, as shares of the picture."""
        half = 0.5 / self.zoom
        x, y = self.x, self.y
        return max(0, x - half), max(0, y - half), min(1, x + half), min(1, y + half)

    def placed(self, pin: Pin) -> Pin:
        """The pin, with its position measured within this frame and not the whole picture."""
        left, top, right, bottom = self.box
        x, y = (pin.x - left) / (right - left), (pin.y - top) / (bottom - top)
        return pin.but(x=max(0, min(1, x)), y=max(0, min(1, y)))


class Showing(Frozen):
    """A handout as the table last saw it. The GM may have changed it since."""

    text: str = ""
    pins: tuple[Pin, ...] = ()
    frame: Framing = Field(default_factory=Framing)


class Handout(Entity):
    """A picture, which can take pins, or else a letter. Players see nothing until it is shown."""

    name: str
    picture: str = ""  # the key of a picture kept in the campaign file; empty for a letter
    text: str = ""  # a letter's words
    pins: tuple[Pin, ...] = ()
    frame: Framing = Field(default_factory=Framing)
    shown: bool = False
    last_shown: Showing | None = None  # what phones still show after the handout is taken down

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.pins and not self.picture:
            raise ValueError("only a picture can take pins")
        return self

    @property
    def pins_in_view(self) -> tuple[Pin, ...]:
        return tuple(pin for pin in self.pins if pin.shown and self.frame.holds(pin))

    def taken_down(self) -> Self:
        showing = Showing(text=self.text, pins=self.pins_in_view, frame=self.frame)
        return self.but(shown=False, last_shown=showing)

    @property
    def is_secret(self) -> bool:
        """Always true: even while a handout is shown, only the GM sees its name and hidden pins."""
        return True
