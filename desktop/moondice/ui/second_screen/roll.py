"""The roll, large enough to read across a room."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from moondice.rules.dice import Die
from moondice.rules.views.audience import SeenLine
from moondice.rules.views.options import SeenOption
from moondice.rules.views.roll import SeenChoice, SeenRoll
from moondice.rules.words import capital, dotted
from moondice.ui.second_screen.arrangement import cells, cut_band
from moondice.ui.second_screen.cached import paint_cached
from moondice.ui.second_screen.lettering import fit_text
from moondice.ui.second_screen.options import paint_options
from moondice.ui.widgets.paint import (
    CENTRE,
    RIGHT,
    TOP_LEFT,
    fitted_font,
    paint_box,
    paint_die,
    text_width,
)
from moondice.ui.widgets.theme import font, outcome_tone

_PAD = 42
_MOST_LINES = 3


def paint_roll(
    painter: QPainter,
    rect: QRectF,
    roll: SeenRoll,
    extras: tuple[SeenOption, ...] = (),
    arrived: float = 1,
) -> None:
    """`arrived` runs from 0 to 1 as the dice land."""
    paint_box(painter, rect, radius=12)
    rest = rect.adjusted(_PAD, _PAD - 14, -_PAD, -_PAD + 14)
    if extras:
        _paint_request_with_extras(painter, rest.adjusted(-12, -12, 12, 4), roll, extras)
        return
    if roll.to_throw:
        _paint_request(painter, rest, roll)
        return
    title = dotted(roll.title, roll.detail)
    fit_text(painter, cut_band(rest, 62, 8), title, "body", 42, "quiet")
    _paint_story(painter, rest, roll)
    if roll.dice:
        kept = roll.result.kept if roll.result else ()
        _paint_dice(painter, cut_band(rest, rest.height() * 0.34, 10), roll.dice, kept, arrived)
    painter.save()
    painter.setOpacity(painter.opacity() * arrived)
    if roll.result:
        tone = outcome_tone(roll.result.outcome)
        head = cut_band(rest, min(164, rest.height() * 0.54))
        fit_text(painter, head, roll.result.headline, "title", 124, tone)
        _paint_lines(painter, rest, roll.result.lines, 40)
    places = cells(rest.adjusted(0, 6, 0, 0), len(roll.choices), max(1, len(roll.choices)))
    for choice, place in zip(roll.choices, places, strict=True):
        _paint_choice(painter, place, choice)
    painter.restore()


def _paint_request(painter: QPainter, rest: QRectF, roll: SeenRoll) -> None:
    """Who rolls and at what odds, above a band that says what to throw."""
    if roll.warnings:
        band = rest.adjusted(0, rest.height() * 0.8, 0, 0)
        rest.setBottom(band.top())
        fit_text(painter, band, _joined(roll.warnings), "strong", 44, "warning", CENTRE)
    call = rest.adjusted(0, rest.height() * 0.66, 0, -14)
    rest.setBottom(call.top() - 16)
    _paint_story(painter, rest, roll)
    title = cut_band(rest, rest.height() * (0.62 if roll.detail else 1))
    fit_text(painter, title, roll.title, "title", 104)
    fit_text(painter, rest, capital(roll.detail), "body", 62, "warning", TOP_LEFT)
    _paint_call(painter, call, roll)


def _paint_request_with_extras(
    painter: QPainter, rest: QRectF, roll: SeenRoll, extras: tuple[SeenOption, ...]
) -> None:
    """A tighter form of `_paint_request`, above the extras that the players could still add."""
    top = cut_band(rest, 92, 2)
    detail = capital(roll.detail)
    odds = QRectF(top)
    odds.setLeft(top.right() - min(top.width() * 0.45, text_width(detail, font("body", 48)) + 4))
    top.setRight(odds.left() - 16)
    fit_text(painter, top, roll.title, "title", 72)
    fit_text(painter, odds, detail, "body", 48, "warning", RIGHT)
    _paint_story(painter, rest, roll)
    _paint_call(painter, cut_band(rest, 86, 12), roll)
    if roll.warnings:
        fit_text(
            painter, cut_band(rest, 48, 8), _joined(roll.warnings), "strong", 36, "warning", CENTRE
        )
    paint_cached(painter, rest, paint_options, extras)  # cached: most rolls have the same extras


def _paint_story(painter: QPainter, rest: QRectF, roll: SeenRoll) -> None:
    if roll.story:
        one_line = text_width(roll.story, font("body", 34)) < rest.width()
        fit_text(painter, cut_band(rest, 46 if one_line else 86, 6), roll.story, "body", 34)


def _paint_call(painter: QPainter, call: QRectF, roll: SeenRoll) -> None:
    paint_box(painter, call, "raised", radius=12)
    call.adjust(20, 0, -20, 0)
    one_line = fitted_font("lead", 66, roll.to_throw, call.width() - 6, least=46).pixelSize()
    fit_text(painter, call, roll.to_throw, "lead", one_line, align=CENTRE)


def _paint_dice(
    painter: QPainter, band: QRectF, dice: Sequence[Die], kept: Sequence[int], arrived: float
) -> None:
    def side_in(rows: int) -> float:
        return min(band.height() / rows, band.width() / ceil(len(dice) / rows) / 1.08)

    rows = max(range(1, 5), key=side_in)
    side, across = side_in(rows), ceil(len(dice) / rows)
    top = band.center().y() - rows * side / 2
    for place, die in enumerate(dice):
        line, column = divmod(place, across)
        painter.save()
        painter.translate(band.left() + (column * 1.08 + 0.45) * side, top + (line + 0.5) * side)
        painter.rotate((1 - arrived) * (40 if place % 2 else -55))
        size = side * (0.6 + 0.4 * arrived)
        square = QRectF(-size / 2, -size / 2, size, size)
        paint_die(painter, square, die, "ember" if place in kept else None)
        painter.restore()


def _paint_choice(painter: QPainter, rect: QRectF, choice: SeenChoice) -> None:
    paint_box(painter, rect, "raised", "moon" if choice.silver else "line", radius=12, width=3)
    rest = rect.adjusted(22, 12, -16, -10)
    caption = cut_band(rest, 40)
    fit_text(
        painter, caption, choice.caption, "caps", 27, "moon" if choice.silver else "quiet", least=16
    )
    head = cut_band(rest, min(100, rest.height() * 0.5))
    fit_text(painter, head, choice.headline, "title", 74, outcome_tone(choice.outcome))
    if choice.warnings:
        band = cut_band(rest, rest.height() * (0.42 if choice.lines else 1))
        fit_text(painter, band, _joined(choice.warnings), "strong", 36, "warning", TOP_LEFT)
    # A moon die's price sets the choices apart, so it must not be the part that is cut off.
    _paint_lines(painter, rest, sorted(choice.lines, key=lambda line: not line.silver), 36)


def _joined(lines: Sequence[SeenLine]) -> str:
    return dotted(*(line.text for line in lines))


def _paint_lines(painter: QPainter, rest: QRectF, lines: Sequence[SeenLine], pixels: int) -> None:
    shown = list(lines[:_MOST_LINES])
    if len(lines) > _MOST_LINES:
        shown[-1] = SeenLine(_joined(lines[_MOST_LINES - 1 :]))
    height = min(pixels * 1.3, rest.height() / max(1, len(shown)))
    for line in shown:
        band = cut_band(rest, height)
        fit_text(
            painter, band, line.text, "body", pixels, "moon" if line.silver else "quiet", TOP_LEFT
        )
