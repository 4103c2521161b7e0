"""A character's card on the players' screen."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from moondice.rules.players import SeenCharacter, SeenClock
from moondice.ui import theme
from moondice.ui.screen.lettering import fit_text
from moondice.ui.widgets import paint

_NARROW = 330  # on a narrower card the clocks share the name's line alone


def paint_character(painter: QPainter, rect: QRectF, character: SeenCharacter) -> None:
    paint.paint_box(painter, rect, radius=10)
    narrow = rect.width() < _NARROW
    pad = 14 if narrow else 26
    rest = rect.adjusted(pad, rect.height() * 0.03, -pad, -rect.height() * 0.04)
    high = rest.height()
    name = QRectF(rest.left(), rest.top(), rest.width(), high * 0.51)
    for clock in character.clocks[:2]:
        side = min(high * (0.36 if narrow else 0.66), rest.width() * 0.3)
        down = 4 if narrow else high * 0.08
        face = QRectF(name.right() - side + 4, rest.top() + down, side, side)
        _paint_badge(painter, face, clock, 22 if narrow else 28)
        name.setRight(face.left() - 8)
    fit_text(painter, name, character.name, "title", 50)
    if not narrow:
        rest.setRight(name.right())
    track = QRectF(rest.left(), rest.top() + high * 0.55, rest.width(), high * 0.19)
    track.setWidth(min(rest.width(), track.height() * 0.9 * character.stress_boxes))
    paint.paint_track(painter, track, character.stress_boxes, character.stress)
    rest.setTop(track.bottom() + 3)
    fit_text(painter, rest, ", ".join(character.notes), "body", 30, "warning")


def _paint_badge(painter: QPainter, face: QRectF, clock: SeenClock, pixels: int) -> None:
    paint.paint_clock(painter, face, clock.size, clock.filled, "moon" if clock.moon else "ember")
    count = QRectF(face.left() - 4, face.bottom(), face.width() + 8, pixels * 1.2)
    # Silver says which clock is the moon’s. Any other needs its name.
    words = f"{clock.filled} of {clock.size}" if clock.moon else f"{clock.name} {clock.filled}"
    tone: theme.Tone = "moon" if clock.moon else "quiet"
    paint.paint_text(painter, count, words, theme.font("body", pixels), tone, paint.CENTRE)
