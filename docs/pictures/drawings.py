"""How to aim the camera, and how to wire the tower."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageQt
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QPolygonF
from shots import HERE, save

from moondice.rules.dice import parse_dice
from moondice.ui.widgets import paint, theme

_SKETCH = HERE.parents[1] / "resources/firmware/break_beam_tower/break_beam_tower.ino"


def make(folder: Path) -> None:
    theme.apply()
    with _sheet("aiming", 900, 440) as pen:
        _from_the_side(pen)
        _through_the_lens(pen)
    with _sheet("wiring", 900, 470) as pen:
        _chute(pen)
        _circuit(pen)


class _Pen:
    """Draws in the app's own colours and type."""

    def __init__(self, painter: QPainter) -> None:
        self.painter = painter

    def line(self, tone, *points, width=2, dashed=False):
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        self.painter.setPen(QPen(theme.brush(tone), width, style))
        self.painter.drawPolyline([QPointF(*point) for point in points])

    def shape(self, fill, *points, opacity=1.0):
        self.painter.setOpacity(opacity)
        paint.ink(self.painter, fill)
        self.painter.drawPolygon(QPolygonF([QPointF(*point) for point in points]))
        self.painter.setOpacity(1)

    def box(self, x, y, width, height, fill="raised", edge="rim"):
        paint.paint_box(self.painter, QRectF(x, y, width, height), fill, edge, radius=5)

    def dot(self, tone, x, y, radius=5):
        paint.ink(self.painter, tone)
        self.painter.drawEllipse(QPointF(x, y), radius, radius)

    def words(self, x, y, text, tone="text", role="body", width=240):
        box = QRectF(x, y, width, 80)
        paint.paint_text(self.painter, box, text, theme.font(role), tone, paint.TOP_LEFT, wrap=True)

    def die(self, face, x, y, side, turn=0):
        with self.turned(x, y, turn):
            square = QRectF(-side / 2, -side / 2, side, side)
            paint.paint_die(self.painter, square, parse_dice(face)[0])

    @contextmanager
    def turned(self, x, y, degrees) -> Iterator[None]:
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(degrees)
        yield
        self.painter.restore()


@contextmanager
def _sheet(name: str, width: int, height: int) -> Iterator[_Pen]:
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(theme.colour("card"))
    with paint.smooth(image) as painter:
        yield _Pen(painter)
    save(ImageQt.fromqimage(image), name)


def _from_the_side(pen: _Pen) -> None:
    pen.words(24, 16, "From the side", role="name")
    x, floor, reach = 250, 370, 250
    pen.shape("blue", (x, floor - reach + 20), (x - 110, floor), (x + 110, floor), opacity=0.2)
    pen.line("quiet", (24, floor + 4), (520, floor + 4))
    tray = (x - 110, floor - 20), (x - 110, floor), (x + 110, floor), (x + 110, floor - 20)
    pen.line("text", *tray, width=4)
    for face, across in (("2", -50), ("m3", 12), ("4", 56)):
        pen.die(face, x + across, floor - 15, 28)

    arc = [math.radians(degrees) for degrees in range(8, 39)]
    points = [(x + reach * math.sin(angle), floor - reach * math.cos(angle)) for angle in arc]
    pen.line("ember", *points, dashed=True)
    for degrees in (0, 45):
        with pen.turned(x, floor, degrees):
            pen.line("rim", (0, -40), (0, 22 - reach), width=1, dashed=True)
            pen.box(-9, 6 - reach, 18, 16, "blue", None)
            pen.box(-26, -18 - reach, 52, 28)
    pen.words(188, 72, "Straight down is best.")
    pen.words(412, 104, "Up to 45° will do.", "warning", width=80)

    pen.line("quiet", (44, floor + 4), (44, 262), (66, 250), width=3)
    with pen.turned(72, 252, -48):
        pen.shape("gold", (-8, -12), (8, -12), (22, 18), (-22, 18))
    pen.words(24, 176, "Put the lamp to one side, to avoid glare.", width=140)
    pen.words(140, 386, "Use a plain tray that does not shine.")


def _through_the_lens(pen: _Pen) -> None:
    pen.words(570, 16, "What the camera should see", role="name", width=320)
    pen.box(570, 72, 306, 220, "ground")
    pen.box(598, 98, 200, 168, "empty")
    for face, x, y, turn in (("5", 646, 146, 14), ("4", 742, 160, -22), ("m6", 686, 220, 34)):
        pen.die(face, x, y, 38, turn)
    pen.die("1", 846, 258, 34, 10)
    corners = (588, 88), (808, 88), (808, 276), (588, 276), (588, 88)
    pen.line("ember", *corners, dashed=True)
    pen.words(
        570,
        304,
        "The tray fills most of the picture, and each die is at least 30 pixels wide.",
        width=306,
    )
    pen.words(
        570,
        360,
        "Drag a box round the tray, and spare dice outside it are ignored.",
        "warning",
        width=306,
    )


def _chute(pen: _Pen) -> None:
    pen.words(24, 16, "The tower, cut open", role="name")
    pen.line("text", (110, 70), (110, 330), (200, 400), (340, 400), (340, 380), width=4)
    pen.line("text", (220, 70), (220, 335), width=4)
    pen.line("text", (110, 130), (170, 160), width=4)
    pen.line("text", (220, 190), (176, 222), (176, 275), (220, 275), width=4)
    pen.line("ember", (110, 250), (176, 250), dashed=True)
    pen.box(88, 240, 20, 20, "ember", None)
    pen.box(180, 240, 20, 20, "ember", None)
    pen.words(30, 239, "Emitter")
    pen.words(230, 239, "Receiver")
    pen.die("5", 180, 100, 28, 25)
    pen.die("2", 142, 212, 28, -15)
    pen.die("m6", 280, 384, 28)
    pen.words(
        24, 414, "The beam crosses the narrowest part, where no die can slip past it.", width=320
    )


def _circuit(pen: _Pen) -> None:
    pin = re.search(r"BEAM_PIN = (\d+)", _SKETCH.read_text("utf-8"))[1]
    pen.words(400, 16, "The wiring", role="name")
    pen.box(400, 230, 130, 170)
    pen.words(412, 240, "Arduino Uno or Nano", role="strong", width=70)
    pen.line("quiet", (440, 400), (440, 446), width=5)
    pen.words(454, 426, "USB, to the computer")
    for name, x, width in (("Emitter", 570, 110), ("Receiver", 730, 150)):
        pen.box(x, 70, width, 70)
        pen.words(x + 12, 78, name, role="strong")
    pen.line("ember", (680, 100), (730, 100), dashed=True)

    # Each wire runs from a pin of the board to a leg of one part, or of both.
    wires = (
        ("5V", "failure", 270, "+", (595, 752)),
        ("GND", "quiet", 320, "−", (650, 797)),
        (f"D{pin}", "gold", 370, "signal", (846,)),
    )
    for name, tone, y, leg, places in wires:
        pen.words(490, y - 11, name, tone, "strong")
        pen.line(tone, (530, y), (places[-1], y), width=3)
        for x in places:
            pen.line(tone, (x, y), (x, 140), width=3)
            pen.words(x - paint.text_width(leg, theme.font("strong")) / 2, 116, leg, tone, "strong")
        for x in places[:-1]:
            pen.dot(tone, x, y, 6)
    pen.words(640, 384, "Wires join only at the dots. No resistor is needed.", width=190)
