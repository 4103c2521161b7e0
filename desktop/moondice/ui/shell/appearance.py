"""The light theme and the size of text, as they are kept and put into effect."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from moondice.host.prefs import Prefs
from moondice.rules.frozen import Frozen
from moondice.ui.widgets import style_sheet, theme

TextSize = Literal[90, 100, 115, 130, 150]

SECTION = "appearance"
_SCALE = "QT_SCALE_FACTOR"


class Appearance(Frozen, extra="ignore"):
    """The GM's choice of theme and text size, as it is stored."""

    light: bool = False
    text_size: TextSize = 100


def dress(appearance: Appearance) -> None:
    theme.apply(appearance.light)
    style_sheet.apply()


@contextmanager
def text_scaled(prefs: Prefs) -> Iterator[None]:
    """Set Qt's scale factor. Make the application in this block: Qt reads the factor only then.

    The text size multiplies the desktop's own factor, which is put back for child processes.
    """
    size, desktops = prefs.get(SECTION, Appearance).text_size, os.environ.get(_SCALE)
    if size != 100:
        os.environ[_SCALE] = str(_number(desktops) * size / 100)
    try:
        yield
    finally:
        os.environ.pop(_SCALE, None)
        if desktops is not None:
            os.environ[_SCALE] = desktops


def _number(scale: str | None) -> float:
    try:
        return float(scale or 1)
    except ValueError:
        return 1
