"""A photo as a source of dice."""

from dataclasses import dataclass
from pathlib import Path

from moondice.devices.photos.logo import Logo
from moondice.devices.photos.reader_bridge import (
    Colours,
    Snapshot,
    make_reader,
    reading_of,
    scaled,
    snapshot_of,
)
from moondice.devices.tray.reading import Reading
from moondice.rules.dice import Source
from moondice.rules.errors import RuleError


class PhotoError(RuleError):
    """A file cannot be read as a photo or a video."""


@dataclass(frozen=True)
class PhotoReading:
    """The dice in a photo, and a small copy of it. Their boxes are in that copy's pixels."""

    reading: Reading
    picture: Snapshot


def read_photo(
    source: Path | bytes, palette: Colours | None = None, logo: Logo | None = None
) -> PhotoReading:
    """Read one photo. Calls share nothing, so any thread may make one."""
    from moondice_vision.pictures import PictureError, load_reduced
    from moondice_vision.reader import LONG_SIDE

    try:
        # Decoded once, for the reader and the copy, since a large photo is slow to decode.
        picture, _ = load_reduced(source, LONG_SIDE)
    except PictureError as error:
        raise PhotoError(str(error)) from None
    scan, snapshot = make_reader(palette).read(picture).with_logo(logo), snapshot_of(picture)
    return PhotoReading(
        reading_of(scaled(scan, snapshot.width / picture.shape[1]), Source.PHOTO), snapshot
    )
