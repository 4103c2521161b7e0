"""The rows from which a printed sheet is stacked. A page may break between any two."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QTextLayout, QTextOption

from moondice.rules.words import dotted
from moondice.ui.printing.lettering import print_line
from moondice.ui.widgets import paint, theme
from moondice.ui.widgets.paint import RIGHT, text_width
from moondice.ui.widgets.theme import Role, Tone

Draw = Callable[[QPainter, QRectF], None]

_MARK = 20  # the indent that leaves room for a tick box before a line's text


@dataclass(frozen=True)
class Block:
    """One row of a printed column: its height, and how to draw it."""

    height: float
    draw: Draw
    keep: bool = False  # whether to keep this block on the same page as the next block


def wrapped(text: str, role: Role, width: float) -> list[str]:
    lines = []
    for paragraph in text.replace("\t", " ").strip().splitlines():
        layout, option = QTextLayout(paragraph, theme.font(role)), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        units = paragraph.encode("utf-16-le")  # Qt's positions count UTF-16 units
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            start, end = line.textStart(), line.textStart() + line.textLength()
            lines.append(units[2 * start : 2 * end].decode("utf-16-le", "replace").rstrip())
        layout.endLayout()
    return lines


def rule_under(painter: QPainter, rect: QRectF, tone: Tone = "line", width: float = 0.8) -> None:
    paint.ink(painter, None, tone, width)
    painter.drawLine(QLineF(rect.bottomLeft(), rect.bottomRight()))


def paint_boxes(painter: QPainter, rect: QRectF, size: int, marked: int) -> None:
    """Squares to tick with a pencil, from the left of the rect."""
    for index in range(size):
        box = QRectF(rect.left() + index * 14, rect.center().y() - 5.5, 11, 11)
        paint.paint_box(painter, box, "ember" if index < marked else None, "rim", radius=2)


def _at_right(painter: QPainter, rect: QRectF, note: str) -> QRectF:
    """Print a note at the right of `rect`, and return the part of `rect` that is still free."""
    font = theme.font("small")
    width = min(text_width(note, font), rect.width() * 0.6)
    print_line(painter, rect.adjusted(rect.width() - width, 0, 0, 0), note, font, "quiet", RIGHT)
    return rect.adjusted(0, 0, -width - (8 if note else 0), 0)


@dataclass
class Column:
    """A column of a printed sheet. Each method adds blocks at its foot."""

    width: float
    blocks: list[Block] = field(default_factory=list)
    ruled: bool = False  # whatever is left of its last page is ruled for notes

    def add(self, height: float, draw: Draw, keep: bool = False) -> None:
        self.blocks.append(Block(height, draw, keep))

    def space(self, height: float, keep: bool = False) -> None:
        self.add(height, lambda painter, rect: None, keep)

    def heading(self, title: str, note: str = "", track: tuple[int, int] | None = None) -> None:
        def draw(painter: QPainter, rect: QRectF) -> None:
            rule_under(painter, rect.adjusted(0, 0, 0, -4), "rim")
            line = _at_right(painter, rect.adjusted(0, 11, 0, -5), note)
            if track:
                width = min(track[0] * 15, line.width() - 110)
                boxes = QRectF(line.right() - width, line.center().y() - 7, width, 14)
                paint.paint_track(painter, boxes, *track)
            print_line(painter, line, title, theme.font("name"))

        self.add(42, draw, keep=True)

    def text(self, text: str, role: Role = "body", tone: Tone = "text", indent: float = 0) -> None:
        font = theme.font(role)

        def drawing(line: str) -> Draw:
            return lambda p, rect: print_line(p, rect.adjusted(indent, 0, 4, 0), line, font, tone)

        for line in wrapped(text, role, self.width - indent):
            self.add(font.pixelSize() * 1.25, drawing(line))

    def fact(self, label: str, value: str) -> None:
        """A label and its value on a ruled line. With no value, the line is left to write on."""
        lines = wrapped(value, "body", self.width - 96) or [""]

        def drawing(index: int) -> Draw:
            def draw(painter: QPainter, rect: QRectF) -> None:
                if not index:
                    name = QRectF(rect.left(), rect.top() + 1, 94, rect.height())
                    print_line(painter, name, label, theme.font("caps", 11), "quiet")
                words = rect.adjusted(96, 0, 0, 0)
                print_line(painter, words.adjusted(0, 0, 4, 0), lines[index], theme.font("body"))
                rule_under(painter, words, "empty")

            return draw

        for index in range(len(lines)):
            self.add(24, drawing(index))

    def track(self, label: str, size: int, filled: int, note: str = "", box: int = 22) -> None:
        def draw(painter: QPainter, rect: QRectF) -> None:
            line = _at_right(painter, rect, note or f"{filled}/{size}")
            name = QRectF(rect.left(), rect.top() + 1, 94, rect.height())
            print_line(painter, name, label, theme.font("caps", 11), "quiet")
            width = min(size * box, line.width() - 96)
            boxes = QRectF(rect.left() + 96, rect.center().y() - 8, width, 16)
            if size <= paint.MOST_BOXES:  # a longer track is printed only as a number
                paint.paint_track(painter, boxes, size, filled)

        self.add(26, draw)

    def dots(self, label: str, size: int, filled: int) -> None:
        def draw(painter: QPainter, rect: QRectF) -> None:
            print_line(painter, rect, label, theme.font("body"))
            paint.paint_dots(painter, rect.adjusted(self.width - size * 17, 0, 0, 0), size, filled)

        self.add(22, draw)

    def ticked(
        self, text: str, marked: int, note: str = "", *, size: int = 1, role: Role = "body"
    ) -> None:
        indent = _MARK + (size - 1) * 14
        room = self.width - indent - min(text_width(note, theme.font("small")), self.width * 0.6)
        first, *rest = wrapped(text, role, max(60, room - 10)) or [""]

        def draw(painter: QPainter, rect: QRectF) -> None:
            paint_boxes(painter, rect, size, marked)
            words = _at_right(painter, rect, note).adjusted(indent, 0, 0, 0)
            print_line(painter, words, first, theme.font(role))

        self.add(21, draw)
        self.text("\n".join(rest), role, indent=indent)

    def entry(self, title: str, text: str, marked: bool | None = None, note: str = "") -> None:
        """A title over its description. Unless `marked` is None, the title has a tick box."""
        if marked is None:
            self.text(title, "strong")
        else:
            self.ticked(title, marked, note, role="strong" if marked else "body")
        if text.strip() and self.blocks:
            self.blocks[-1] = replace(self.blocks[-1], keep=True)
        self.text(text, "small", "quiet", 0 if marked is None else _MARK)
        self.space(4)

    def clock(
        self, name: str, size: int, filled: int, note: str = "", silver: bool = False
    ) -> None:
        """A clock's face and name. A size of 0 means that the reader may know only the name."""
        tone: Tone = "moon" if silver else "ember"
        under = dotted(f"{filled}/{size}" if size else "", note)
        first, *rest = wrapped(name, "body", self.width - 54) or [""]

        def draw(painter: QPainter, rect: QRectF) -> None:
            paint.paint_clock(painter, QRectF(rect.x(), rect.y() + 3, 44, 44), size, filled, tone)
            top = QRectF(rect.x() + 54, rect.y() + 6, rect.width() - 50, 20)
            print_line(painter, top, first, theme.font("body"))
            if rest:
                print_line(painter, top.translated(0, 19), rest[0], theme.font("body"))
            else:
                print_line(painter, top.translated(0, 19), under, theme.font("small"), "quiet")

        self.add(50, draw)
        if rest:
            self.text("\n".join(rest[1:]), indent=54)
            self.text(under, "small", "quiet", 54)

    def boxes(self, label: str, marks: Sequence[tuple[str, bool]]) -> None:
        """Several named boxes on one line."""

        def draw(painter: QPainter, rect: QRectF) -> None:
            print_line(painter, rect.adjusted(0, 1, 0, 1), label, theme.font("caps", 11), "quiet")
            spot, font = rect.adjusted(96 if label else 0, 0, 0, 0), theme.font("body")
            for name, marked in marks:
                paint_boxes(painter, spot, 1, marked)
                print_line(painter, spot.adjusted(16, 0, 0, 0), name, font)
                spot.setLeft(spot.left() + text_width(name, font) + 28)

        self.add(25, draw)
