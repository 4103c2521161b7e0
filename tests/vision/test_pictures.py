"""Photos as people have them."""

import io
import struct
import sys
import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from moondice_vision.pictures import PictureError, load_picture, load_reduced
from tests.vision.samples import PHOTOS, seen, thrown

PROWL = thrown("prowl.jpg")
HEIC = Path(__file__).with_name("sideways.heic")  # the prowl sample, stored turned
QUICKLY = {"PNG": {"compress_level": 0}, "WEBP": {"method": 0}}

needs_heic = pytest.mark.skipif(sys.version_info >= (3, 15), reason="no decoder has a wheel")


@pytest.fixture(scope="module")
def photo():
    with Image.open(PHOTOS / "prowl.jpg") as image:
        return image.reduce(2)


def saved(image, form, **options):
    file = io.BytesIO()
    image.save(file, form, **QUICKLY.get(form, {}), **options)
    return file.getvalue()


def png_that_claims(width, height):
    data = bytearray(saved(Image.new("L", (1, 1)), "PNG"))
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


@pytest.mark.parametrize(
    ("form", "mode"),
    [
        *[("JPEG", mode) for mode in ("RGB", "L", "CMYK")],
        *[("PNG", mode) for mode in ("RGB", "RGBA", "LA", "P")],
        *[("WEBP", "RGB"), ("WEBP", "RGBA"), ("BMP", "RGB"), ("TIFF", "CMYK"), ("GIF", "P")],
    ],
)
def test_every_format_and_mode_reads_the_same(reader, photo, form, mode):
    image = photo.quantize() if mode == "P" else photo.convert(mode)
    assert seen(reader.read_file(saved(image, form))) == PROWL


@pytest.mark.parametrize("mode", ["L", "RGB"])
@pytest.mark.parametrize("suffix", [".png", ".tiff"])
def test_sixteen_bits_are_scaled_and_not_clipped(photo, mode, suffix):
    pixels = np.atleast_3d(photo.convert(mode))[..., ::-1]
    deep = cv2.imencode(suffix, pixels.astype(np.uint16) * 257)[1].tobytes()
    assert (load_picture(deep) == pixels).all()


def test_what_is_transparent_does_not_show(photo):
    hidden = photo.copy()
    hidden.putalpha(0)
    assert np.ptp(load_picture(saved(hidden, "PNG"))) == 0


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize(("orientation", "degrees"), [(3, 180), (6, 90), (8, 270)])
def test_exif_turns_a_photo_upright(photo, form, orientation, degrees):
    exif = Image.Exif()
    exif[0x0112] = orientation
    picture, size = load_reduced(saved(photo.rotate(degrees, expand=True), form, exif=exif), 300)
    assert size == (640, 480)
    assert np.abs(picture[..., ::-1] - np.asarray(photo.reduce(2), float)).mean() < 4


@needs_heic
def test_a_heic_photo_is_read_upright(reader, photo):
    assert np.abs(load_picture(HEIC)[..., ::-1] - np.asarray(photo, float)).mean() < 4
    assert seen(reader.read_file(HEIC)) == PROWL


def test_fifty_megapixels_give_boxes_in_the_full_photo(reader, photo):
    pixels = np.asarray(photo)[..., ::-1].repeat(13, axis=1).repeat(13, axis=0)
    huge = reader.read_file(cv2.imencode(".jpg", pixels)[1].tobytes())
    small = reader.read_file(saved(photo, "JPEG"))
    assert seen(huge) == PROWL
    boxes = np.array([[die.box for die in scan.dice] for scan in (huge, small)])
    assert np.abs(boxes[0] / 13 - boxes[1]).max() < 5


def test_the_name_does_not_matter(reader, tmp_path):
    path = tmp_path / "Würfel 骰子 🎲.png"
    path.write_bytes((PHOTOS / "prowl.jpg").read_bytes())
    assert seen(reader.read_file(path)) == PROWL


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", pytest.param("HEIC", marks=needs_heic)])
@pytest.mark.parametrize("kept", [0.02, 0.6])
def test_a_truncated_photo_is_refused(photo, form, kept):
    data = HEIC.read_bytes() if form == "HEIC" else saved(photo, form)
    with pytest.raises(PictureError, match="truncated or damaged"):
        load_picture(data[: int(len(data) * kept)])


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    with pytest.raises(PictureError, match="120 megapixels"):
        load_picture(png_that_claims(side, side))


def test_too_many_bytes_are_refused(tmp_path):
    with (tmp_path / "large.jpg").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(PictureError, match=r"large\.jpg is over the limit of 50 MB"):
        load_picture(tmp_path / "large.jpg")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("notes.jpg", "is not a picture"),
        ("nothing.jpg", "is empty"),
        ("gone.jpg", "does not exist"),
        ("notes.jpg/inside.jpg", "does not exist"),
        (".", "is a folder"),
    ],
)
def test_what_is_no_photo_is_named_with_its_cause(tmp_path, name, cause):
    (tmp_path / "notes.jpg").write_text("The Lampblacks owe us.")
    (tmp_path / "nothing.jpg").touch()
    with pytest.raises(PictureError, match=cause):
        load_picture(tmp_path / name)
