"""A full stash is a trauma (HOUSE-14)."""

from moondice.rules.core.character.stress import (
    CareerEnds,
    add_trauma,
    check_career,
    trauma_suffered,
)
from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.core.table.scenes import score_ended
from moondice.rules.engine.additions import Badge, character_badges
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import prompt_options
from moondice.rules.engine.variant import Variant, VariantState
from moondice.rules.frozen import Frozen, Id, Natural
from moondice.rules.model.character import MOST_STASH, Character
from moondice.rules.model.pending import Prompt

RULES = Rules()

ID = "comfort-zone"
TRAUMA = "Comfortable"


class Comfort(Frozen):
    """Marks a character whose stash has been full, so that they take the trauma only once."""

    # Comfortable was their last trauma, and they have yet to choose when to retire.
    may_stay: bool = False
    scores_left: Natural = 0


COMFORT = VariantState(ID, Comfort)


@RULES.after(tidy)
def _give_the_trauma(draft: Draft) -> None:
    """Give the trauma at the end of any move that fills a stash, an edit by hand included."""
    for character in draft.campaign.characters.values():
        playing = character.standing not in ("retired", "dead")
        if playing and character.stash == MOST_STASH and not COMFORT.get(character):
            was_due = CareerEnds.is_due(draft, character)
            add_trauma(draft, character.id, TRAUMA)
            trauma_suffered(draft, character.id)
            character = draft.character(character.id)
            last = CareerEnds.is_due(draft, character) and not was_due
            draft.put(COMFORT.set(character, Comfort(may_stay=last)))


@move_kind
def _stay(draft: Draft, who: Id) -> None:
    under_way = draft.table.phase in ("score", "aftermath") and not draft.table.score.over
    draft.put(COMFORT.set(draft.character(who), Comfort(scores_left=1 + under_way)))
    draft.say(f"{draft.name_of(who)} will retire after the next score")


@RULES.amend(prompt_options)
def _one_more(options: list[Offer], game: Game, prompt: Prompt) -> list[Offer]:
    if prompt.kind != CareerEnds.id or not COMFORT.of(game.character(prompt.who)).may_stay:
        return options
    return [*options, Offer("After the next score", move(_stay, prompt.who))]


@RULES.after(score_ended)
def _count_down(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        if left := COMFORT.of(character).scores_left:
            draft.put(COMFORT.set(character, Comfort(scores_left=left - 1)))
            if left == 1:
                check_career(draft, character.id)


def _leaving(game: Game, character: Character) -> bool:
    return bool(COMFORT.of(character).scores_left) and CareerEnds.is_due(game, character)


@RULES.amend(character_badges)
def _badge(badges: list[Badge], game: Game, character: Character) -> list[Badge]:
    return [*badges, Badge("Retiring soon")] if _leaving(game, character) else badges


def _switching_off(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        if COMFORT.get(character) and TRAUMA in character.traumas:
            draft.say(f"{character.name} stays {TRAUMA}")
        if _leaving(draft, character):
            draft.say(f"{character.name}’s retirement falls due")
            check_career(draft, character.id)


VARIANT = with_reference(
    Variant(
        id=ID,
        name="Comfort zone",
        summary="Reaching 40 stash gives the trauma Comfortable.",
        group="Retirement",
        rules=(RULES,),
        switching_off=_switching_off,
    ),
    RuleEntry(
        "Comfort zone",
        "Coin and advancement",
        "The first time that a stash reaches 40, its owner takes the trauma Comfortable. If that "
        "is their last, they retire now or after the next score, as the player likes.",
        ids=("HOUSE-14",),
    ),
)
