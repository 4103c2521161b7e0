"""The sizes of paper."""

from typing import Literal

from PySide6.QtCore import QLocale

Paper = Literal["a4", "letter"]

_LETTER_LANDS = ("US", "CA", "MX", "PH", "CL", "CO", "VE")


def local_paper() -> Paper:
    return "letter" if QLocale.system().name().rpartition("_")[2] in _LETTER_LANDS else "a4"
