"""A decision on the players' screen, under the result that led to it."""

from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from moondice.rules.views.decision import Decision
from moondice.rules.views.roll import SeenRoll
from moondice.rules.words import dotted
from moondice.ui.second_screen.arrangement import cut_band
from moondice.ui.second_screen.lettering import fit_text
from moondice.ui.second_screen.options import paint_options
from moondice.ui.widgets import paint, theme

_PAD = 34
_MOST_DICE = 8
_NOTE_WIDTH = 420


def paint_decision(painter: QPainter, rect: QRectF, decision: Decision) -> None:
    paint.paint_box(painter, rect, radius=12)
    rest = rect.adjusted(_PAD, 16, -_PAD, -_PAD + 10)
    # Many options need the room more than the title does.
    title = 80 if len(decision.options) <= 4 and rect.height() > 520 else 58
    if len(decision.options) > 4 and rect.width() > 1200:
        top = cut_band(rest, title * 1.32)
        whose = QRectF(top)
        wide = paint.text_width(decision.whose, theme.font("body", 33)) + 4
        whose.setLeft(top.right() - min(wide, top.width() * 0.4))
        top.setRight(whose.left() - 16)
        fit_text(painter, whose, decision.whose, "body", 33, "quiet", paint.RIGHT)
    else:
        fit_text(painter, cut_band(rest, 42), decision.whose, "body", 33, "quiet")
        top = cut_band(rest, title * 1.32)
    tone: theme.Tone = "moon" if decision.silver else "text"
    fit_text(painter, top, decision.title, "title", title, tone)
    columns = max(1, min(len(decision.notes), int(rest.width() // _NOTE_WIDTH)))
    for row in range(ceil(len(decision.notes) / columns)):
        line = cut_band(rest, 36 if len(decision.notes) > 1 or len(decision.notes[0]) < 70 else 58)
        line.setWidth(line.width() / columns)
        for note in decision.notes[row * columns :][:columns]:
            fit_text(painter, line.adjusted(0, 0, -12, 0), note, "body", 30, "quiet")
            line.translate(line.width(), 0)
    paint_options(painter, rest.adjusted(0, 10, 0, 0), decision.options)


def paint_result(painter: QPainter, rect: QRectF, roll: SeenRoll) -> None:
    """The newest result in one line, while a decision takes up the rest of the roll's area."""
    paint.paint_box(painter, rect, radius=12)
    if (result := roll.result) is None:
        return
    rest = rect.adjusted(_PAD - 4, 6, -20, -6)
    side = min(66, rest.width() * 0.3 / max(1, min(len(roll.dice), _MOST_DICE)))
    for place, die in enumerate(roll.dice):
        if len(roll.dice) <= _MOST_DICE or place in result.kept:
            square = QRectF(rest.left(), rest.center().y() - side / 2, side, side)
            paint.paint_die(painter, square, die, "ember" if place in result.kept else None)
            rest.setLeft(square.right() + 3)
    head = rest.adjusted(16, 0, 0, 0)
    head.setWidth(
        min(paint.text_width(result.headline, theme.font("title", 56)) + 4, head.width() / 2)
    )
    fit_text(painter, head, result.headline, "title", 56, theme.outcome_tone(result.outcome))
    rest.setLeft(head.right() + 24)
    words = dotted(roll.title, *(line.text for line in result.lines))
    fit_text(painter, rest, words, "body", 32, "quiet")
