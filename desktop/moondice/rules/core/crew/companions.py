"""The cohort that comes with a playbook, as a Hound's pet does (PB-HOU)."""

from moondice.rules.content import content
from moondice.rules.core.crew.cohorts import add_cohort
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character
from moondice.rules.model.cohort import Cohort
from moondice.rules.model.pack import Companion

RULES = Rules()


def _lacking(game: Game, character: Character) -> Companion | None:
    book = content(game).playbooks.get(character.playbook)
    if book is None or book.companion is None:
        return None
    has = any(one.owner == character.id for one in game.campaign.cohorts.values())
    return None if has else book.companion


def _as_given(character: Character, companion: Companion, id: Id = "cohort-0") -> Cohort:
    name = f"{character.name}’s {companion.name}"
    return Cohort(id=id, name=name, kind="expert", types=(companion.type,), owner=character.id)


@move_kind
def bring_companion(draft: Draft, who: Id) -> None:
    character = draft.character(who)
    if companion := _lacking(draft, character):
        new = _as_given(character, companion)
        add_cohort(draft, new.name, kind=new.kind, types=new.types, owner=who)


def part_with_companion(draft: Draft, who: Id, companion: Companion) -> None:
    """Remove the old playbook's companion, unless it has been edited."""
    for cohort in draft.campaign.cohorts.values():
        if cohort == _as_given(draft.character(who), companion, cohort.id):
            draft.say(f"{cohort.name} leaves the crew")
            draft.remove(cohort.id)


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    """Offer the companion to a character who lacks it, as an imported or older sheet may."""
    if character.standing != "active" or (companion := _lacking(game, character)) is None:
        return offers
    add = move(bring_companion, character.id)
    return [*offers, Offer(f"Add their {companion.name} to the cohorts", add)]
