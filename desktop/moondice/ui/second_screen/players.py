"""Paints the players' view, for the second screen, its preview and the exported picture."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPainter

from moondice.rules.views.audience import SeenClock
from moondice.rules.views.table import PlayersView
from moondice.rules.words import listed
from moondice.ui.second_screen.arrangement import SHORT_SIDE, arrange
from moondice.ui.second_screen.characters import paint_character
from moondice.ui.second_screen.clocks import clock_cells, paint_clock
from moondice.ui.second_screen.decision import paint_decision, paint_result
from moondice.ui.second_screen.handout import paint_handout
from moondice.ui.second_screen.header import paint_header
from moondice.ui.second_screen.join import paint_join
from moondice.ui.second_screen.last_time import paint_last_time
from moondice.ui.second_screen.lettering import fit_text
from moondice.ui.second_screen.moment import paint_moment
from moondice.ui.second_screen.poster import paint_poster
from moondice.ui.second_screen.roll import paint_roll
from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import CENTRE, smooth


@dataclass(frozen=True)
class Patch:
    """A part of the screen. It needs painting again only when its place or content changes."""

    rect: QRectF
    content: tuple[object, ...]
    # Given the painter and how far its motion has come, from 0 to 1.
    draw: Callable[[QPainter, float], None]
    moves: bool = False
    is_card: bool = False  # the patch paints its own background, except at its rounded corners


def scale_for(size: QSize | QSizeF) -> float:
    return max(1, min(size.width(), size.height())) / SHORT_SIDE


def patches(size: QSizeF, view: PlayersView, before: PlayersView | None = None) -> list[Patch]:
    """`size` is in the arrangement's units. Motion starts from what `before` showed."""
    places, poster = arrange(size, view), view.poster
    titles = (poster.title, poster.subtitle) if poster else (view.scene, "")
    made = [_still(places.header, paint_header, *titles, view.heat, view.wanted, view.coin)]
    if view.join:
        return [*made, _still(places.poster, paint_join, view.join)]
    if poster:
        return [*made, _still(places.poster, paint_poster, poster)]
    made.append(_still(places.waiting, _paint_waiting, _news(view)))
    if view.handout:
        made.append(_still(places.handout, paint_handout, view.handout))
    # The cards have no places while a handout is up.
    for character, rect in zip(view.characters, places.characters, strict=False):
        made.append(_still(rect, paint_character, character, places.long_names))
    if view.moment:
        rising = before is None or before.moment != view.moment
        return [*made, (_moving if rising else _still)(places.stage, paint_moment, view.moment)]
    if view.last_time and not view.handout:
        return [*made, _still(places.stage, paint_last_time, view.last_time)]
    if view.decision:
        made.append(replace(_still(places.decision, paint_decision, view.decision), is_card=True))
        if view.roll:
            made.append(replace(_still(places.roll, paint_result, view.roll), is_card=True))
    elif view.roll:
        lying = before.roll.dice if before and before.roll else ()
        landing = view.roll.dice not in ((), lying)
        card = (_moving if landing else _still)(places.roll, paint_roll, view.roll, view.extras)
        made.append(replace(card, is_card=True))
    earlier = before.clocks if before else ()
    for place, rect in enumerate(clock_cells(places.clocks, view.clocks)):
        clock = view.clocks[place]
        same = place < len(earlier) and earlier[place].name == clock.name
        made.append(_clock(rect, clock, earlier[place].filled if same else clock.filled))
    return made


def players_image(view: PlayersView, size: QSize) -> QImage:
    image, scale = QImage(size, QImage.Format.Format_RGB32), scale_for(size)
    image.fill(theme.colour("ground"))
    with smooth(image) as painter:
        painter.scale(scale, scale)
        for patch in patches(QSizeF(size) / scale, view):
            patch.draw(painter, 1)
    return image


def _still(rect: QRectF, draw: Callable[..., None], *content: object) -> Patch:
    return Patch(rect, content, lambda painter, _: draw(painter, rect, *content))


def _moving(rect: QRectF, draw: Callable[..., None], *content: object) -> Patch:
    return Patch(rect, content, lambda painter, far: draw(painter, rect, *content, far), True)


def _clock(rect: QRectF, clock: SeenClock, start: int) -> Patch:
    def draw(painter: QPainter, arrived: float) -> None:
        paint_clock(painter, rect, clock, start + (clock.filled - start) * arrived)

    return Patch(rect, (clock,), draw, moves=start != clock.filled)


def _news(view: PlayersView) -> str:
    """The line that says what is waiting. Warnings come early, since its end may be cut off."""
    rolls = f"Waiting: {listed(view.waiting_rolls)}" if view.waiting_rolls else ""
    titles = list(view.waiting)
    if view.decision and view.decision.title in titles:
        titles.remove(view.decision.title)
    # A decision carries its own warnings.
    warnings = view.warnings if titles else ()
    return "  ·  ".join(filter(None, (*titles[:1], *warnings, rolls, *titles[1:])))


def _paint_waiting(painter: QPainter, rect: QRectF, news: str) -> None:
    fit_text(painter, rect, news, "body", 38, "warning", CENTRE, least=28)
