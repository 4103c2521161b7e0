"""Every colour, typeface and size."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

from PySide6.QtGui import QBrush, QColor, QFont, QFontDatabase, QPalette, QPen
from PySide6.QtWidgets import QApplication, QToolTip

from moondice.rules.choices import Outcome

Tone = Literal[
    "rail", "ground", "panel", "card", "raised", "line", "empty", "rim",
    "text", "quiet", "ember", "warning", "chosen", "moon", "moon die", "black die", "pip",
    "failure", "partial", "success", "critical", "gold", "green", "blue", "violet",
]  # fmt: skip
Role = Literal["display", "title", "name", "lead", "body", "strong", "small", "caps"]

# Each tone in the dark theme, then in the light one.
_TONES: dict[Tone, tuple[str, str]] = {
    "rail": ("#101215", "#e2dccd"),
    "ground": ("#14161a", "#eee9dd"),
    "panel": ("#191c21", "#f5f1e8"),
    "card": ("#1d2026", "#fdfbf6"),
    "raised": ("#272b33", "#e9e3d4"),
    "line": ("#3a3f49", "#bfb8a6"),
    "empty": ("#353a44", "#d8d2c2"),
    "rim": ("#7a808d", "#7d786c"),
    "text": ("#e8e2d4", "#1f1d1a"),
    "quiet": ("#a09d94", "#5c584f"),
    "ember": ("#d9662b", "#c4531a"),
    "warning": ("#ee8a50", "#9c3d0b"),
    "chosen": ("#54301d", "#f6d9c2"),
    "moon": ("#cfd8e3", "#3f5878"),
    "moon die": ("#cfd8e3", "#dde4ee"),
    "black die": ("#08090b", "#16171a"),
    "pip": ("#e8e2d4", "#f3eee2"),
    "failure": ("#e5776b", "#a82b1e"),
    "partial": ("#dcb04a", "#7a5a00"),
    "success": ("#84bf93", "#22683a"),
    "critical": ("#f4efe2", "#1f1d1a"),
    # The other colours that a clock can be given.
    "gold": ("#d6a93c", "#8f6c08"),
    "green": ("#62ab78", "#2c7a47"),
    "blue": ("#5a9be0", "#2565b0"),
    "violet": ("#b083dc", "#7a45ad"),
}

_SERIF, _SANS = "EB Garamond", "Alegreya Sans"
_ROLES: dict[Role, tuple[str, int, QFont.Weight]] = {
    "display": (_SERIF, 40, QFont.Weight.DemiBold),
    "title": (_SERIF, 27, QFont.Weight.DemiBold),
    "name": (_SERIF, 19, QFont.Weight.DemiBold),
    "lead": (_SANS, 19, QFont.Weight.Bold),
    "body": (_SANS, 16, QFont.Weight.Normal),
    "strong": (_SANS, 16, QFont.Weight.Bold),
    "small": (_SANS, 14, QFont.Weight.Normal),
    "caps": (_SANS, 12, QFont.Weight.Normal),
}

GAP = 8
PAD = 14
RADIUS = 8
CHIP_HEIGHT = 28
SMALLEST_WINDOW = (960, 480)  # fits a 1920 × 1080 monitor at 200%
USUAL_WINDOW = (1440, 900)
BARS_HEIGHT = 53  # the menu bar and the status bar together
RAIL_WIDTH = 110
PANEL_WIDTH = 410
CARD_WIDTH = 340
CLOCK_TILE_WIDTH = 150

_light = False


@cache
def _colour(tone: Tone, light: bool) -> QColor:
    return QColor(_TONES[tone][light])


def colour(tone: Tone) -> QColor:
    return _colour(tone, _light)


@cache
def _brush(tone: Tone, light: bool) -> QBrush:
    return QBrush(_colour(tone, light))


def brush(tone: Tone) -> QBrush:
    return _brush(tone, _light)


@lru_cache(maxsize=256)
def _pen(tone: Tone, light: bool, width: float) -> QPen:
    return QPen(_brush(tone, light), width)


def pen(tone: Tone, width: float = 1) -> QPen:
    return _pen(tone, _light, width)


def outcome_tone(outcome: Outcome | None) -> Tone:
    tones: tuple[Tone, Tone, Tone, Tone] = ("failure", "partial", "success", "critical")
    return outcome.pick(*tones) if outcome else "text"


@cache
def font(role: Role, pixels: int = 0) -> QFont:
    """The role's typeface, at its own size unless one is given. Shared, so never change it."""
    _load_fonts()
    family, size, weight = _ROLES[role]
    face = QFont(family)
    face.setPixelSize(pixels or size)
    face.setWeight(weight)
    if family == _SERIF:
        face.setVariableAxis(QFont.Tag("wght"), weight.value)
    else:
        face.setWordSpacing(face.pixelSize() / 18)
    face.setFeature(QFont.Tag("lnum"), 1)
    # Hinting would change widths between sizes, and the second screen scales freely.
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    if role == "caps":
        face.setCapitalization(QFont.Capitalization.AllUppercase)
        face.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 112)
    return face


@contextmanager
def painting_in(light: bool) -> Iterator[None]:
    """Paint in one theme whatever the window's is, as printed sheets do."""
    global _light
    before, _light = _light, light
    try:
        yield
    finally:
        _light = before


def apply(light: bool = False) -> None:
    global _light
    _light = light
    QApplication.setFont(font("body"))
    palette = _palette()
    QApplication.setPalette(palette)
    QToolTip.setPalette(palette)


def with_colours(sheet: str) -> str:
    """The style sheet, with each `{tone}` replaced by its colour."""
    return sheet.format_map({tone: shades[_light] for tone, shades in _TONES.items()})


@cache
def _load_fonts() -> None:
    # Qt would draw letters over 64 pixels afresh each time, which is 40 times slower.
    os.environ.setdefault("QT_MAX_CACHED_GLYPH_SIZE", "256")
    faces = {
        "fontpkg_eb_garamond": ["EBGaramond[wght]"],
        "fontpkg_alegreya_sans": [f"AlegreyaSans-{cut}" for cut in ("Regular", "Bold", "Italic")],
    }
    for package, names in faces.items():
        for name in names:
            QFontDatabase.addApplicationFont(str(files(package) / "files" / f"{name}.ttf"))


def _palette() -> QPalette:
    role = QPalette.ColorRole
    tones: dict[Tone, tuple[QPalette.ColorRole, ...]] = {
        "ground": (role.Window, role.Base),
        "card": (role.AlternateBase, role.Button),
        "text": (role.WindowText, role.Text, role.ButtonText, role.HighlightedText),
        "raised": (role.ToolTipBase,),
        "line": (role.ToolTipText,),  # a tooltip's border; `plain_tip` colours its text
        "quiet": (role.PlaceholderText,),
        "chosen": (role.Highlight,),
        "warning": (role.Link, role.LinkVisited),
    }
    palette = QPalette(colour("card"), colour("ground"))
    for tone, roles in tones.items():
        for one in roles:
            palette.setColor(one, colour(tone))
    return palette
