"""Where things go on a screen of any shape, measured in units of a 1080th of its short side."""

from dataclasses import dataclass
from math import ceil

from PySide6.QtCore import QRectF, QSizeF

from moondice.rules.views.table import PlayersView
from moondice.ui.second_screen.characters import CARD, long_card_height

SHORT_SIDE = 1080
_MARGIN, GAP = 56, 20
_HEADER, _NEWS, _RESULT = 96, 56, 80
_LEAST_CARD_WIDTH, _MOST_CARD_WIDTH = 210, 560


@dataclass(frozen=True)
class Arrangement:
    """The rectangle that each part of the players' screen is given."""

    header: QRectF
    stage: QRectF  # the roll and the clocks together
    roll: QRectF
    handout: QRectF
    decision: QRectF
    clocks: QRectF
    waiting: QRectF
    poster: QRectF  # all but the header
    characters: tuple[QRectF, ...]
    long_names: bool  # the cards are laid out to give a name their whole width


def arrange(size: QSizeF, view: PlayersView) -> Arrangement:
    page = QRectF(
        _MARGIN, _MARGIN - 16, size.width() - 2 * _MARGIN, size.height() - 2 * _MARGIN + 24
    )
    portrait = size.height() > size.width()
    count = 0 if view.handout else len(view.characters)
    most = int((page.width() + GAP) // (_LEAST_CARD_WIDTH + GAP))
    if portrait and count <= 4:
        most = 2
    rows = ceil(count / most)
    columns = ceil(count / rows) if rows else 1
    card_width = min(_MOST_CARD_WIDTH, (page.width() + GAP) / columns - GAP)
    long_card = long_card_height(view.characters, card_width)
    height = min(rows * ((long_card or CARD) + GAP) - GAP, page.height() * 0.44) if rows else 0
    crew = QRectF(page.left(), page.bottom() - height, page.width(), height)
    header = QRectF(page.left(), page.top(), page.width(), _HEADER * (1.75 if portrait else 1))
    waiting = QRectF(page.left(), crew.top() - _NEWS - 4, page.width(), _NEWS)
    if view.decision and not view.waiting_rolls and view.waiting in ((), (view.decision.title,)):
        waiting = QRectF(page.left(), crew.top() - GAP, page.width(), 0)  # nothing else waits
    stage = QRectF(page.left(), header.bottom() + GAP, page.width(), 0)
    stage.setBottom(waiting.top())
    poster, handout = QRectF(stage.topLeft(), page.bottomRight()), QRectF()
    if view.handout:
        handout, stage = _around_handout(stage, view, portrait)
        # The handout leaves a tall column on a wide screen, and a wide strip on a tall one.
        portrait = not portrait
    roll, clocks = QRectF(stage), QRectF(stage)
    decision = QRectF()
    if view.decision:
        roll, decision, clocks = _around_decision(stage, view, portrait)
    elif view.roll and view.clocks and portrait:
        roll.setHeight(min(680, stage.height() * (0.5 if len(view.clocks) <= 6 else 0.42)))
        clocks.setTop(roll.bottom() + GAP)
    elif view.roll and view.clocks:
        shown = len(view.clocks)
        roll.setWidth(stage.width() * (0.54 if shown <= 3 else 0.47 if shown <= 6 else 0.4))
        clocks.setLeft(roll.right() + 2 * GAP)
    elif view.roll:
        roll.setSize(QSizeF(min(stage.width(), 1180), min(stage.height(), 640)))
        roll.moveCenter(stage.center())
    cards = tuple(cells(crew, count, columns, widest=card_width))
    return Arrangement(
        header, stage, roll, handout, decision, clocks, waiting, poster, cards, bool(long_card)
    )


def _around_handout(stage: QRectF, view: PlayersView, portrait: bool) -> tuple[QRectF, QRectF]:
    """The place of the handout, and what is left for the roll and the clocks."""
    handout, rest = QRectF(stage), QRectF(stage)
    share = 0.36 if view.decision else 0.6
    if not (view.roll or view.clocks or view.decision):
        return handout, QRectF()
    if portrait:
        handout.setHeight(stage.height() * share)
        rest.setTop(handout.bottom() + GAP)
    else:
        handout.setWidth(stage.width() * share)
        rest.setLeft(handout.right() + 1.5 * GAP)
    return handout, rest


def _around_decision(
    stage: QRectF, view: PlayersView, portrait: bool
) -> tuple[QRectF, QRectF, QRectF]:
    """The places of the result, the decision and the clocks, which give up most of their room."""
    decision, clocks, count = QRectF(stage), QRectF(stage), len(view.clocks)
    share = 0.2 if count <= 3 else 0.28 if count <= 6 else 0.36
    if count and portrait:
        decision.setHeight(stage.height() * (1 - share))
        clocks.setTop(decision.bottom() + GAP)
    elif count:
        decision.setWidth(stage.width() * (1 - share))
        clocks.setLeft(decision.right() + 1.5 * GAP)
    result = QRectF(decision.left(), decision.top(), decision.width(), _RESULT)
    if view.roll:
        decision.setTop(result.bottom() + GAP)
    return result, decision, clocks


def cut_band(rest: QRectF, height: float, gap: float = 0) -> QRectF:
    """Take a band off the top of what is left."""
    band = QRectF(rest.left(), rest.top(), rest.width(), height)
    rest.setTop(band.bottom() + gap)
    return band


def cells(area: QRectF, count: int, columns: int, widest: float = 1e6) -> list[QRectF]:
    """Equal cells, in rows that are each centred."""
    rows = max(1, ceil(count / columns))
    width = min(widest, (area.width() + GAP) / columns - GAP)
    height = (area.height() + GAP) / rows - GAP
    placed = []
    for place in range(count):
        line, across = divmod(place, columns)
        in_line = min(columns, count - line * columns)
        left = area.center().x() - (in_line * (width + GAP) - GAP) / 2 + across * (width + GAP)
        placed.append(QRectF(left, area.top() + line * (height + GAP), width, height))
    return placed
