"""The bridge to the dice reader, which loads only when a picture is first read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from moondice.devices.tray.reading import Box, ReadDie, Reading
from moondice.rules.dice import Source
from moondice.rules.errors import RuleError
from moondice_vision.scan import Scan, SeenDie

if TYPE_CHECKING:
    from moondice_vision.pictures import Picture
    from moondice_vision.reader import Reader

Colours = dict[str, Any]
"""What "Teach my dice" learned, as plain data that the settings can hold."""

SNAPSHOT_SIDE = 900


@dataclass(frozen=True)
class Snapshot:
    """A picture for display: rows of red, green and blue bytes, with no padding."""

    width: int
    height: int
    rgb: bytes


def make_reader(palette: Colours | None) -> "Reader":
    from moondice_vision.networks import ModelError
    from moondice_vision.palette import Palette
    from moondice_vision.reader import Reader

    try:
        return Reader(palette=Palette.from_json(palette) if palette else None)
    except (ValueError, ModelError) as error:
        raise RuleError(str(error)) from None


def snapshot_of(picture: "Picture", long_side: int = SNAPSHOT_SIDE) -> Snapshot:
    import cv2

    height, width = picture.shape[:2]
    scale = min(1.0, long_side / max(height, width))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    # A steep reduction must average pixels, and halving is the quick way to do that.
    small: cv2.typing.MatLike = picture
    while small.shape[1] > 2 * size[0]:
        small = cv2.pyrDown(small)
    small = cv2.resize(small, size)
    return Snapshot(*size, cv2.cvtColor(small, cv2.COLOR_BGR2RGB).tobytes())


def moved(box: Box, scale: float = 1.0, right: float = 0.0, down: float = 0.0) -> Box:
    x0, y0, x1, y1 = (edge * scale for edge in box)
    return round(x0 + right), round(y0 + down), round(x1 + right), round(y1 + down)


def scaled(scan: Scan, scale: float) -> Scan:
    return replace(scan, dice=tuple(replace(die, box=moved(die.box, scale)) for die in scan.dice))


def in_table_order(dice: Sequence[SeenDie]) -> list[SeenDie]:
    """Ordinary dice, then moon dice, each from high to low, with unread cubes last."""
    return sorted(dice, key=lambda die: (die.moon, not die.readable, -die.value))


def reading_of(scan: Scan, source: Source, whole: bool = True) -> Reading:
    dice = tuple(map(_read_die, in_table_order(scan.dice)))
    # Doubt about a logo stays with its die, so that one answer can settle the whole throw.
    return Reading(dice, source, sure=scan.sure or scan.sure_but_for_logo, whole=whole)


def _read_die(die: SeenDie) -> ReadDie:
    return ReadDie(
        die.value,
        "moon" if die.moon else "ordinary",
        die.sure,
        die.box,
        readable=die.readable,
        logo=die.readable and die.face == "logo",
        sure_but_for_logo=die.sure_but_for_logo,
    )
