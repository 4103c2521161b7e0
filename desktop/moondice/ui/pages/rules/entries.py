"""Entries of the reference as cards, packed into columns."""

from math import ceil

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from moondice.rules.core.handbook.reference import RuleEntry
from moondice.rules.words import dotted
from moondice.ui.widgets import paint, theme
from moondice.ui.widgets.layout import Cell, Flow, FlowCells
from moondice.ui.widgets.text import Policy
from moondice.ui.widgets.theme import Tone

_PAD, _GUTTER = 12, 12
# A piece of text where it is to be painted. One with no text is a hairline.
Piece = tuple[QRectF, str, QFont, Tone]


class Masonry(Flow):
    """A layout of equal columns, in which each item goes at the foot of the shortest column."""

    def _arrange(self, width: int) -> FlowCells:
        # Qt tries a width of 0 on every layout. Return early, as laying out text is slow.
        if width <= 0:
            return FlowCells([], 0)
        columns = max(1, (width + self._gap) // (self._cell + self._gap))
        wide = (width + self._gap) // columns - self._gap
        tops, cells = [0] * columns, []
        for item in self._items:
            if not item.isEmpty():
                at = tops.index(min(tops))
                high = item.heightForWidth(wide)
                cells.append(Cell(item, at * (wide + self._gap), tops[at], wide, high))
                tops[at] += high + self._gap
        return FlowCells(cells, max(0, max(tops) - self._gap))


class EntryCard(QWidget):
    """One entry of the rules reference: its title, text, table and rule ids."""

    def __init__(self, entry: RuleEntry, *, with_ids: bool = True, zoom: float = 1) -> None:
        super().__init__()
        self.entry, self._with_ids, self._zoom = entry, with_ids, zoom
        self._laid_out: tuple[int, list[Piece]] = (0, [])
        policy = self.sizePolicy()
        policy.setVerticalPolicy(Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName(entry.title)
        self.setAccessibleDescription(". ".join([entry.text, *map(", ".join, entry.table)]))

    def sizeHint(self) -> QSize:
        return QSize(360, 80)

    def heightForWidth(self, width: int) -> int:
        bottom = max(rect.bottom() for rect, *_ in self._pieces(width))
        return ceil((bottom + _PAD - 2) * self._zoom)

    def paintEvent(self, event: QPaintEvent) -> None:
        entry = self.entry
        with paint.smooth(self) as painter:
            edge: Tone | None = "moon" if entry.silver else "ember" if entry.variant else None
            paint.paint_box(painter, self.rect(), "card", edge)
            painter.scale(self._zoom, self._zoom)
            for piece in self._pieces(self.width()):
                _paint_piece(painter, piece)

    def _pieces(self, width: int) -> list[Piece]:
        if width != self._laid_out[0]:
            self._laid_out = (width, self._lay_out(max(40, width / self._zoom - 2 * _PAD)))
        return self._laid_out[1]

    def _lay_out(self, room: float) -> list[Piece]:
        entry, pieces, top = self.entry, list[Piece](), _PAD - 4.0

        def write(text: str, font: QFont, tone: Tone, gap: float) -> None:
            nonlocal top
            if text:
                rect = QRectF(_PAD, top, room, paint.wrapped_height(text, font, room))
                pieces.append((rect, text, font, tone))
                top = rect.bottom() + gap

        write(entry.title, theme.font("name"), "moon" if entry.silver else "text", 1)
        write(entry.text, theme.font("body", 15), "text", 5)
        widths = _column_widths(entry.table, room)
        for number, cells in enumerate(entry.table):
            left, bottom = float(_PAD), top
            for index, (cell, wide) in enumerate(zip(cells, widths, strict=False)):
                font = _cell_font(number, index, len(entry.table))
                rect = QRectF(left, top, wide, paint.wrapped_height(cell, font, wide))
                if cell:
                    pieces.append((rect, cell, font, "text" if number else "quiet"))
                left, bottom = left + wide + _GUTTER, max(bottom, rect.bottom())
            if number < len(entry.table) - 1:
                pieces.append((QRectF(_PAD, bottom + 2, room, 1), "", font, "line"))
            top = bottom + 5
        source = [entry.variant, *(entry.ids if self._with_ids else ())]
        write(dotted(*source), theme.font("small", 12), "quiet", 0)
        return pieces


def _paint_piece(painter: QPainter, piece: Piece) -> None:
    rect, text, font, tone = piece
    if text:
        paint.paint_text(painter, rect, text, font, tone, paint.TOP_LEFT, wrap=True)
    else:
        painter.fillRect(rect, theme.colour(tone))


def _cell_font(row: int, column: int, rows: int) -> QFont:
    return theme.font("strong" if row and not column and rows > 2 else "body", 14)


def _column_widths(table: tuple[tuple[str, ...], ...], room: float) -> list[float]:
    """Each column has room for its longest word. The rest is shared by length of text."""
    if not table:
        return []
    bold = theme.font("strong", 14)
    columns = list(zip(*table, strict=False))
    whole = [max(paint.text_width(cell, bold) for cell in cells) + 1 for cells in columns]
    least = [
        max((paint.text_width(word, bold) for cell in cells for word in cell.split()), default=0)
        + 1
        for cells in columns
    ]
    room -= _GUTTER * (len(columns) - 1)
    if sum(whole) <= room:
        return [wide + (room - sum(whole)) / len(whole) for wide in whole]
    # Short columns are kept to one line for as long as they leave the others a fair share.
    least = [w if w <= room / len(whole) * 0.8 else n for w, n in zip(whole, least, strict=True)]
    wants = [wide - narrow for wide, narrow in zip(whole, least, strict=True)]
    share = (room - sum(least)) / max(1.0, sum(wants))
    return [max(1.0, narrow + want * share) for narrow, want in zip(least, wants, strict=True)]
