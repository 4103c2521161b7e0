"""Stress, trauma, harm, healing and armor."""

from functools import partial

from moondice.rules.core.character.harm import (
    FATAL,
    PENALTIES,
    SLOTS,
    erase_harm,
    felt_level,
    take_harm,
)
from moondice.rules.core.character.load import armor_boxes, mark_armor, special_armor
from moondice.rules.core.character.stress import (
    add_trauma,
    set_stress,
    stress_boxes,
    trauma_boxes,
    trauma_conditions,
    trauma_count,
)
from moondice.rules.core.downtime.healing import heal, healing_boxes
from moondice.rules.frozen import Id
from moondice.rules.model.character import ArmorBox, Character, Harm
from moondice.rules.words import capital, listed
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.harm_slot import HarmSlot
from moondice.ui.pages.shared.sections import Boxes, Section, captioned
from moondice.ui.widgets.buttons import MenuChip, MenuItem, pop_menu
from moondice.ui.widgets.gauges import ClockFace, Dots, Track
from moondice.ui.widgets.layout import STRETCH, Keyed, boxed, column, row
from moondice.ui.widgets.text import Label, heading, set_tip

_CAPTION = 60


class ConditionSection(Section):
    """The sheet's stress, trauma, harm, healing and armor."""

    watches = ("crew", "prompt")

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__(desk, who)
        self.stress = Track("Stress", desk.doing(set_stress, who))
        self._count = Label()
        self._stress_name, self._trauma_name = heading(""), heading("")
        for caption in (self._stress_name, self._trauma_name):
            caption.setFixedWidth(_CAPTION)
        self.trauma = Dots("Trauma", tone="ember", pitch=15)
        self.traumas = MenuChip("", self._trauma_menu, look="plain")
        self.slots = {
            (level, slot): HarmSlot(partial(self._touch, level, slot))
            for level in sorted(SLOTS, reverse=True)
            for slot in range(SLOTS[level])
        }
        self._penalties = {level: Label("", "small", "quiet") for level in SLOTS}
        self._fatal = MenuChip("", partial(self._harm_menu, FATAL, 0), look="plain")
        self._fatal.tone = "warning"
        self.healing = ClockFace("Healing", self._heal, side=40)
        self._healing = Label("", "small", "quiet")
        self._healing_line = captioned(
            "Healing", self.healing, 4, self._healing, STRETCH, width=_CAPTION
        )
        self.armor: Keyed[ArmorBox, Boxes] = Keyed(
            row(gap=2), lambda box: Boxes(partial(self._mark, box))
        )
        self._armor = captioned("Armor", self.armor.layout, STRETCH, width=_CAPTION)
        harm = column(gap=4)
        for level in sorted(SLOTS, reverse=True):
            self._penalties[level].setFixedWidth(86)
            line = row(self._penalties[level], gap=4)
            for slot in range(SLOTS[level]):
                line.addWidget(self.slots[level, slot], 1)
            harm.addLayout(line)
        rows = boxed(harm)
        self.lay_out(
            "Condition",
            row(self._stress_name, self.stress, 4, self._count, STRETCH, gap=4),
            row(self._trauma_name, self.trauma, self.traumas, STRETCH, gap=4),
            self._fatal,
            rows,
            *desk.parts.widgets_for("harm", who, rows),
            self._healing_line,
            self._armor,
        )

    def refresh(self) -> None:
        game, character = self.game, self.game.character(self.subject)
        boxes = stress_boxes(game, character)
        self._stress_name.set_text(character.stress_name)
        self.stress.name, self.trauma.name = character.stress_name, character.trauma_name
        self.stress.set_value(character.stress, boxes)
        self._count.set_text(f"{character.stress}/{boxes}")
        self._trauma_name.set_text(character.trauma_name)
        self.trauma.set_value(trauma_count(game, character), trauma_boxes(game, character))
        self.traumas.tone = "text" if character.traumas else None
        self.traumas.set_text(", ".join(character.traumas) or "None")
        self._show_harm(character)
        for box, view in self.armor.show(armor_boxes(game, character)).items():
            view.show_boxes(capital(box), box in character.armor_used, 1)
            uses = f"For {listed(special_armor(game, character), 'and')}"
            set_tip(view, uses if box == "special" else "Marking it declares the item")
        self._armor.setVisible(bool(self.armor.widgets))

    def _show_harm(self, character: Character) -> None:
        for level, label in self._penalties.items():
            felt = felt_level(self.game, character, Harm(level=level))
            label.set_text(f"{level} · {PENALTIES.get(felt, 'no penalty')}")
        for (level, slot), view in self.slots.items():
            index = self._harm_index(level, slot)
            view.words = "" if index is None else character.harm[index].name or "Harm"
            view.setAccessibleName(f"Level {level} harm: {view.words or 'none'}")
            set_tip(view, view.words)
            view.update()
        fatal = self._harm_index(FATAL, 0)
        self._fatal.set_text("" if fatal is None else f"4 · fatal: {character.harm[fatal].name}")
        self._fatal.setVisible(fatal is not None)
        size = healing_boxes(self.game, character)
        self.healing.set_value(character.healing, size)
        self._healing.set_text(f"{character.healing}/{size}")
        self._healing_line.setVisible(size > 0)

    def _harm_index(self, level: int, slot: int) -> int | None:
        """Where in the character's harm this slot's entry is; None if the slot is empty."""
        harm = self.game.character(self.subject).harm
        indexes = [index for index, one in enumerate(harm) if one.level == level]
        return indexes[slot] if slot < len(indexes) else None

    def _touch(self, level: int, slot: int) -> None:
        if self._harm_index(level, slot) is None:
            write = self.desk.doing(take_harm, self.subject, level)
            self.desk.ask_words(f"Level {level} harm: what is it?", write)
        else:
            pop_menu(self.slots[level, slot], self._harm_menu(level, slot))

    def _harm_menu(self, level: int, slot: int) -> list[MenuItem]:
        index = self._harm_index(level, slot) or 0
        return [("Erase it", partial(self.desk.do, erase_harm, self.subject, index))]

    def _heal(self, filled: int) -> None:
        self.desk.do(heal, self.subject, filled - self.game.character(self.subject).healing)

    def _mark(self, box: ArmorBox) -> None:
        used = box in self.game.character(self.subject).armor_used
        self.desk.do(mark_armor, self.subject, box, not used)

    def _trauma_menu(self) -> list[MenuItem]:
        character = self.game.character(self.subject)
        add, had = self.desk.doing(add_trauma, self.subject), character.traumas
        left = (one for one in trauma_conditions(self.game, character) if one not in had)
        return [
            *((one, partial(add, one)) for one in left),
            ("One of your own…", partial(self.desk.ask_words, "The trauma, in a word", add)),
            ("", None),
            *(
                (f"Erase {one}", partial(self.write("traumas"), had[:index] + had[index + 1 :]))
                for index, one in enumerate(had)
            ),
        ]
