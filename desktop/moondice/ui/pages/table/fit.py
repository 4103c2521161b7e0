"""How the Table page uses the room that it has."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QSize

from moondice.ui.pages.shared.clocks import TileSize
from moondice.ui.widgets import theme

# Below this height the cards leave out load, armor, xp and coin, to keep the clocks in sight.
_ROOMY = 740
# From this width there is room for larger cards, or for the clocks beside them.
_WIDE = 1300
_TALL = 950
_NARROW_CARD = 255  # a card's width beside a notebook page, to keep two cards to a row
_NARROWEST_PAGE, _WIDEST_PAGE = 260, 440


@dataclass(frozen=True)
class Fit:
    """How large the Table page's cards and clocks are, and where the clocks go."""

    kit: bool = True
    large_cards: bool = False
    card_width: int = theme.CARD_WIDTH  # a card's minimum width
    tiles: TileSize = "usual"
    beside: int = 0  # the width of the clocks beside the cards; 0 puts them underneath
    page: int = 0  # the width of the notebook page beside the Table, or 0


def page_width(width: int) -> int:
    """The share of this width for a notebook page; 0 if it must go under the Table instead."""
    if width < _NARROWEST_PAGE + theme.CARD_WIDTH:
        return 0
    return max(_NARROWEST_PAGE, min(_WIDEST_PAGE, width * 31 // 100))


def fit(room: QSize, cards: int, clocks: int, checklist: bool, page: int = 0) -> Fit:
    """Choose a layout. `room` is the space left after a notebook page of width `page`."""
    alone = _fit(room, cards, clocks, checklist)
    if not page or room.width() >= 2 * (theme.CARD_WIDTH + 2 * theme.PAD):
        return replace(alone, page=page)
    return replace(alone, page=page, card_width=_NARROW_CARD, tiles="small")


def _fit(room: QSize, cards: int, clocks: int, checklist: bool) -> Fit:
    width, height = room.width(), room.height()
    kit = height >= _ROOMY or cards <= 2
    if width < _WIDE or not cards:
        tight = height < _ROOMY + 80 and cards > 2
        return Fit(kit, tiles="small" if tight else "usual" if width < _WIDE else "large")
    if height >= _TALL and cards <= 6 and clocks <= 12 and not checklist:
        # Two rows of cards, over one row of large clocks or three of low ones.
        columns = 2 if cards <= 4 else 3
        tiles: TileSize = "large" if clocks <= 6 or cards <= 2 else "long"
        return Fit(kit, large_cards=True, card_width=width // (columns + 1), tiles=tiles)
    if cards > 6:  # so many cards need a third column, which leaves the clocks less width
        return Fit(kit, tiles="small", beside=290)
    return Fit(kit, tiles="small" if clocks > 12 else "usual", beside=width // 3 + 20)
