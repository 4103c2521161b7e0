"""The harm stack, drawn on a character's sheet in place of the rows of harm (STACK-1)."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from moondice.rules.core.character.harm import PENALTIES, erase_harm, felt_level, take_harm
from moondice.rules.frozen import Id
from moondice.rules.model.character import Harm
from moondice.rules.variants.stack.abilities import changed_abilities
from moondice.rules.variants.stack.slots import ID, LEVELS, move_harm, stack_of
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.harm_slot import HarmSlot
from moondice.ui.pages.variants.section import VariantSection
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import MenuItem, pop_menu
from moondice.ui.widgets.layout import column, row
from moondice.ui.widgets.paint import CENTRE, ink, paint_text, smooth
from moondice.ui.widgets.text import Label, set_tip

_CAPTION, _RUNG, _ROW = 86, 24, 31


class Rung(QWidget):
    """A slot's number, with an arrow to the one below."""

    def __init__(self, slot: int) -> None:
        super().__init__()
        self._slot, self.taken = slot, False
        self.setFixedSize(_RUNG, _ROW)

    def paintEvent(self, event: QPaintEvent) -> None:
        disc = QRectF(2.5, 3.5, _RUNG - 5, _RUNG - 5)
        tip = QPointF(_RUNG / 2, _ROW)
        with smooth(self) as painter:
            ink(painter, "ember" if self.taken else None, None if self.taken else "rim")
            painter.drawEllipse(disc)
            ink(painter, "ember" if self.taken else "rim")
            painter.drawPolygon([tip, tip + QPointF(-4, -5), tip + QPointF(4, -5)])
            font = theme.font("strong", 13)
            paint_text(
                painter, disc, str(self._slot), font, "ground" if self.taken else "quiet", CENTRE
            )


class HarmStack(VariantSection):
    """The stack's five slots. While the variant is on, it hides the `usual` rows of harm."""

    watches = ("crew",)

    def __init__(self, desk: Desk, who: Id, usual: QWidget) -> None:
        super().__init__(desk, who, ID)
        self._usual = usual
        self.slots = {slot: HarmSlot(partial(self._touch, slot)) for slot in LEVELS}
        self._rungs = {slot: Rung(slot) for slot in LEVELS}
        self._penalties = {slot: Label("", "small", "quiet") for slot in LEVELS}
        self._abilities = Label("", "small", "quiet", wrap=True)
        layout = column(gap=0)
        for slot in sorted(LEVELS, reverse=True):
            self._penalties[slot].setFixedWidth(_CAPTION)
            line = row(gap=4)
            for piece in (self._penalties[slot], self._rungs[slot]):
                line.addWidget(piece)
            line.addWidget(self.slots[slot], 1)
            layout.addLayout(line)
        layout.addLayout(row(_CAPTION, Label("Healed. A recovery is one step.", "small", "quiet")))
        layout.addWidget(self._abilities)
        self.setLayout(layout)
        self._hide_usual_if_on()

    def invalidate(self) -> None:
        self._hide_usual_if_on()
        super().invalidate()

    def refresh(self) -> None:
        game, character = self.game, self.game.character(self.subject)
        stack = stack_of(character)
        for slot, level in LEVELS.items():
            felt = felt_level(game, character, Harm(level=level))
            penalty = f"{level} · {PENALTIES.get(felt, 'no penalty')}"
            self._penalties[slot].set_text(penalty, "text" if slot in stack else "quiet")
            view, rung = self.slots[slot], self._rungs[slot]
            rung.taken = slot in stack
            view.words = (character.harm[stack[slot]].name or "Harm") if rung.taken else ""
            view.setAccessibleName(f"Slot {slot}, level {level}: {view.words or 'empty'}")
            set_tip(view, view.words or "Click to write harm here")
        self._abilities.show_text("\n".join(changed_abilities(game, character)))
        self.update()

    def _hide_usual_if_on(self) -> None:
        on = ID in self.game.table.variants
        # Showing a widget that has no parent yet would make a window of it.
        if on or self._usual.parentWidget():
            self._usual.setHidden(on)

    def _touch(self, slot: int) -> None:
        do, who, level = self.desk.do, self.subject, LEVELS[slot]
        index = stack_of(self.game.character(who)).get(slot)
        if index is None:
            self.desk.ask_words(
                f"Level {level} harm: what is it?", partial(do, take_harm, who, level)
            )
            return
        moves: list[MenuItem] = [
            (f"Move it {way}, to slot {to}", partial(do, move_harm, who, slot, to))
            for way, to in (("up", slot + 1), ("down", slot - 1))
            if to in LEVELS
        ]
        pop_menu(self.slots[slot], [*moves, ("Erase it", partial(do, erase_harm, who, index))])
