"""Activities spent on cohorts and the lair (CORE-COH-3, CORE-CREW-5)."""

from moondice.rules.core.crew.cohorts import heal_cohort, replacement_cost, set_cohort_harm
from moondice.rules.core.crew.rep import crew_tier
from moondice.rules.core.downtime.activities import (
    activities,
    pay_controls,
    pay_from_purse,
    purse,
    spend_activity,
)
from moondice.rules.core.perks import bonus
from moondice.rules.engine.additions import crew_offers
from moondice.rules.engine.controls import Control, Offer, Pick, named
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import Move, move, move_kind, record
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.model.character import Character
from moondice.rules.model.cohort import DEAD
from moondice.rules.model.pending import Prompt
from moondice.rules.words import count, uncapital

RULES = Rules()

UPKEEP = "Upkeep"
# What is to be done, the activities and the coin that it takes, and what comes of it.
Chore = tuple[str, int, int, Move]


def _cohort_chores(game: Game) -> list[Chore]:
    chores: list[Chore] = []
    for one in game.campaign.cohorts.values():
        if one.harm == DEAD:
            anew = move(set_cohort_harm, one.id, 0)
            chores.append((f"Replace {one.name}", 2, replacement_cost(game), anew))
        elif one.harm and not game.table.done("downtime", UPKEEP, one.id):
            chores.append((f"Tend {one.name}", 1, 0, move(_tend, one.id)))
    return chores


def _lair_chores(game: Game) -> list[Chore]:
    chores: list[Chore] = []
    if bonus(game, "hidden_lair"):
        chores.append(("Hide the lair again", 2, crew_tier(game), move(record, "It is hidden")))
    if bonus(game, "moving_lair"):
        chores.append(("Move the lair", 1, 0, move(record, "It is moved")))
    return chores


def _chores(game: Game, prompt: Prompt) -> list[Chore]:
    return _lair_chores(game) if prompt.on("lair") else _cohort_chores(game)


@move_kind
def _tend(draft: Draft, id: str) -> None:
    draft.put(draft.table.noting("downtime", UPKEEP, id))
    heal_cohort(draft, id)


@move_kind
def _do(draft: Draft, prompt: Prompt, chore: Chore) -> None:
    name, spent, coin, result = chore
    draft.name(f"{draft.name_of(prompt.who)}: {uncapital(name)}")
    pay_from_purse(draft, prompt.who, coin)
    for _ in range(spent):
        spend_activity(draft, prompt.who, UPKEEP, prompt.text("pay"))
    result(draft)


@RULES.prompt
class Upkeep(PromptKind):
    id = "upkeep"

    def title(self, game: Game, prompt: Prompt) -> str:
        return (
            f"{game.name_of(prompt.who)} sees to the {'lair' if prompt.on('lair') else 'cohorts'}"
        )

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not _chores(game, prompt)

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        who = Pick("who", "Who", named([*game.at_table, game.character(prompt.who)]), row="Who")
        return [who, *pay_controls(game, prompt)]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        def offer(chore: Chore) -> Offer:
            name, spent, coin, _ = chore
            price = count(spent, "activity", "activities") + f" and {coin} coin" * bool(coin)
            short = f"That takes {coin} coin." if coin > purse(game, prompt.who) else ""
            return Offer(f"{name}: {price}", move(_do, prompt, chore), refusal=short)

        return [offer(chore) for chore in _chores(game, prompt)]


@RULES.amend(activities)
def _offer(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    upkeep = Offer(
        UPKEEP, move(ask_once, Upkeep.id, who=character.id), hint="Tend or replace a cohort"
    )
    return [*offers, upkeep] if _cohort_chores(game) else offers


@RULES.amend(crew_offers)
def _lair(offers: list[Offer], game: Game) -> list[Offer]:
    if not (game.at_table and _lair_chores(game)):
        return offers
    asked = move(ask_once, Upkeep.id, who=game.at_table[0].id, lair=True)
    return [*offers, Offer("See to the lair…", asked)]
