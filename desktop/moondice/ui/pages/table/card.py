"""One character's card."""

from functools import partial
from typing import TYPE_CHECKING

from moondice.rules.core.character.harm import NewHarm, describe_harm, erase_harm
from moondice.rules.core.character.stress import set_stress, stress_boxes
from moondice.rules.core.table.edits import delete, edit
from moondice.rules.engine.additions import character_badges, character_offers
from moondice.rules.engine.prompts import ask
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Roll
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.badge import BadgeView
from moondice.ui.pages.table.fit import Fit
from moondice.ui.pages.table.kit import Kit, LoadTag
from moondice.ui.pages.table.ratings import Ratings
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, MenuChip, MenuItem, pop_menu
from moondice.ui.widgets.gauges import Track
from moondice.ui.widgets.layout import STRETCH, Card, Keyed, column, hold_size, row
from moondice.ui.widgets.paint import RIGHT
from moondice.ui.widgets.text import Editable, Label, set_tip

if TYPE_CHECKING:
    from moondice.ui.pages.table.phone_tag import PhoneTag


class CharacterCard(View):
    """What is needed of a character during play: stress, harm, ratings and kit."""

    # The crew's upgrades size the tracks, and a waiting prompt may show in a badge.
    watches = ("crew", "prompt")

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__(desk, who)
        self.name = Editable(lambda name: desk.do(edit, who, name=name), "Name", "title")
        self.menu = MenuChip("", self._menu, look="plain")
        self.badges: Keyed[int, BadgeView] = Keyed(row(), lambda _: BadgeView(desk))
        self._notes = Label("", "small", "quiet", wrap=True)
        self.stress = Track("Stress", desk.doing(set_stress, who))
        self._stress_count = Label()
        self._traumas = Label("", tone="quiet", wrap=True, align=RIGHT)
        self._out = Label("Out of the scene", tone="warning", align=RIGHT)
        self.harm = Chip("", lambda: pop_menu(self.harm, self._harm_menu()), look="plain")
        self._out.setMinimumWidth(self._out.sizeHint().width())
        self.ratings = Ratings(desk, who)
        self.kit = Kit(desk, who)
        self.load = LoadTag(desk, who)  # shown in place of the kit when room is short
        stress = row(4, self.stress, 8, self._stress_count, 8, gap=0)
        stress.addWidget(self._traumas, 1)
        stress.addSpacing(4)
        top = row(1, self.name, self.menu, STRETCH, self.badges.layout, 2, gap=0)
        harm = self._harm_line = row(self.harm, STRETCH, self._out, 4, self.load, gap=0)
        notes = row(4, self._notes, gap=0)
        self.phone: PhoneTag | None = None  # made once the phones are on
        self._body = column(top, stress, harm, notes, self.ratings, self.kit, STRETCH)
        self._card = Card(self._body)
        self.setLayout(column(self._card))
        self.setMinimumWidth(theme.CARD_WIDTH // 2)
        desk.phones_changed.connect(self._show_phone)
        self._show_phone()

    def set_fit(self, fit: Fit) -> None:
        large = fit.large_cards
        self._body.setContentsMargins(*((16, 12, 16, 12) if large else (10, 8, 10, 8)))
        self._body.setSpacing(6 if large else 3)
        self.name.setFont(theme.font("title", 34) if large else theme.font("title"))
        self.name.setFixedHeight(44 if large else 38)  # as high as a badge, so that cards line up
        self.stress.set_height(26 if large else 20 if fit.kit else 18)
        for label in (self._stress_count, self._traumas):
            label.set_role("body", 19 if large else 0)
        hold_size(self._stress_count)
        self._traumas.setHidden(fit.card_width < theme.CARD_WIDTH)
        self.ratings.set_large(large)
        self.kit.setHidden(not fit.kit)
        self.load.setHidden(fit.kit)

    def refresh(self) -> None:
        game, character = self.game, self.game.character(self.subject)
        self.setAccessibleName(character.name)
        self.name.set_text(character.name)
        self.menu.set_text(character.playbook or "More")
        # When room is short, the name shrinks and the menu does not.
        self.menu.setMinimumWidth(min(self.menu.sizeHint().width(), 90))
        set_tip(self.name, character.name)
        every = character_badges(game, character)
        # Only badges with a clock, and silver ones, go beside the name. The rest become notes.
        badges = [one for one in every if one.size or one.silver]
        notes = (f"{one.name} {one.detail}".strip() for one in every if one not in badges)
        self._notes.show_text(" · ".join(notes))
        for index, view in self.badges.show(range(len(badges))).items():
            view.show_badge(badges[index])
        boxes = stress_boxes(game, character)
        self.stress.name = capital(character.stress_name)
        self.stress.set_value(character.stress, boxes)
        self._stress_count.set_text(f"{character.stress}/{boxes} {character.stress_name}")
        hold_size(self._stress_count)
        self._traumas.set_text(", ".join(character.traumas))
        self._out.setVisible(character.out_of_scene)
        worst_first = sorted(character.harm, key=lambda harm: -harm.level)
        harms = [describe_harm(game, character, harm) for harm in worst_first]
        self.harm.set_look("plain", "warning" if harms else None)
        self.harm.set_text("   ".join(harms) or "Unharmed")
        set_tip(self.harm, "\n".join(harms))
        self.ratings.show_character(character)
        self.kit.show_character(game, character)
        self.load.show_character(game, character)

    def show_roll(self, roll: Roll | None) -> None:
        rolling = roll is not None and roll.who == self.subject
        self._card.set_edge("ember" if rolling else None)
        self.ratings.mark(roll.trait if roll and rolling else "")

    def _show_phone(self) -> None:
        if self.phone is None and self.desk.phones and self.desk.phones.on:
            from moondice.ui.pages.table.phone_tag import PhoneTag

            self.phone = PhoneTag(self.desk, self.subject)
            self._harm_line.insertWidget(self._harm_line.indexOf(self._out), self.phone)
        if self.phone:
            # When room is short, the phone tag shrinks and the load does not.
            self.load.setMinimumWidth(self.load.sizeHint().width())
            self.phone.refresh()

    def _menu(self) -> list[MenuItem]:
        character = self.game.character(self.subject)
        return [
            ("Open the sheet", partial(self.desk.show_page, "Characters", self.subject)),
            ("", None),
            *self.desk.menu_of(character_offers(self.game, character)),
            ("", None),
            (f"Delete {character.name}", partial(self.desk.do, delete, self.subject)),
        ]

    def _harm_menu(self) -> list[MenuItem]:
        do, who = self.desk.do, self.subject
        erasing: list[MenuItem] = [
            (
                f"Erase {harm.name or f'level {harm.level} harm'}",
                partial(do, erase_harm, who, index),
            )
            for index, harm in enumerate(self.game.character(who).harm)
        ]
        return [("Write new harm…", partial(do, ask, NewHarm.id, who=who)), *erasing]
