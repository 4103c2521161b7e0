"""The PDF of the sheets, as bytes."""

import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QGuiApplication, QImage, QPageLayout, QPageSize, QPdfWriter

from moondice.rules.engine.game import Game
from moondice.rules.frozen import Id
from moondice.rules.views.audience import Audience, Viewer
from moondice.rules.views.sheet import character_sheet, crew_sheet, faction_sheets
from moondice.ui.printing.character import lay_out_character
from moondice.ui.printing.crew import lay_out_crew
from moondice.ui.printing.factions import lay_out_factions
from moondice.ui.printing.pages import WIDTH, PrintedSheet, paginate, paint_page
from moondice.ui.printing.paper import Paper
from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import smooth

Pictures = Callable[[str], bytes | None]

_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_MARGIN_MM = 12


def without_a_display() -> None:
    """Start an offscreen Qt application, if none is running: Qt cannot paint without one.

    An ordinary application would abort on a machine with no display.
    """
    if QGuiApplication.instance() is None:
        # On Windows, offscreen Qt would find no fallback for characters that our fonts lack.
        if sys.platform == "win32":
            os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
        QGuiApplication(["moondice", "-platform", "offscreen"])


def sheets_pdf(
    game: Game, pictures: Pictures, paper: Paper, *, only: Id = "", secrets: bool = False
) -> bytes:
    """A PDF of every character, the crew and the factions, or of just the character `only`."""
    viewer = Viewer(game, Audience(gm=secrets))
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setTitle(game.name_of(only) or game.table.name)
    pdf.setCreator("Moondice")
    pdf.setResolution(96)
    pdf.setPageSize(QPageSize(_SIZES[paper]))
    pdf.setPageMargins(QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
    scale = pdf.width() / WIDTH
    height = pdf.height() / scale
    foot = f"{game.table.name} · Moondice"
    with theme.painting_in(light=True), smooth(pdf) as painter:
        painter.scale(scale, scale)
        for index, sheet in enumerate(_sheets(viewer, pictures, only)):
            pages = paginate(sheet, height)
            for number, page in enumerate(pages, 1):
                if index or number > 1:
                    pdf.newPage()
                count = f"{number} of {len(pages)}" if len(pages) > 1 else ""
                paint_page(painter, sheet, page, height, foot, count)
    return bytes(buffer.data().data())


def _sheets(viewer: Viewer, pictures: Pictures, only: Id) -> Iterator[PrintedSheet]:
    for who in [only] if only else viewer.game.campaign.characters:
        one = character_sheet(viewer, who)
        portrait = QImage.fromData(pictures(one.portrait) or b"") if one.portrait else QImage()
        yield lay_out_character(one, None if portrait.isNull() else portrait)
    if only:
        return
    yield lay_out_crew(crew := crew_sheet(viewer))
    if factions := faction_sheets(viewer):
        public = f"How they stand with {crew.name}"
        yield lay_out_factions(factions, "With the GM’s secrets" if viewer.audience.gm else public)
