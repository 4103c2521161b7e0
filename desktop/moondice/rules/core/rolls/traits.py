"""The roll that a rating on a sheet stands for (CORE-ACT-1, CORE-RES-1)."""

from moondice.rules.core.rolls.action import ActionRoll
from moondice.rules.core.rolls.resistance import ResistanceRoll
from moondice.rules.engine.game import Draft
from moondice.rules.engine.moves import move_kind
from moondice.rules.engine.roll_kind import RollKind
from moondice.rules.engine.rolling import open_roll
from moondice.rules.frozen import Id
from moondice.rules.model.actions import ATTRIBUTES


def kind_for_trait(trait: str) -> type[RollKind]:
    """An action is rolled to act, and an attribute to resist."""
    return ResistanceRoll if trait in ATTRIBUTES else ActionRoll


@move_kind
def roll_trait(draft: Draft, who: Id, trait: str) -> None:
    open_roll(draft, kind_for_trait(trait).id, who=who, trait=trait)
