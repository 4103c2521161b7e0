"""Numerals and signs for things that look like pipped dice and are not."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.arrays import Array

_SIZE = 64
NUMERALS = ["1", "2", "3", "4", "5", "6", "6.", "7", "8", "9.", "10", "12", "17", "20", "00", "40"]
SIGNS = [*"ABEGHKMQRSWX+-#?&%=<"]
PER_FONT = len(NUMERALS) + len(SIGNS)


@cache
def fonts() -> list[ImageFont.FreeTypeFont | ImageFont.ImageFont]:
    """Pillow's own typeface and the app's two, so that no system font is needed."""
    found: list[ImageFont.FreeTypeFont | ImageFont.ImageFont] = [ImageFont.load_default(52)]
    for package in ("fontpkg_alegreya_sans", "fontpkg_eb_garamond"):
        paths = sorted(Path(str(files(package))).rglob("*.ttf"))
        upright = [path for path in paths if "Italic" not in path.name]
        found += [ImageFont.truetype(path, 58) for path in upright[:2]]
    return found


@cache
def glyph_atlas() -> Array:
    """Every numeral and sign in each font, plain and bold, `PER_FONT` at a time."""
    texts = NUMERALS + SIGNS
    return np.stack([_glyph(t, font, bold) for font in fonts() for bold in (0, 2) for t in texts])


def _glyph(text: str, font: ImageFont.FreeTypeFont | ImageFont.ImageFont, bold: int) -> Array:
    page = Image.new("L", (3 * _SIZE, 3 * _SIZE))
    ImageDraw.Draw(page).text((_SIZE, _SIZE), text, 255, font, stroke_width=bold)
    left, top, right, bottom = page.getbbox() or (0, 0, 1, 1)
    half = max(right - left, bottom - top) // 2 + 2
    x, y = (left + right) // 2, (top + bottom) // 2
    square = np.asarray(page.crop((x - half, y - half, x + half, y + half)))
    return cv2.resize(square, (_SIZE, _SIZE))
