"""Paints the players' view, for the second screen, its preview and the exported picture."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPainter, QRadialGradient

from moondice.rules.players import Moment, PlayersView, SeenCharacter, SeenClock
from moondice.rules.sheets.crew import HEAT_BOXES
from moondice.ui import theme
from moondice.ui.screen.arrangement import SHORT_SIDE, arrange, cells
from moondice.ui.screen.lettering import fit_text
from moondice.ui.screen.poster import paint_poster
from moondice.ui.screen.roll import paint_roll
from moondice.ui.widgets import paint
from moondice.ui.widgets.paint import CENTRE, RIGHT, TOP_CENTRE, TOP_LEFT


@dataclass(frozen=True)
class Patch:
    """A part of the screen. It needs painting again only when its place or content changes."""

    rect: QRectF
    content: object
    # Given the painter and how far its motion has come, from 0 to 1.
    draw: Callable[[QPainter, float], None] = field(compare=False)
    moves: bool = field(default=False, compare=False)


def scale_for(size: QSize | QSizeF) -> float:
    return max(1, min(size.width(), size.height())) / SHORT_SIDE


def patches(size: QSizeF, view: PlayersView, before: PlayersView | None = None) -> list[Patch]:
    """`size` is in the arrangement's units. Motion starts from what `before` showed."""
    places = arrange(size, view)
    made = []

    def still(rect: QRectF, draw: Callable[..., None], *content: object) -> None:
        made.append(Patch(rect, content, lambda painter, _: draw(painter, rect, *content)))

    def moving(rect: QRectF, draw: Callable[..., None], content: object, **more: object) -> None:
        going = partial(draw, **more)
        made.append(Patch(rect, (content,), lambda pen, t: going(pen, rect, content, t), True))

    title = view.poster.title if view.poster else view.scene
    still(places.header, _paint_header, title, view.heat, view.wanted, view.coin)
    if view.poster:
        still(places.poster, paint_poster, view.poster)
        return made
    still(places.waiting, _paint_waiting, view.waiting)
    for character, rect in zip(view.characters, places.characters, strict=True):
        still(rect, _paint_character, character)
    if view.moment:
        moving(places.stage, _paint_moment, view.moment)
        return made
    if view.roll:
        lying = before.roll.dice if before and before.roll else ()
        landing = view.roll.dice not in ((), lying)
        (moving if landing else still)(places.roll, paint_roll, view.roll)
    earlier = {clock.name: clock.filled for clock in before.clocks} if before else {}
    for clock, rect in zip(view.clocks, _clock_cells(places.clocks, view.clocks), strict=True):
        moving(rect, _paint_clock, clock, earlier=earlier)
    return made


def paint_players(painter: QPainter, rect: QRectF, view: PlayersView) -> None:
    painter.save()
    painter.fillRect(rect, theme.colour("ground"))
    scale = scale_for(rect.size())
    painter.translate(rect.topLeft())
    painter.scale(scale, scale)
    for patch in patches(rect.size() / scale, view):
        patch.draw(painter, 1)
    painter.restore()


def players_image(view: PlayersView, size: QSize) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    with paint.smooth(image) as painter:
        paint_players(painter, QRectF(image.rect()), view)
    return image


def _paint_header(
    painter: QPainter, rect: QRectF, scene: str, heat: int, wanted: int, coin: int
) -> None:
    font, stacked = theme.font("body", 36), rect.height() > 120
    line = QRectF(rect.left(), rect.bottom() - 70, rect.width(), 70) if stacked else QRectF(rect)

    def write(text: str, tone: theme.Tone, gap: float) -> None:
        paint.paint_text(painter, line, text, font, tone, RIGHT)
        line.setRight(line.right() - paint.text_width(text, font) - gap)

    for name, number in [("Coin", coin), *[("Wanted", wanted)] * bool(wanted)]:
        write(str(number), "text", 16)
        write(name, "quiet", 44)
    paint.paint_track(
        painter, QRectF(line.right() - 250, line.center().y() - 17, 250, 34), HEAT_BOXES, heat
    )
    line.setRight(line.right() - 266)
    write("Heat", "quiet", 40)
    fit_text(
        painter, rect.adjusted(0, 0, 0, -70) if stacked else line, scene, "title", 72, least=34
    )


def _paint_waiting(painter: QPainter, rect: QRectF, waiting: Sequence[str]) -> None:
    fit_text(painter, rect, "  ·  ".join(waiting), "body", 38, "warning", CENTRE, least=28)


