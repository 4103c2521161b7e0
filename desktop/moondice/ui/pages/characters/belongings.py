"""Load and items; coin and stash."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from moondice.rules.core.character import coin, load
from moondice.rules.frozen import Id
from moondice.rules.model.character import MOST_STASH, Load
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.pieces import Boxes, Section, adder, captioned
from moondice.ui.widgets.buttons import Chips, MenuChip, MenuItem, Stepper
from moondice.ui.widgets.gauges import Dots, Gauge
from moondice.ui.widgets.layout import STRETCH, Flow, Keyed, row
from moondice.ui.widgets.paint import box_pitch, paint_track
from moondice.ui.widgets.text import Label, set_tip

_TEN = 10
_TEN_WIDTH, _TEN_HEIGHT = 120, 17  # with the gap after it


class _ItemLine(QWidget):
    """An item's load boxes and its uses."""

    def __init__(self, desk: Desk, who: Id, index: int) -> None:
        super().__init__()
        self.boxes = Boxes(lambda: desk.do(load.carry, who, index, not self.boxes.marked))
        self.uses = Dots("Uses", desk.doing(load.use_item, who, index), pitch=12, tone="ember")
        layout = row(self.uses, gap=2)
        layout.insertWidget(0, self.boxes, 1)
        self.setLayout(layout)


class Items(Section):
    """The sheet's load and items. A click on an item takes it or puts it back."""

    watches = ("crew", "faction")

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__(desk, who)
        self.loads = Chips(lambda value: desk.do(load.set_load, who, cast(Load, value)))
        self.carried = Label("", "strong")
        self.warning = Label("", "small", "warning", wrap=True)
        self.menu = MenuChip("Change", self._menu, look="plain", role="small")
        make = partial(_ItemLine, desk, who)
        self.special: Keyed[int, _ItemLine] = Keyed(Flow(gap=0, cell=155), make)
        self.standard: Keyed[int, _ItemLine] = Keyed(Flow(gap=0, cell=155), make)
        choice = row(self.carried)
        choice.insertWidget(0, self.loads, 1)
        pieces = (choice, self.warning, self.special.layout, 3, self.standard.layout)
        self.lay_out("Load", *pieces, tools=[self.menu])

    def refresh(self) -> None:
        game, character = self.game, self.game.character(self.subject)
        limits: dict[str, str] = {
            one: f"{capital(one)} {load.load_limit(game, character, one)}" for one in load.LOADS
        }
        self.loads.set_options(limits, character.load)
        carried, allowed = load.load_carried(game, character), load.load_allowed(game, character)
        warning = load.load_warning(game, character)
        tally = str(carried) if allowed is None else f"{carried}/{allowed}"
        self.carried.set_text(tally, "warning" if warning else "text")
        self.warning.show_text(warning)
        for lines, special in ((self.special, True), (self.standard, False)):
            indexes = (at for at, item in enumerate(character.items) if item.special == special)
            for index, line in lines.show(indexes).items():
                item = character.items[index]
                size = max(1, item.load)
                line.boxes.show_boxes(
                    item.name if item.load else f"{item.name} (0)",
                    size if item.carried else 0,
                    size,
                )
                quality = load.item_quality(game, character, item)
                set_tip(line.boxes, f"{item.name}: load {item.load}, quality {quality}")
                line.uses.set_value(item.used, item.uses)
                line.uses.setVisible(item.uses > 0)

    def _menu(self) -> list[MenuItem]:
        do, character = self.desk.do, self.game.character(self.subject)
        caption = "New item: its name, then its load if that is not 1"
        add = partial(self.desk.ask_words, caption, self.desk.doing(load.add_item, self.subject))
        fresh = character.load and partial(do, load.choose_load, self.subject, character.load)
        return [
            ("New item…", add),
            ("Start afresh: no items, armor whole", fresh or None),
            ("", None),
            *(
                (f"Strike out {item.name}", partial(do, load.remove_item, self.subject, index))
                for index, item in enumerate(character.items)
                if item.special
            ),
        ]


class Stash(Gauge):
    """Boxes in tens, since each full ten is a step of lifestyle. Two tens make a line."""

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
            tools=[adder("Move coin…", partial(desk.do, coin.open_purse, who))],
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
