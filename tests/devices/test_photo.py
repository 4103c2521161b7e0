import io
from importlib.resources import files

import pytest
from PIL import Image

from moondice.devices.photos.photo import PhotoError, PhotoReader, read_photo
from moondice.rules.dice import Source
from moondice.rules.errors import RuleError

PROWL = (files("moondice_resources") / "photos/prowl.jpg").read_bytes()


def test_a_large_photo_gives_dice_in_table_order_with_boxes_on_its_small_picture():
    photo, large = Image.open(io.BytesIO(PROWL)), io.BytesIO()
    photo.resize((photo.width * 3, photo.height * 3)).save(large, "JPEG")
    read = read_photo(large.getvalue())
    dice, picture = read.reading.dice, read.picture
    assert [(die.value, die.kind == "moon") for die in dice] == [
        *((5, False), (4, False), (6, True), (3, True))
    ]
    assert (read.reading.source, read.reading.whole, picture.width) == (Source.PHOTO, True, 900)
    grey = Image.frombytes("RGB", (picture.width, picture.height), picture.rgb).convert("L")
    light = [grey.crop(die.box).resize((3, 3)).getpixel((1, 1)) for die in dice]
    assert max(light[:2]) < min(light[2:])


def test_a_truncated_photo_is_refused():
    with pytest.raises(PhotoError, match="truncated"):
        read_photo(PROWL[:2000])


def test_colours_that_have_changed_since_the_last_photo_are_used_and_named_if_damaged():
    reader = PhotoReader()
    reader.read(PROWL)
    with pytest.raises(RuleError, match="teach the dice again"):
        reader.read(PROWL, {"moon": "red"})
