"""A character's coin and stash."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from moondice.rules.core.character import coin
from moondice.rules.frozen import Id
from moondice.rules.model.character import MOST_STASH
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.sections import Section, captioned, section_button
from moondice.ui.widgets.buttons import Stepper
from moondice.ui.widgets.gauges import Dots, Gauge
from moondice.ui.widgets.layout import STRETCH
from moondice.ui.widgets.paint import box_pitch, paint_track
from moondice.ui.widgets.text import Label, set_tip

_TEN = 10
_TEN_WIDTH, _TEN_HEIGHT = 120, 17  # of a group of ten boxes, including the gap after it


class Stash(Gauge):
    """The stash gauge: boxes in groups of ten, two groups a line. A full ten raises lifestyle."""

    def __init__(self, on_set: Callable[[int], object]) -> None:
        super().__init__("Stash", on_set, "ember")
        self.setFixedSize(2 * _TEN_WIDTH + 2, MOST_STASH // (2 * _TEN) * _TEN_HEIGHT + 2)

    def segment_at(self, point: QPointF) -> int:
        line = min(int(point.y() // _TEN_HEIGHT), MOST_STASH // (2 * _TEN) - 1)
        ten = 2 * line + (point.x() >= _TEN_WIDTH)
        area = self.area_of(ten)
        return ten * _TEN + min(_TEN - 1, int((point.x() - area.left()) / box_pitch(area, _TEN)))

    def paint(self, painter: QPainter) -> None:
        for ten in range(MOST_STASH // _TEN):
            paint_track(painter, self.area_of(ten), _TEN, self.filled - ten * _TEN)

    def area_of(self, ten: int) -> QRectF:
        line, index = divmod(ten, 2)
        return QRectF(2 + index * _TEN_WIDTH, 3 + line * _TEN_HEIGHT, _TEN_WIDTH - 3, 13)


class Wealth(Section):
    """The sheet's coin and stash, and the lifestyle that they buy."""

    watches = ("prompt",)

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__(desk, who)
        self.coin = Dots("Coin", desk.doing(coin.set_coin, who), pitch=20, tone="ember")
        self.carried = Stepper("Carried", self.write("coin_carried"))
        set_tip(self.carried, "Coin that is brought on a score takes 1 load each")
        self.stash = Stash(self._set_stash)
        self.lifestyle = Label("", "small", "quiet", wrap=True)
        self.lay_out(
            "Coin and stash",
            captioned("Coin", self.coin, STRETCH, self.carried, width=60),
            captioned("Stash", self.stash, STRETCH, width=60),
            captioned("", self.lifestyle, width=60),
            tools=[section_button("Move coin…", partial(desk.do, coin.open_purse, who))],
        )

    def refresh(self) -> None:
        character = self.game.character(self.subject)
        limit = coin.coin_limit(self.game, self.subject)
        self.coin.set_value(character.coin, min(12, max(character.coin, limit)))
        self.carried.set_value(min(character.coin_carried, character.coin), 0, character.coin)
        self.stash.set_value(character.stash, MOST_STASH)
        fate = coin.retirement(character.stash)
        self.lifestyle.set_text(
            f"{character.stash} stash · lifestyle {character.lifestyle} · a {fate} retirement"
        )

    def _set_stash(self, filled: int) -> None:
        change = filled - self.game.character(self.subject).stash
        self.desk.do(coin.gain_stash, self.subject, change)
