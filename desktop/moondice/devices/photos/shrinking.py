"""Making a picture fit to keep in a campaign: upright, of a sensible size, with no metadata."""

import io
from math import ceil
from pathlib import Path

from moondice.devices.photos.photo import PhotoError

LONG_SIDE = 2400
MOST_KEPT_BYTES = 600_000
_QUALITIES = (85, 70)


def shrunk(source: Path | bytes) -> bytes:
    """A JPEG that is made afresh from the pixels, so that no metadata can come with it."""
    from PIL import Image

    from moondice_vision.pictures import PictureError, load_reduced

    try:
        pixels, _ = load_reduced(source, LONG_SIDE)
    except PictureError as error:
        raise PhotoError(str(error)) from None
    height, width = pixels.shape[:2]
    image, side = Image.frombuffer("RGB", (width, height), pixels, "raw", "BGR", 0, 1), LONG_SIDE
    while True:
        image.thumbnail((side, side), Image.Resampling.LANCZOS)
        for quality in _QUALITIES:
            packed = io.BytesIO()
            image.save(packed, "JPEG", quality=quality, optimize=True)
            if packed.tell() <= MOST_KEPT_BYTES:
                return packed.getvalue()
        side = max(image.size) * 4 // 5


def cropped(data: bytes, box: tuple[float, float, float, float]) -> bytes | None:
    """A JPEG of `box`: left, top, right and bottom, from 0 to 1. None if `data` is no picture."""
    from PIL import Image

    packed = io.BytesIO()
    try:
        with Image.open(io.BytesIO(data)) as image:
            width, height = image.size
            left, top = ceil(box[0] * width), ceil(box[1] * height)
            right, bottom = max(left + 1, int(box[2] * width)), max(top + 1, int(box[3] * height))
            part = image.crop((left, top, right, bottom)).convert("RGB")
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    part.info.clear()
    part.save(packed, "JPEG", quality=_QUALITIES[0])
    return packed.getvalue()