def _paint_character(painter: QPainter, rect: QRectF, character: SeenCharacter) -> None:
    paint.paint_box(painter, rect, radius=10)
    narrow = rect.width() < 330
    pad = 16 if narrow else 26
    rest = rect.adjusted(pad, rect.height() * 0.05, -pad, -rect.height() * 0.05)
    high = rest.height()
    name = QRectF(rest.left(), rest.top(), rest.width(), high * 0.46)
    for clock in character.clocks[:2]:
        side = min(high * (0.42 if narrow else 0.68), rest.width() * 0.3)
        face = QRectF(
            name.right() - side + 6, rest.top() + (0 if narrow else high * 0.06), side, side
        )
        paint.paint_clock(
            painter, face, clock.size, clock.filled, "moon" if clock.moon else "ember"
        )
        count = QRectF(face.left(), face.bottom(), side, 18 if narrow else high * 0.24)
        # Silver says which clock is the moon’s. Any other needs its name.
        words = f"{clock.filled} of {clock.size}" if clock.moon else f"{clock.name} {clock.filled}"
        paint.paint_text(
            painter,
            count,
            words,
            theme.font("body", 18 if narrow else 28),
            "moon" if clock.moon else "quiet",
            CENTRE,
        )
        name.setRight(face.left() - 8)
    fit_text(painter, name, character.name, "title", 50)
    rest.setRight(rest.right() if narrow else name.right())
    track = QRectF(rest.left(), rest.top() + high * 0.52, rest.width(), high * 0.19)
    track.setWidth(min(rest.width(), track.height() * 0.9 * character.stress_boxes))
    paint.paint_track(painter, track, character.stress_boxes, character.stress)
    rest.setTop(track.bottom() + 3)
    fit_text(painter, rest, ", ".join(character.notes), "body", 30, "warning")


def _clock_cells(area: QRectF, clocks: Sequence[SeenClock]) -> list[QRectF]:
    """The grid in which each cell is roomiest, be it upright or on its side."""

    def room(columns: int) -> float:
        cell = cells(area, len(clocks), columns)[0]
        # A narrow cell leaves no room for the name.
        upright = min(cell.width() * (1 if cell.width() > 240 else 0.6), cell.height() * 0.72)
        return max(upright, min(cell.width() / 2.1, cell.height() * 1.3))

    if not clocks:
        return []
    columns = max(range(len(clocks), 0, -1), key=lambda count: min(room(count), 250))
    height = min(area.height(), ceil(len(clocks) / columns) * 470)
    used = QRectF(area.left(), area.center().y() - height / 2, area.width(), height)
    return cells(used, len(clocks), columns, 440)


def _paint_clock(
    painter: QPainter, cell: QRectF, clock: SeenClock, arrived: float, earlier: Mapping[str, int]
) -> None:
    upright = cell.width() < cell.height() * 1.5
    if upright:
        side = min(cell.width() * 0.82, cell.height() * 0.58)
        face = QRectF(cell.center().x() - side / 2, cell.top() + cell.height() * 0.04, side, side)
        words = QRectF(cell.left(), face.bottom() + 8, cell.width(), 0)
        words.setBottom(cell.bottom())
    else:
        side = min(cell.height(), cell.width() * 0.38)
        face = QRectF(cell.left(), cell.center().y() - side / 2, side, side)
        words = QRectF(face.right() + 12, face.top() - 8, cell.width() - side - 12, side + 16)
    start = earlier.get(clock.name, clock.filled)
    filled = start + (clock.filled - start) * arrived
    paint.paint_clock(painter, face, clock.size, filled, behind="ground")
    align, small = TOP_CENTRE if upright else TOP_LEFT, int(max(24, min(32, side / 6)))
    used = fit_text(
        painter,
        words.adjusted(0, 0, 0, -small * 1.25),
        clock.name,
        "title",
        min(42, side / 3.6),
        align=align,
    )
    if clock.size:
        count = f"{clock.filled} of {clock.size}"
        paint.paint_text(
            painter, words.adjusted(0, used, 0, 0), count, theme.font("body", small), "quiet", align
        )


def _paint_moment(painter: QPainter, rect: QRectF, moment: Moment, arrived: float) -> None:
    tone: theme.Tone = "moon" if moment.moon else "ember"
    radius = min(rect.height() * 0.2, rect.width() * 0.25)
    centre = rect.center()
    centre.setY(rect.center().y() - radius * (0.9 - 0.5 * (1 - arrived)))
    painter.save()
    painter.setOpacity(arrived)
    glow, light = QRadialGradient(centre, radius * 1.6), theme.colour(tone).toRgb()
    for stop, alpha in ((0.6, 110), (0.75, 36), (1, 0)):
        light.setAlpha(alpha)
        glow.setColorAt(stop, light)
    painter.fillRect(rect, glow)
    paint.ink(painter, tone)
    painter.drawEllipse(centre, radius, radius)
    top = rect.center().y() + radius * 0.35
    title = QRectF(rect.left(), top, rect.width(), min(170, (rect.bottom() - top) * 0.62))
    fit_text(painter, title, moment.title, "title", 124, tone, CENTRE)
    text = QRectF(rect.left(), title.bottom(), rect.width(), rect.bottom() - title.bottom())
    fit_text(painter, text, moment.text, "body", 46, "quiet", TOP_CENTRE)
    painter.restore()
