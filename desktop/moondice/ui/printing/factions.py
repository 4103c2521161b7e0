"""The factions' printed sheet."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from moondice.rules.core.crew.factions import STATUSES, describe_hold, status_name
from moondice.rules.engine.game import Game
from moondice.rules.sheets.faction import Faction
from moondice.rules.words import NUMERALS, dotted, signed
from moondice.ui import theme
from moondice.ui.printing import shared
from moondice.ui.printing.blocks import rule_under
from moondice.ui.printing.lettering import print_line
from moondice.ui.printing.pages import WIDTH, Sheet
from moondice.ui.widgets import paint
from moondice.ui.widgets.paint import CENTRE, RIGHT


def factions_sheet(game: Game, secrets: bool) -> Sheet:
    about = "With the GM’s secrets" if secrets else f"How they stand with {game.crew.name}"
    sheet = Sheet("Factions", about)
    for one in sorted(game.campaign.factions.values(), key=lambda f: (-f.tier, f.name.casefold())):
        left, right = sheet.band(2, 1)
        left.add(36, partial(_paint_name, game=game, faction=one))
        right.add(36, partial(_paint_status, game=game, faction=one))
        left.text(one.notes, "small")
        if secrets and one.secrets.strip():
            left.text(f"Secret: {one.secrets}", "small", "warning")
        for npc in game.campaign.npcs.values():
            if npc.faction == one.id:
                left.text(dotted(npc.name, npc.notes), "small", "quiet")
                if secrets and npc.secrets.strip():
                    left.text(f"Secret: {npc.secrets}", "small", "warning", indent=14)
        shared.list_clocks(right, shared.clocks_of(game, one.id, secrets), secrets)
        left.space(6)
    return sheet


def _paint_name(painter: QPainter, rect: QRectF, game: Game, faction: Faction) -> None:
    rule_under(painter, QRectF(0, rect.top(), WIDTH, rect.height() - 4))
    name = rect.adjusted(0, 0, -170, 0)
    print_line(
        painter, name, faction.name, paint.fitted_font("name", 21, faction.name, name.width(), 13)
    )
    standing = f"Tier {NUMERALS[faction.tier]} · hold: {describe_hold(game, faction)}"
    print_line(painter, rect, standing, theme.font("small"), "quiet", RIGHT)


def _paint_status(painter: QPainter, rect: QRectF, game: Game, faction: Faction) -> None:
    for place, status in enumerate(STATUSES):
        cell, here = (
            QRectF(rect.left() + place * 27, rect.y() + 4, 25, 24),
            status == faction.status,
        )
        if here:
            paint.paint_box(painter, cell, None, "ember", radius=12, width=1.6)
        font = theme.font("strong" if here else "small", 14)
        print_line(painter, cell, signed(status), font, "text" if here else "rim", CENTRE)
    name = status_name(game, faction.status)
    print_line(painter, rect.adjusted(195, 0, 0, 0), name, theme.font("small"), "text", RIGHT)
