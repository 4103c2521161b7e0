"""A photo or a camera's frame, with the dice that were read in it."""

from dataclasses import dataclass, replace
from typing import Self

from moondice.devices.camera.region import Region
from moondice.devices.photos.photo import PhotoReading
from moondice.devices.photos.reader_bridge import Snapshot, moved
from moondice.devices.tray.reading import ReadDie


@dataclass(frozen=True)
class Picture:
    """Pixels to show, and the dice to outline. The dice's boxes are in those pixels."""

    pixels: Snapshot
    dice: tuple[ReadDie, ...] = ()
    caption: str = ""

    def cropped(self, region: Region) -> Self:
        if region == Region():
            return self
        width, rgb = self.pixels.width, memoryview(self.pixels.rgb)
        x0, y0, x1, y1 = region.pixels(width, self.pixels.height)
        rows = (rgb[3 * (y * width + x0) : 3 * (y * width + x1)] for y in range(y0, y1))
        dice = (replace(die, box=die.box and moved(die.box, 1, -x0, -y0)) for die in self.dice)
        return replace(self, pixels=Snapshot(x1 - x0, y1 - y0, b"".join(rows)), dice=tuple(dice))


def picture_of(photo: PhotoReading) -> Picture:
    reading = photo.reading
    sure = reading.sure and all(die.sure for die in reading.dice)
    return Picture(photo.picture, reading.dice, "Photo · sure" if sure else "Photo · unsure")
