"""The factions' printed sheet."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from moondice.rules.core.crew.factions import STATUSES
from moondice.rules.views.sheet import Dossier, FactionSheet
from moondice.rules.words import dotted, signed
from moondice.ui.printing import shared
from moondice.ui.printing.blocks import Column, rule_under
from moondice.ui.printing.lettering import print_line
from moondice.ui.printing.pages import WIDTH, PrintedSheet
from moondice.ui.widgets import paint, theme
from moondice.ui.widgets.paint import CENTRE, RIGHT


def lay_out_factions(factions: Iterable[FactionSheet], subtitle: str) -> PrintedSheet:
    sheet = PrintedSheet("Factions", subtitle)
    for one in factions:
        left, right = sheet.band(2, 1)
        left.add(36, partial(_paint_name, faction=one))
        right.add(36, partial(_paint_status, faction=one))
        left.text(one.dossier.known, "small")
        _list_gm_words(left, one.dossier, 0)
        for person in one.people:
            left.text(dotted(person.name, person.known), "small", "quiet")
            _list_gm_words(left, person, 14)
        shared.list_clocks(right, one.clocks)
        left.space(6)
    return sheet


def _list_gm_words(column: Column, dossier: Dossier, indent: float) -> None:
    for label, words in ("Notes", dossier.notes), ("Secret", dossier.secrets):
        if words.strip():
            column.text(f"{label}: {words}", "small", "warning", indent)


def _paint_name(painter: QPainter, rect: QRectF, faction: FactionSheet) -> None:
    rule_under(painter, QRectF(0, rect.top(), WIDTH, rect.height() - 4))
    room, name = rect.adjusted(0, 0, -170, 0), faction.dossier.name
    print_line(painter, room, name, paint.fitted_font("name", 21, name, room.width(), 13))
    standing = f"Tier {faction.tier} · hold: {faction.hold}"
    print_line(painter, rect, standing, theme.font("small"), "quiet", RIGHT)


def _paint_status(painter: QPainter, rect: QRectF, faction: FactionSheet) -> None:
    for index, status in enumerate(STATUSES):
        cell, here = (
            QRectF(rect.left() + index * 27, rect.y() + 4, 25, 24),
            status == faction.status,
        )
        if here:
            paint.paint_box(painter, cell, None, "ember", radius=12, width=1.6)
        font = theme.font("strong" if here else "small", 14)
        print_line(painter, cell, signed(status), font, "text" if here else "rim", CENTRE)
    name = faction.status_name
    print_line(painter, rect.adjusted(195, 0, 0, 0), name, theme.font("small"), "text", RIGHT)
