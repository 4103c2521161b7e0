"""Teach my dice: one throw of the moon dice, then one of the others."""

from typing import TYPE_CHECKING

from moondice.devices.photos.reader_bridge import Colours
from moondice.rules.errors import RuleError
from moondice_vision.scan import SeenDie

if TYPE_CHECKING:
    from moondice.devices.camera.watcher import Sighting


class Lesson:
    """Learns the dice by the colour of their bodies, whatever their faces show."""

    def __init__(self) -> None:
        self.moon: tuple[SeenDie, ...] = ()

    def show(self, sighting: "Sighting") -> Colours | None:
        """Take a throw. The second gives the colours, or is refused and restarts the lesson."""
        from moondice_vision.palette import TooAlikeError, teach

        dice = sighting.scan.dice
        if not dice:
            raise RuleError("No dice are in view: throw them where the camera can see them.")
        moon, self.moon = self.moon, () if self.moon else dice
        try:
            return teach(moon, dice).to_json() if moon else None
        except TooAlikeError as error:
            raise RuleError(str(error)) from None
