"""The atlas of numerals, letters, emblems and ornamental frames that bodies are inscribed with.

Each tile is a signed distance field: `EDGE` on the outline and higher inside, so that one tile
serves for any weight of stroke.
"""

import json
import math
import re
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.arrays import Array, Rng, chance, one_of

TILE = 64
EDGE = 128
LEVELS_PER_TEXEL = 16
DIGIT_HEIGHT = 0.62  # of a tile; the rest leaves room for an underline or a dot
_PAGE = 2 * TILE

# Font packages from the `train` extra, so that no system font is needed.
_FAMILIES = (
    *("alegreya_sans", "amiri", "arimo", "arvo", "chakra_petch", "cinzel", "dosis", "eb_garamond"),
    *("jost", "kalam", "lato", "libre_baskerville", "marcellus", "montserrat", "noto_serif"),
    *("oswald", "playfair_display", "pt_serif", "questrial", "righteous", "roboto_slab"),
    *("varela_round", "arimo", "jost"),  # most dice are set in something like the last two
)
# "|" is a 1 drawn as a plain bar, and "_" underlines the digit before it.
NUMBERS = (
    *("1", "2", "3", "4", "5", "6", "6.", "6_", "|", "7", "8", "9.", "9_", "0", "10", "11"),
    *("12", "13", "14", "15", "16", "17", "18", "19", "20", "00", "30", "50", "70", "90"),
)
LETTERS = tuple("ABDFGHKMQRWX+#?&")
TEXTS = NUMBERS + LETTERS
_ICON_FONTS = ("fontawesome6-solid", "fontawesome6-brands", "materialdesignicons6")
_ICONS_PER_FONT = 500
# Icons that show digits or dots would be labelled as logos while they look like values.
_LIKE_A_VALUE = re.compile(
    r"\d|dice|numer|dot|circle|square|grip|ellips|braille|minus|^.$|alpha|record|box|one|drag"
)
_FAVOURITE_ICONS = re.compile(r"skull|dragon|crown|shield|wing|eagle|sword|paw|star|fire|spider")
_FRAMES = 160


@dataclass(frozen=True)
class Atlas:
    """All tiles. Those of `TEXTS` come first, one typeface after another."""

    tiles: Array
    typefaces: int
    emblems: range
    frames: range

    def text(self, typeface: int, text: str) -> int:
        return typeface * len(TEXTS) + TEXTS.index(text)


