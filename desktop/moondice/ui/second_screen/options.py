"""Options and their costs as a grid of tiles, in the largest type that fits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from moondice.rules.views.options import Cost, SeenOption
from moondice.ui.second_screen.lettering import LEAST, fit_text
from moondice.ui.widgets import paint, theme
from moondice.ui.widgets.theme import Role, Tone
from moondice.ui.widgets.tick import paint_tick

_SIZES = (38, 35, 32, 30, 28, 26, 24, LEAST)  # the font sizes to try for the costs
# These, and `_LEAST_WIDTH`, are multiples of the chosen font size.
_LABEL, _LINE, _PAD, _GAP, _MARK = 1.5, 1.22, 0.62, 0.5, 0.95
_LEAST_WIDTH = 10
_MOST_COLUMNS = 8
_REFERENCE = 40  # text is measured once, at this size, since shaping it at every size is slow


@dataclass(frozen=True)
class _Grid:
    """A way to set the tiles, and the height that each row needs."""

    size: int
    columns: int
    rows: tuple[float, ...]

    @property
    def height(self) -> float:
        return sum(self.rows) + (len(self.rows) - 1) * self.size * _GAP


def paint_options(painter: QPainter, area: QRectF, options: tuple[SeenOption, ...]) -> None:
    if not options:
        return
    options, grid = _best_grid(options, area.width(), area.height())
    gap = grid.size * _GAP
    width = (area.width() + gap) / grid.columns - gap
    spare = min((area.height() - grid.height) / len(grid.rows), grid.size * 2)
    top = area.top()
    for row, needed in enumerate(grid.rows):
        for column, option in enumerate(options[row * grid.columns :][: grid.columns]):
            tile = QRectF(area.left() + column * (width + gap), top, width, needed + spare)
            _paint_tile(painter, tile, option, grid.size, max(0, spare) / 4)
        top += needed + spare + gap


@lru_cache(maxsize=16)
def _best_grid(
    options: tuple[SeenOption, ...], width: float, height: float
) -> tuple[tuple[SeenOption, ...], _Grid]:
    """The options to show and their grid. Any that do not fit share a last tile, as labels."""
    for kept in (len(options), *range(len(options) - 2, -1, -1)):
        shown = options[:kept]
        if rest := [one.label for one in options[kept:]]:
            shown += (SeenOption(f"{len(rest)} more", (Cost(", ".join(rest)),)),)
        counts = range(1, min(len(shown), _MOST_COLUMNS) + 1)
        for size in _SIZES:
            # Larger type is no gain if it leaves two words to a line.
            wide = [
                n for n in counts if n == 1 or size == LEAST or width / n >= size * _LEAST_WIDTH
            ]
            grids = [_grid(shown, width, size, columns) for columns in wide]
            if fitting := [one for one in grids if one.height <= height]:
                # As near to square as it can be, with few gaps in the last row.
                return shown, min(
                    fitting,
                    key=lambda one: (one.columns + len(one.rows), one.columns * len(one.rows)),
                )
    return shown, min(grids, key=lambda one: one.height)


def _grid(options: Sequence[SeenOption], width: float, size: int, columns: int) -> _Grid:
    inside = (width + size * _GAP) / columns - size * (_GAP + 2 * _PAD)
    heights = [sum(_heights(one, inside, size)) + size * _PAD for one in options]
    rows = (max(heights[first : first + columns]) for first in range(0, len(options), columns))
    return _Grid(size, columns, tuple(rows))


def _heights(option: SeenOption, width: float, size: int) -> list[float]:
    """The heights of the option's label and of each of its costs."""
    label = _height(option.label, "title", size * _LABEL, width - option.chosen * size * 1.3)
    costs = (_height(one.text, "body", size, width - _marks(one, size)) for one in option.costs)
    return [label * 1.08, *costs]


def _height(text: str, role: Role, size: float, width: float) -> float:
    font, lines, used = theme.font(role, _REFERENCE), 1, 0.0
    room, space = max(1, width) * _REFERENCE / size, paint.text_width(" ", font)
    for word in text.split():
        wide = paint.text_width(word, font)
        if used and used + wide > room:
            lines, used = lines + 1, 0
        lines += 3 * (ceil(wide / room) > 1)  # a broken word is worse than smaller type
        used += wide + space
    return lines * size * _LINE


def _marks(cost: Cost, size: int) -> float:
    """The width of a line's dots."""
    return size * _MARK * cost.marks.size + size * 0.3 if cost.marks else 0


def _paint_tile(
    painter: QPainter, tile: QRectF, option: SeenOption, size: int, down: float
) -> None:
    edge: Tone = "ember" if option.chosen else "moon" if option.silver else "line"
    fill: Tone = "card" if option.refused else "raised"
    paint.paint_box(painter, tile, fill, edge, radius=12, width=2, dashed=option.refused)
    rest = tile.adjusted(size * _PAD, size * _PAD * 0.35 + down, -size * _PAD, 0)
    label, *heights = _heights(option, rest.width(), size)
    line = QRectF(rest.left(), rest.top(), rest.width(), label)
    if option.chosen:
        box = QRectF(line.right() - size, line.top() + size * 0.5, size, size)
        paint_tick(painter, box, True)
        line.setRight(box.left() - size * 0.3)
    tone: Tone = "quiet" if option.refused else "moon" if option.silver else "text"
    fit_text(painter, line, option.label, "title", size * _LABEL, tone)
    for cost, height in zip(option.costs, heights, strict=True):
        height = min(height, tile.bottom() - line.bottom())
        if height < size:
            break
        line = QRectF(rest.left(), line.bottom(), rest.width(), height)
        words = line.adjusted(_marks(cost, size), 0, 0, 0)
        if cost.marks:
            dots = QRectF(line.left(), line.top(), size * _MARK * cost.marks.size, size * _LINE)
            paint.paint_dots(painter, dots, cost.marks.size, cost.marks.filled, "ember")
        tone = "warning" if cost.grave else "quiet" if option.refused else "text"
        fit_text(painter, words, cost.text, "body", size, tone, paint.TOP_LEFT)
