"""Photos as people have them, decoded into one plain form or refused in one line."""

import io
import stat
import threading
import warnings
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

Picture: TypeAlias = NDArray[np.uint8]
"""Height x width x 3, in OpenCV's order: blue, green, red."""

MAX_BYTES = 50_000_000
MAX_PIXELS = 120_000_000

# Only decoders for photos: Pillow would otherwise hand some files to outside programs.
_FORMATS = ["JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF"]
_EXIF_ORIENTATION = 0x0112
_SIDEWAYS = {5, 6, 7, 8}
_STRIP_PIXELS = 40_000
_BEHIND_ALPHA = (128, 128, 128)  # neither black nor white dice vanish against it
# Warning filters are shared by all threads, and two huge photos at once would double the memory.
_ONE_AT_A_TIME = threading.Lock()


class PictureError(Exception):
    """A file cannot be used as a picture. The message names the cause and the cure."""


def load_picture(source: Path | bytes) -> Picture:
    """Decode a photo at full size, upright."""
    return load_reduced(source, None)[0]


def load_reduced(source: Path | bytes, long_side: int | None) -> tuple[Picture, tuple[int, int]]:
    """Decode a photo upright, shrunk by a whole factor as long as `long_side` pixels remain.

    Also returns the upright width and height of the full photo.
    """
    name = "The picture" if isinstance(source, bytes) else _one_line(source)
    data = source if isinstance(source, bytes) else _read(source, name)
    _check_bytes(len(data), name)
    try:
        with _ONE_AT_A_TIME, warnings.catch_warnings():
            # Pillow warns of odd metadata, and of sizes that are within our own limit.
            warnings.simplefilter("ignore")
            return _decode(_open(data, name), name, long_side)
    except Image.DecompressionBombError:
        raise _too_many_pixels(name) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise _damaged(name) from None


def _one_line(path: Path) -> str:
    return " ".join(str(path).splitlines())


def _read(path: Path, name: str) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise PictureError(f"{name} is a folder: choose a photo inside it.")
        if not stat.S_ISREG(status.st_mode):
            raise PictureError(f"{name} is not an ordinary file: choose a saved photo.")
        _check_bytes(status.st_size, name)
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise PictureError(f"{name} does not exist: check the name and the folder.") from None
    except OSError as error:
        raise PictureError(
            f"{name} cannot be read ({error.strerror}): check its permissions, or copy it."
        ) from None


def _check_bytes(size: int, name: str) -> None:
    if size == 0:
        raise PictureError(f"{name} is empty, so it is not a picture: take or copy it again.")
    if size > MAX_BYTES:
        raise PictureError(f"{name} is over the limit of 50 MB: save a smaller copy.")


def _too_many_pixels(name: str) -> PictureError:
    return PictureError(f"{name} is over the limit of 120 megapixels: save a smaller copy.")


def _damaged(name: str) -> PictureError:
    return PictureError(f"{name} is truncated or damaged: take or copy the photo again.")


def _open(data: bytes, name: str) -> Image.Image:
    formats = _FORMATS
    heif = data[4:8] == b"ftyp" and data[8:11] in (b"hei", b"hev", b"mif", b"msf")
    if heif:
        try:
            import pi_heif
        except ImportError:
            raise PictureError(
                f"{name} is a HEIC photo, and this Moondice has no HEIC decoder: save it as a "
                "JPEG. On an iPhone, choose Settings, Camera, Formats, Most Compatible."
            ) from None
        pi_heif.register_heif_opener()
        formats = ["HEIF"]
    try:
        return Image.open(io.BytesIO(data), formats=formats)
    except UnidentifiedImageError:
        if heif or data.startswith((b"\xff\xd8\xff", b"\x89PNG")):
            raise _damaged(name) from None
        raise PictureError(
            f"{name} is not a picture: use a JPEG, PNG, WebP or HEIC photo."
        ) from None


def _decode(
    image: Image.Image, name: str, long_side: int | None
) -> tuple[Picture, tuple[int, int]]:
    width, height = image.size
    if width * height > MAX_PIXELS:
        raise _too_many_pixels(name)
    if long_side and (factor := max(image.size) // long_side) > 1:
        # A JPEG decodes straight to a half, quarter or eighth; other formats ignore this.
        image.draft(None, (max(1, width // factor), max(1, height // factor)))
    sideways = image.getexif().get(_EXIF_ORIENTATION) in _SIDEWAYS
    image.load()
    if image.format == "TIFF":
        # Pillow turns a TIFF upright by itself.
        (width, height), sideways = image.size, False
    image = _eight_bit(image)
    if long_side and (factor := max(image.size) // long_side) > 1:
        image = image.reduce(factor)
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "RGBA":
        backed = Image.new("RGB", image.size, _BEHIND_ALPHA)
        backed.paste(image, mask=image)
        image = backed
    full_size = (height, width) if sideways else (width, height)
    return _pixels(image), full_size


def _pixels(image: Image.Image) -> Picture:
    """In strips that stay in the processor's cache, which is quicker for a large photo."""
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    rows = max(1, _STRIP_PIXELS // image.width)
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(image.height, top + rows)))
        flat = np.frombuffer(strip.tobytes("raw", "BGR"), np.uint8)
        pixels[top : top + rows] = flat.reshape(-1, image.width, 3)
    return pixels


def _eight_bit(image: Image.Image) -> Image.Image:
    """The image as RGB or RGBA, with its metadata."""
    if image.mode.startswith("I"):
        # Pillow's own conversion would clip 16-bit grey to white.
        grey = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        grey.info = {key: value for key, value in image.info.items() if key != "transparency"}
        image = grey
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)
