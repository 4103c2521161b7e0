"""A character's load and items."""

from functools import partial
from typing import cast

from PySide6.QtWidgets import QWidget

from moondice.rules.core.character import load
from moondice.rules.frozen import Id
from moondice.rules.model.character import Load
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.sections import Boxes, Section
from moondice.ui.widgets.buttons import Chips, MenuChip, MenuItem
from moondice.ui.widgets.gauges import Dots
from moondice.ui.widgets.layout import Flow, Keyed, row
from moondice.ui.widgets.text import Label, set_tip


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
