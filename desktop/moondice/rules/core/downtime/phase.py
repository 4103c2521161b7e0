"""What happens as a downtime begins and ends, and each character's row in its checklist."""

from dataclasses import replace

from moondice.rules.core.character.coin import gain_coin, gain_stash
from moondice.rules.core.character.load import mark_armor
from moondice.rules.core.character.stress import set_standing, trauma_count
from moondice.rules.core.clocks.progress import tick_clock
from moondice.rules.core.crew.cohorts import heal_cohort
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.crew.rep import gain_rep
from moondice.rules.core.downtime.activities import (
    WAIVED,
    activities,
    activities_left,
    activities_taken,
    ways_to_pay,
)
from moondice.rules.core.downtime.projects import project_clocks
from moondice.rules.core.downtime.vice import has_indulged
from moondice.rules.core.perks import bonus
from moondice.rules.core.table.checklist import ChecklistItem, checklist
from moondice.rules.core.table.scenes import begin_downtime, downtime_ending, end_downtime
from moondice.rules.engine.additions import character_offers, table_offers
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character
from moondice.rules.model.crew import CREW
from moondice.rules.words import listed

RULES = Rules()

_RESEARCH = "research"


@RULES.after(begin_downtime)
def _begin(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        if "special" in character.armor_used:
            mark_armor(draft, character.id, "special", used=False)
    for id in draft.campaign.cohorts:
        heal_cohort(draft, id)
    add_heat(draft, bonus(draft, "downtime_heat"))
    gain_coin(draft, CREW, bonus(draft, "downtime_coin"))


@RULES.after(downtime_ending)
def _end(draft: Draft) -> None:
    for character in draft.at_table:
        gain_stash(draft, character.id, bonus(draft, "downtime_stash", character))
    if not draft.crew.heat:
        gain_rep(draft, bonus(draft, "clean_rep"))


@move_kind
def _research(draft: Draft, who: Id, clock: Id) -> None:
    draft.put(draft.table.noting("downtime", _RESEARCH, who))
    tick_clock(draft, clock, 1)


def _research_offers(game: Game, character: Character) -> list[Offer]:
    left = bonus(game, "research_ticks", character)
    left -= len(game.table.done("downtime", _RESEARCH, character.id))
    hint = f"{left} left, for research alone"
    return [
        Offer(f"Free tick: {one.name}", move(_research, character.id, one.id), hint=hint)
        for one in (project_clocks(game, character.id) if left > 0 else ())
        if one.kind == "project"
    ]


def _character_row(game: Game, character: Character) -> ChecklistItem:
    taken = [deed.note for deed in activities_taken(game, character.id)]
    left = activities_left(game, character)
    parts = [listed(taken)] if taken else []
    if left != 0:
        parts.append("Any number" if left is None else f"{left} free")
    if not has_indulged(game, character) and (cost := trauma_count(game, character)):
        parts.append(f"{cost} stress if they abstain")
    offers = activities(game, character)
    if list(ways_to_pay(game, character)) == [WAIVED]:
        offers = [replace(one, for_gm=True) for one in offers]
    offers = [*offers, *_research_offers(game, character)]
    done = bool(taken) if left is None else not left
    return ChecklistItem(
        character.name,
        " · ".join(parts),
        done=done,
        offers=offers,
        question="Downtime activities",
        terms="" if left is None else "an extra activity costs 1 coin or 1 rep",
        who=character.id,
    )


@RULES.amend(checklist)
def _checklist(items: list[ChecklistItem], game: Game) -> list[ChecklistItem]:
    if game.table.phase != "downtime":
        return items
    return [*items, *(_character_row(game, one) for one in game.at_table)]


@RULES.amend(table_offers)
def _offer_ending(offers: list[Offer], game: Game) -> list[Offer]:
    if not game.table.in_downtime:
        return offers
    hint = "Whoever has not indulged takes stress for each trauma"
    return [*offers, Offer("End downtime", move(end_downtime), hint=hint)]


@RULES.amend(character_offers)
def _offer_return(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    if character.standing not in ("away", "prison"):
        return offers
    return [Offer("Back in play", move(set_standing, character.id, "active")), *offers]
