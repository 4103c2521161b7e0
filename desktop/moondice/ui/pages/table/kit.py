"""The foot of a character's card: load, armor, xp and coin."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from moondice.rules.core.character.coin import coin_limit, set_coin
from moondice.rules.core.character.load import (
    LOADS,
    armor_boxes,
    carry,
    load_allowed,
    load_carried,
    load_warning,
    mark_armor,
    set_load,
)
from moondice.rules.core.character.xp import mark_xp, xp_boxes
from moondice.rules.engine.game import Game
from moondice.rules.frozen import Id
from moondice.rules.model.actions import XP_TRACKS
from moondice.rules.model.character import ArmorBox, Character
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.widgets.buttons import MenuItem
from moondice.ui.widgets.figure import NamedNumber, Tag
from moondice.ui.widgets.layout import Flow, Keyed, boxed, row
from moondice.ui.widgets.text import set_tip


class LoadTag(Tag):
    """How much a character carries. Its menu chooses the load and declares items."""

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__("Load", self._menu_lines)
        self._desk, self._who = desk, who

    def show_character(self, game: Game, character: Character) -> None:
        allowed, warning = load_allowed(game, character), load_warning(game, character)
        load = f"{load_carried(game, character)}/{'–' if allowed is None else allowed}"
        self.set_text(f"{load} !" if warning else load, "warning" if warning else "text")
        set_tip(self, warning)

    def _menu_lines(self) -> list[MenuItem]:
        do, who = self._desk.do, self._who
        character = self._desk.game.character(who)
        loads: list[MenuItem] = [
            (
                f"{capital(load)} load",
                None if load == character.load else partial(do, set_load, who, load),
            )
            for load in LOADS
        ]
        items: list[MenuItem] = [
            (
                f"{'Put back' if item.carried else 'Take'} {item.name} ({item.load})",
                partial(do, carry, who, index, not item.carried),
            )
            for index, item in enumerate(character.items)
        ]
        return [*loads, ("", None), *items]


class Kit(QWidget):
    """A character's load, armor, xp and coin, each changed by a click."""

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__()
        self._desk, self._who = desk, who
        self.load = LoadTag(desk, who)
        self.armor: Keyed[ArmorBox, Tag] = Keyed(row(gap=0), self._armor_box)
        self.xp = Tag("XP", self._xp_menu)
        self.coin = NamedNumber("Coin", desk.doing(set_coin, who))
        # On a narrow card the armor takes a line of its own.
        holder = QWidget()
        carried = Flow(holder, gap=0)
        carried.addWidget(self.load)
        carried.addWidget(boxed(self.armor.layout))
        layout = row(gap=0)
        layout.addWidget(holder, 1)
        for tag in (self.xp, self.coin):
            layout.addWidget(tag, 0, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)

    def show_character(self, game: Game, character: Character) -> None:
        self.load.show_character(game, character)
        for box, tag in self.armor.show(armor_boxes(game, character)).items():
            tag.set_marked(box in character.armor_used)
        boxes = xp_boxes(game, character, "playbook")
        self.xp.set_text(f"{character.xp.get('playbook', 0)}/{boxes}")
        self.coin.set_value(character.coin, max(character.coin, coin_limit(game, character.id)))

    def _armor_box(self, box: ArmorBox) -> Tag:
        tag = Tag(capital(box))
        tag.on_click = lambda: self._desk.do(mark_armor, self._who, box, not tag.isChecked())
        return tag

    def _xp_menu(self) -> list[MenuItem]:
        game, character = self._desk.game, self._desk.game.character(self._who)
        return [
            (
                f"Mark {capital(track)} xp "
                f"({character.xp.get(track, 0)}/{xp_boxes(game, character, track)})",
                partial(self._desk.do, mark_xp, self._who, track, 1),
            )
            for track in XP_TRACKS
        ]
