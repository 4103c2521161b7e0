"""The claims map, the checklist or a sheet, put up for the players."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform

from moondice.rules.core.crew.claims import Chart
from moondice.rules.views.poster import Poster, SeenChecklistItem
from moondice.ui.second_screen.arrangement import cells
from moondice.ui.second_screen.lettering import fit_text
from moondice.ui.second_screen.sheet import paint_sheet
from moondice.ui.widgets import paint, theme
from moondice.ui.widgets.claims import paint_paths, paint_square, square_rect
from moondice.ui.widgets.theme import Tone
from moondice.ui.widgets.tick import paint_tick

_KEY_HEIGHT = 64
_KEY: tuple[tuple[str, Tone | None, Tone], ...] = (
    ("Held", "chosen", "ember"),
    ("In reach", None, "rim"),
    ("Out of reach", None, "line"),
)


def paint_poster(painter: QPainter, rect: QRectF, poster: Poster) -> None:
    if poster.columns:
        paint_sheet(painter, rect, poster.columns)
    elif poster.checklist:
        _paint_checklist(painter, rect, poster.checklist)
    elif poster.chart and poster.chart.squares:
        _paint_claims(painter, rect, poster.chart)
    else:
        words = "This crew has no claims map." if poster.chart else "This phase has no checklist."
        fit_text(painter, rect, words, "body", 46, "quiet", paint.CENTRE)


def _paint_claims(painter: QPainter, card: QRectF, chart: Chart) -> None:
    paint.paint_box(painter, card, radius=12)
    area = card.adjusted(24, 24, -24, -_KEY_HEIGHT - 6)
    # On an upright screen the map's rows become columns.
    turn = QTransform(0, 1, 1, 0, 0, 0) if area.height() > area.width() else QTransform()
    painter.save()
    painter.setTransform(turn, combine=True)
    paint_paths(painter, turn.mapRect(area), chart)
    painter.restore()
    for square in chart.squares:
        place = square_rect(chart, turn.mapRect(area), square.number)
        paint_square(painter, turn.mapRect(place), square)
    font = theme.font("body", 28)
    key = QRectF(card.left() + 26, card.bottom() - _KEY_HEIGHT, card.width(), _KEY_HEIGHT - 4)
    for words, fill, edge in _KEY:
        swatch = QRectF(key.left(), key.center().y() - 14, 44, 28)
        far = edge == "line"
        paint.paint_box(painter, swatch, fill or "ground", edge, radius=6, width=2, dashed=far)
        paint.paint_text(painter, key.adjusted(58, 0, 0, 0), words, font, "quiet")
        key.setLeft(key.left() + paint.text_width(words, font) + 100)


def _paint_checklist(painter: QPainter, rect: QRectF, items: Sequence[SeenChecklistItem]) -> None:
    columns = 2 if len(items) > 5 and rect.width() > rect.height() else 1
    area = QRectF(rect)
    area.setHeight(min(rect.height(), ceil(len(items) / columns) * 240))
    due = next((item for item in items if not item.done), None)
    for item, card in zip(items, cells(area, len(items), columns), strict=True):
        paint.paint_box(painter, card, "card", "ember" if item is due else None, radius=12, width=3)
        high = card.height()
        side = min(72, high * 0.36)
        box = QRectF(card.left() + side * 0.6, card.center().y() - side / 2, side, side)
        paint_tick(painter, box, item.done)
        words = card.adjusted(side * 2.2, high * 0.07, -28, -high * 0.07)
        title = words.adjusted(0, 0, 0, -words.height() * 0.44 if item.detail else 0)
        fit_text(painter, title, item.title, "title", 76, "quiet" if item.done else "text")
        words.setTop(title.bottom())
        fit_text(painter, words, item.detail, "body", 46, "quiet", paint.TOP_LEFT)
