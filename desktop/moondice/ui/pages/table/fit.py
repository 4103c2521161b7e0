"""How the Table page uses the room that it has."""

from dataclasses import dataclass

from PySide6.QtCore import QSize

from moondice.ui.pages.shared.clocks import TileSize
from moondice.ui.widgets import theme

# Below this height the cards leave out load, armor, xp and coin, to keep the clocks in sight.
_ROOMY = 740
# From this width there is room for larger cards, or for the clocks beside them.
_WIDE = 1300
_TALL = 950


@dataclass(frozen=True)
class Fit:
    """How large the Table page's cards and clocks are, and where the clocks go."""

    kit: bool = True
    large_cards: bool = False
    card_width: int = theme.CARD_WIDTH  # the minimum
    tiles: TileSize = "usual"
    beside: int = 0  # the width of the clocks beside the cards; with none they go underneath


def fit(room: QSize, cards: int, clocks: int, checklist: bool) -> Fit:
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
    if cards > 6:  # which takes a third column of cards
        return Fit(kit, tiles="small", beside=290)
    return Fit(kit, tiles="small" if clocks > 12 else "usual", beside=width // 3 + 20)
