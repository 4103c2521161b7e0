"""The tray's part of the camera's picture."""

from typing import Annotated

from pydantic import Field

from moondice.devices.tray.reading import Box
from moondice.rules.frozen import Frozen

_NARROWEST = 32

Share = Annotated[float, Field(ge=0, le=1)]


class Region(Frozen):
    """The rectangle that is watched, in shares of the picture's width and height."""

    left: Share = 0.0
    top: Share = 0.0
    right: Share = 1.0
    bottom: Share = 1.0

    def pixels(self, width: int, height: int) -> Box:
        x0, x1 = round(self.left * width), round(self.right * width)
        y0, y1 = round(self.top * height), round(self.bottom * height)
        return (x0, y0, x1, y1) if min(x1 - x0, y1 - y0) >= _NARROWEST else (0, 0, width, height)
