"""Phases and scenes."""

from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.plugs import Rules, point
from moondice.rules.engine.slots import table_offers
from moondice.rules.sheets.table import Phase
from moondice.rules.words import capital

RULES = Rules()


def set_phase(draft: Draft, phase: Phase) -> None:
    """Any phase may follow any other."""
    left = draft.table.phase
    if phase != left:
        draft.name(f"{capital(phase)} begins")
        draft.put(draft.table.but(phase=phase))
        phase_changed(draft, left, phase)


@point
def phase_changed(draft: Draft, left: Phase, entered: Phase) -> None:
    """Runs once the table is in the new phase."""


@point
def end_scene(draft: Draft) -> None:
    draft.name("The scene ends")
    for character in draft.campaign.characters.values():
        if character.out_of_scene:
            draft.put(character.but(out_of_scene=False))
            draft.say(f"{character.name} is back", character)


@RULES.amend(table_offers)
def _offer(offers: list[Offer], game: Game) -> list[Offer]:
    return [*offers, Offer("End the scene", end_scene)]
