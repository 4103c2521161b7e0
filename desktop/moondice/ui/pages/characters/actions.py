"""Action ratings and xp. Clicking an action's name rolls it, and clicking a dot sets its rating."""

from functools import partial

from PySide6.QtWidgets import QVBoxLayout

from moondice.rules.core.character.abilities import action_cap
from moondice.rules.core.character.advancement import extra_xp_triggers
from moondice.rules.core.character.xp import set_xp, xp_boxes
from moondice.rules.core.rolls.traits import roll_trait
from moondice.rules.core.table.edits import set_rating
from moondice.rules.frozen import Id
from moondice.rules.model.actions import ACTIONS, ATTRIBUTES, XP_TRACKS
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.sections import Section, captioned
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.gauges import Dots, Track
from moondice.ui.widgets.layout import STRETCH, column, row
from moondice.ui.widgets.text import Editable, Label, set_tip


class Actions(Section):
    """The sheet's action ratings and xp tracks."""

    watches = ("crew",)

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__(desk, who)
        self.rolls: dict[str, Chip] = {}
        for trait in (*ATTRIBUTES, *ACTIONS):
            resists = trait in ATTRIBUTES
            self.rolls[trait] = Chip(
                capital(trait),
                partial(desk.do, roll_trait, who, trait),
                look="plain",
                tone="text",
                role="strong" if resists else "small",
                tip="Resist" if resists else "Roll",
            )
        self.dots = {
            one: Dots(capital(one), desk.doing(set_rating, who, one), pitch=11) for one in ACTIONS
        }
        self.xp = {
            track: Track(f"{capital(track)} xp", desk.doing(set_xp, who, track), height=13)
            for track in XP_TRACKS
        }
        for track in self.xp.values():
            set_tip(track, track.name)
        self.trigger = Editable(
            self.write("xp_trigger"), "What earns playbook xp", "small", quiet=True
        )
        self._more_triggers = Label("", "small", "quiet", wrap=True)
        attributes = row(gap=5)
        for name in ATTRIBUTES:
            attributes.addLayout(self._attribute(name))
        self.lay_out(
            "Actions and xp",
            attributes,
            4,
            captioned("Playbook", self.xp["playbook"], STRETCH),
            self.trigger,
            self._more_triggers,
        )

    def refresh(self) -> None:
        game, character = self.game, self.game.character(self.subject)
        for name in ATTRIBUTES:
            self.rolls[name].set_text(f"{capital(name)} {character.rating(name)}")
        for action, dots in self.dots.items():
            rating = character.rating(action)
            dots.set_value(rating, max(4, rating, action_cap(game, character, action)))
        for name, track in self.xp.items():
            track.set_value(character.xp.get(name, 0), xp_boxes(game, character, name))
        self.trigger.set_text(character.xp_trigger)
        extra = extra_xp_triggers(game, character)
        self._more_triggers.show_text("\n".join(f"Also: {one}" for one in extra))

    def _attribute(self, name: str) -> QVBoxLayout:
        lines = (row(self.rolls[one], STRETCH, self.dots[one], gap=0) for one in ATTRIBUTES[name])
        head = (row(self.rolls[name], STRETCH), row(3, self.xp[name], STRETCH, gap=0))
        return column(*head, 3, *lines, gap=0)
