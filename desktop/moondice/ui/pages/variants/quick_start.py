"""The Vice rating on a character's sheet (QS-2)."""

from moondice.rules.frozen import Id
from moondice.rules.variants.quick_start.scoundrels import set_vice
from moondice.rules.variants.quick_start.state import ID, MOST_VICE, VICE
from moondice.ui.desk import Desk
from moondice.ui.pages.variants.section import VariantSection
from moondice.ui.widgets import theme
from moondice.ui.widgets.gauges import Dots
from moondice.ui.widgets.layout import STRETCH, Card, column, row
from moondice.ui.widgets.text import Label, heading

# One dot for the starting Vice rating, and one for each trauma box.
_USUAL_DOTS = 5


class ViceSection(VariantSection):
    """The Quick Start edition's Vice rating, as dots."""

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__(desk, who, ID)
        self.dots = Dots("Vice rating", lambda dots: desk.do(set_vice, who, dots))
        words = Label("The dice for indulging. It rises when stress runs out.", "small", "quiet")
        line = row(heading("Vice rating"), self.dots, words, STRETCH)
        line.setContentsMargins(theme.PAD, 9, theme.PAD, 9)
        self.setLayout(column(Card(line)))

    def refresh(self) -> None:
        rating = VICE.of(self.game.character(self.subject)).rating
        self.dots.set_value(rating, min(MOST_VICE, max(_USUAL_DOTS, rating + 1)))
