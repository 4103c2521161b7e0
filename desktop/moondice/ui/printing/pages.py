"""Flowing a sheet's columns over as many pages as they need."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from moondice.ui.printing.blocks import Block, Column, rule_under
from moondice.ui.printing.lettering import print_line
from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import RIGHT, fitted_font

# The printable width of a page, in screen pixels, so that the theme's font sizes carry over.
WIDTH = 840
_GUTTER, _HEAD, _FOOT, _RULING = 30, 84, 26, 26

Placed = tuple[Block, QRectF]


@dataclass
class PrintedSheet:
    """A printed sheet before it is split into pages: a head, then bands of columns."""

    title: str
    subtitle: str = ""
    kind: str = ""
    portrait: QImage | None = None
    bands: list[Sequence[Column]] = field(default_factory=list)

    def band(self, *shares: float) -> list[Column]:
        """Add columns side by side, below the earlier bands. `shares` sets their widths."""
        room = WIDTH - _GUTTER * (len(shares) - 1)
        self.bands.append(columns := [Column(room * share / sum(shares)) for share in shares])
        return columns


def paginate(sheet: PrintedSheet, height: float) -> list[list[Placed]]:
    pages: list[list[Placed]] = [[]]
    start, bottom = (0, float(_HEAD)), height - _FOOT
    for band in sheet.bands:
        left, ends = 0.0, []
        # A short band stays whole, and a long one does not start in the last few lines.
        tallest = max(sum(block.height for block in column.blocks) for column in band)
        if start[1] + min(tallest, height / 4) > bottom:
            start = (start[0] + 1, _HEAD)
        for column in band:
            page, top = start
            for group in _kept_together(column.blocks):
                if top + sum(block.height for block in group) > bottom and top > _HEAD:
                    page, top = page + 1, _HEAD
                for block in group:
                    pages += [[] for _ in range(page + 1 - len(pages))]
                    pages[page].append((block, QRectF(left, top, column.width, block.height)))
                    top += block.height
            while column.ruled and top + _RULING <= bottom:
                line = Block(_RULING, lambda painter, rect: rule_under(painter, rect, "empty"))
                pages[page].append((line, QRectF(left, top, column.width, _RULING)))
                top += _RULING
            ends.append((page, top))
            left += column.width + _GUTTER
        start = max(ends)
    return pages


def _kept_together(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    group: list[Block] = []
    for block in blocks:
        group.append(block)
        if not block.keep:
            yield group
            group = []
    yield group


def paint_page(
    painter: QPainter,
    sheet: PrintedSheet,
    page: Sequence[Placed],
    height: float,
    foot: str,
    number: str,
) -> None:
    head = QRectF(0, 0, WIDTH, _HEAD - 6)
    rule_under(painter, head, "ember", 2)
    if sheet.portrait:
        side, picture = 70, sheet.portrait
        shorter = min(picture.width(), picture.height())
        middle = QRectF(0, 0, shorter, shorter)
        middle.moveCenter(QRectF(picture.rect()).center())
        painter.drawImage(QRectF(0, 0, side, side), picture, middle)
        head.setLeft(side + 14)
    title = QRectF(head.left(), 0, head.width() - 230, 50)
    print_line(
        painter, title, sheet.title, fitted_font("display", 44, sheet.title, title.width() - 8, 13)
    )
    kind = QRectF(title.right() + 10, 6, 220, 44)
    print_line(
        painter, kind, sheet.kind, fitted_font("title", 27, sheet.kind, 220, 14), "warning", RIGHT
    )
    print_line(painter, head.adjusted(0, 48, 0, -6), sheet.subtitle, theme.font("body"), "quiet")
    for block, rect in page:
        block.draw(painter, rect)
    line = QRectF(0, height - 16, WIDTH, 16)
    print_line(painter, line.adjusted(0, 0, -120, 0), foot, theme.font("small", 12), "quiet")
    print_line(painter, line, number, theme.font("small", 12), "quiet", RIGHT)