@cache
def atlas() -> Atlas:
    rng, fonts = np.random.default_rng(0), _fonts()
    texts = [_text(text, font) for font in fonts for text in TEXTS]
    icons = _icons(rng)
    emblems = icons + [_crest(rng, icons, fonts) for _ in range(len(icons) // 2)]
    frames = [_frame(rng) for _ in range(_FRAMES)]
    tiles = np.stack([_distance_field(page) for page in texts + emblems + frames])
    first_frame = len(texts) + len(emblems)
    return Atlas(tiles, len(fonts), range(len(texts), first_frame), range(first_frame, len(tiles)))


def _package_folder(name: str) -> Path:
    """Found without importing it: the icons' package would start Qt."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f'{name} is missing: run pip install -e ".[train]"')
    return Path(spec.origin).parent


def _fonts() -> list[ImageFont.FreeTypeFont]:
    fonts = []
    for family in _FAMILIES:
        for path in sorted(_package_folder(f"fontpkg_{family}").rglob("*.ttf")):
            if re.search(r"-(Regular|Bold)\.", path.name):
                fonts.append(ImageFont.truetype(path, 110))
            elif "[" in path.name and "Italic" not in path.name:
                for style in ("Regular", "Bold"):
                    fonts.append(ImageFont.truetype(path, 110))
                    fonts[-1].set_variation_by_name(style)
    return fonts


def _ink(text: str, font: ImageFont.FreeTypeFont) -> Array:
    """The text, white on black, with no margin."""
    left, top, right, bottom = map(int, font.getbbox(text))
    page = Image.new("L", (right - left + 2, bottom - top + 2))
    ImageDraw.Draw(page).text((1 - left, 1 - top), text, 255, font)
    return np.asarray(page.crop(page.getbbox()))


def _centred(ink: Array, height: float, width: float = 0.92) -> Array:
    """A page with the ink in its middle, as large as these shares of the page allow."""
    scale = _PAGE * min(height / ink.shape[0], width / ink.shape[1])
    across, down = (max(1, round(side * scale)) for side in ink.shape[::-1])
    page = np.zeros((_PAGE, _PAGE), np.uint8)
    top, left = (_PAGE - down) // 2, (_PAGE - across) // 2
    page[top : top + down, left : left + across] = cv2.resize(ink, (across, down))
    return page


def _text(text: str, font: ImageFont.FreeTypeFont) -> Array:
    page = _centred(_ink("I" if text == "|" else text.rstrip("._"), font), DIGIT_HEIGHT)
    left, top, width, height = cv2.boundingRect(page)
    if text.endswith("_"):
        page[top + height + 8 : top + height + 16, left + 2 : left + width - 2] = 255
    elif text.endswith("."):
        cv2.circle(page, (left + width + 11, top + height - 6), 7, 255, -1)
    return page


def _icons(rng: Rng) -> list[Array]:
    folder, pages = _package_folder("qtawesome") / "fonts", []
    for family in _ICON_FONTS:
        font = ImageFont.truetype(min(folder.glob(f"{family}*.ttf")), 120)
        codes = json.loads(min(folder.glob(f"{family}*.json")).read_bytes())
        names = [name for name in sorted(codes) if not _LIKE_A_VALUE.search(name)]
        chosen = [*filter(_FAVOURITE_ICONS.search, names), *rng.permutation(names)]
        for name in chosen[:_ICONS_PER_FONT]:
            pages.append(_centred(_ink(chr(int(codes[name], 16)), font), 0.92))
    return pages


def _crest(rng: Rng, icons: list[Array], fonts: list[ImageFont.FreeTypeFont]) -> Array:
    """A busier emblem than an icon: winged, ringed, lettered, outlined or cut out of a disc."""
    icon, middle = one_of(rng, icons), (TILE, TILE)
    style = one_of(rng, ("wings", "wings", "ring", "word", "outline", "disc"))
    if style == "wings":
        page = _centred(icon, rng.uniform(0.3, 0.55))
        wing = np.zeros_like(page)
        for feather in range(rng.integers(3, 7)):
            tip = 5 + feather * int(rng.integers(3, 9)), 30 + feather * int(rng.integers(8, 14))
            cv2.line(wing, (48, 54 + 4 * feather), tip, 255, int(rng.integers(4, 9)))
        return np.asarray(page | wing | wing[:, ::-1])
    if style == "ring":
        return cv2.circle(_centred(icon, 0.65), middle, 56, 255, int(rng.integers(3, 9)))
    if style == "word":
        word = "".join(rng.choice(list("ABCDEGHKMNORSTUWaeghkmnorst"), rng.integers(3, 7)))
        lettering = _centred(_ink(word, one_of(rng, fonts)), 0.3)
        if chance(rng, 0.3):
            return lettering
        return np.asarray(np.roll(_centred(icon, 0.6), -20, 0) | np.roll(lettering, 40, 0))
    if style == "outline":
        return cv2.morphologyEx(icon, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
    return np.asarray(cv2.circle(np.zeros_like(icon), middle, 58, 255, -1) & ~_centred(icon, 0.7))


def _frame(rng: Rng) -> Array:
    """A border round a face: a plain line, or scrollwork that leaves the middle clear."""
    page = np.zeros((_PAGE, _PAGE), np.uint8)
    line, inset = int(rng.integers(2, 6)), int(rng.integers(5, 16))
    if chance(rng, 0.6):
        for _ in range(rng.integers(3, 22)):
            x, y = rng.integers(10, TILE, 2).tolist()
            wide, high = rng.integers(3, 18, 2).tolist()
            arc = rng.uniform(0, 360), 0, rng.uniform(120, 360)
            cv2.ellipse(page, (x, y), (wide, high), *arc, 255, min(line, 4))
        page |= page.T
        page |= page[::-1]
        page |= page[:, ::-1]
        cv2.circle(page, (TILE, TILE), int(rng.integers(30, 46)), 0, -1)
        if chance(rng, 0.5):
            return page
    if chance(rng, 0.3):
        return cv2.circle(page, (TILE, TILE), TILE - inset, 255, line)
    return cv2.rectangle(page, (inset, inset), (_PAGE - inset, _PAGE - inset), 255, line)


def _distance_field(page: Array) -> Array:
    inked = (page > 127).astype(np.uint8)
    inside, outside = (cv2.distanceTransform(part, cv2.DIST_L2, 3) for part in (inked, 1 - inked))
    reach = math.ceil(EDGE / LEVELS_PER_TEXEL) * 2
    signed = np.clip(inside - outside + 0.5 - inked, -reach, reach)
    texels = cv2.resize(signed.astype(np.float32), (TILE, TILE), interpolation=cv2.INTER_AREA) / 2
    return np.asarray(np.clip(EDGE + texels * LEVELS_PER_TEXEL, 0, 255), np.uint8)
