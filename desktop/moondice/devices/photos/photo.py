"""A photo as a source of dice."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from moondice_vision.reader import Reader


class PhotoError(RuleError):
    """A file cannot be read as a photo or a video."""


@dataclass(frozen=True)
class PhotoReading:
    """The dice in a photo, and a small copy of the photo. The boxes are in the copy's pixels."""

    reading: Reading
    picture: Snapshot


class PhotoReader:
    """Reads photos one after another, on one thread, and loads the networks only once."""

    def __init__(self) -> None:
        self._loaded: tuple[Colours | None, Reader] | None = None

    def read(
        self, source: Path | bytes, palette: Colours | None = None, logo: Logo | None = None
    ) -> PhotoReading:
        from moondice_vision.pictures import PictureError, load_reduced
        from moondice_vision.reader import LONG_SIDE

        try:
            # Decoded once, for the reader and the copy, since a large photo is slow to decode.
            picture, _ = load_reduced(source, LONG_SIDE)
        except PictureError as error:
            raise PhotoError(str(error)) from None
        if self._loaded is None or self._loaded[0] != palette:
            self._loaded = palette, make_reader(palette)
        scan, snapshot = self._loaded[1].read(picture).with_logo(logo), snapshot_of(picture)
        return PhotoReading(
            reading_of(scaled(scan, snapshot.width / picture.shape[1]), Source.PHOTO), snapshot
        )


def read_photo(source: Path | bytes, logo: Logo | None = None) -> PhotoReading:
    """Read a single photo. For several, a `PhotoReader` loads the networks only once."""
    return PhotoReader().read(source, logo=logo)
