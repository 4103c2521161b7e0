"""A retiree leaves the crew a parting gift (HOUSE-15)."""

from moondice.rules.core.character.coin import gain_coin
from moondice.rules.core.character.stress import set_standing
from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.engine.game import Draft
from moondice.rules.engine.points import Rules
from moondice.rules.engine.variant import Variant, VariantState
from moondice.rules.frozen import Frozen, Id
from moondice.rules.model.character import Standing
from moondice.rules.model.crew import CREW

RULES = Rules()

ID = "retirement-bonus"


class Given(Frozen):
    """Marks a character who has retired once, so that a second retirement gives nothing."""


GIVEN = VariantState(ID, Given)


@RULES.after(set_standing)
def _gift(draft: Draft, who: Id, standing: Standing) -> None:
    character = draft.character(who)
    if standing == "retired" and not GIVEN.get(character):
        draft.put(GIVEN.set(character, Given()))
        if character.lifestyle:
            draft.say(f"{character.name} leaves the crew {character.lifestyle} coin")
            gain_coin(draft, CREW, character.lifestyle)


def _switched_on(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        if character.standing == "retired" and not GIVEN.get(character):
            draft.put(GIVEN.set(character, Given()))
            draft.say(f"{character.name} has retired already, and leaves nothing")


VARIANT = with_reference(
    Variant(
        id=ID,
        name="Retirement bonus",
        summary="A retiree leaves the crew 1 coin for each level of their lifestyle.",
        group="Retirement",
        rules=(RULES,),
        switched_on=_switched_on,
    ),
    RuleEntry(
        "Retirement bonus",
        "Coin and advancement",
        "Whatever makes a character retire, the crew gains their lifestyle in coin.",
        ids=("HOUSE-15",),
    ),
)
