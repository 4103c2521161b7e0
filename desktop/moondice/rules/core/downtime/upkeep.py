"""Activities spent on cohorts and the lair (CORE-COH-3, CORE-CREW-5)."""

from moondice.rules.core.crew.cohorts import heal_cohort, replacement_cost, set_cohort_harm
from moondice.rules.core.crew.rep import crew_tier
from moondice.rules.core.downtime.activities import (
    PaySettings,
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
from moondice.rules.frozen import Frozen, Natural
from moondice.rules.model.character import Character
from moondice.rules.model.cohort import DEAD
from moondice.rules.model.pending import Prompt
from moondice.rules.words import count, uncapital

RULES = Rules()

UPKEEP = "Upkeep"


class UpkeepSettings(PaySettings):
    """What is being looked after."""

    lair: bool = False  # the lair, and not the cohorts


class Chore(Frozen):
    """One piece of upkeep: its name, its price, and the move that carries it out."""

    name: str
    activities: Natural
    coin: Natural = 0
    result: Move


def _cohort_chores(game: Game) -> list[Chore]:
    chores: list[Chore] = []
    for one in game.campaign.cohorts.values():
        if one.harm == DEAD:
            anew = move(set_cohort_harm, one.id, 0)
            name, coin = f"Replace {one.name}", replacement_cost(game)
            chores.append(Chore(name=name, activities=2, coin=coin, result=anew))
        elif one.harm and not game.table.done("downtime", UPKEEP, one.id):
            chores.append(Chore(name=f"Tend {one.name}", activities=1, result=move(_tend, one.id)))
    return chores


def _lair_chores(game: Game) -> list[Chore]:
    chores: list[Chore] = []
    if bonus(game, "hidden_lair"):
        coin, hidden = crew_tier(game), move(record, "It is hidden")
        chores.append(Chore(name="Hide the lair again", activities=2, coin=coin, result=hidden))
    if bonus(game, "moving_lair"):
        chores.append(Chore(name="Move the lair", activities=1, result=move(record, "It is moved")))
    return chores


def _chores(game: Game, prompt: Prompt) -> list[Chore]:
    return _lair_chores(game) if UpkeepSettings.of(prompt).lair else _cohort_chores(game)


@move_kind
def _tend(draft: Draft, id: str) -> None:
    draft.put(draft.table.noting("downtime", UPKEEP, id))
    heal_cohort(draft, id)


@move_kind
def _do_chore(draft: Draft, prompt: Prompt, chore: Chore) -> None:
    pay = UpkeepSettings.of(prompt).pay
    draft.name(f"{draft.name_of(prompt.who)}: {uncapital(chore.name)}")
    pay_from_purse(draft, prompt.who, chore.coin)
    for _ in range(chore.activities):
        spend_activity(draft, prompt.who, UPKEEP, pay)
    chore.result(draft)


@RULES.prompt
class Upkeep(PromptKind):
    """Offers the chores that the cohorts, or the lair, need."""

    id = "upkeep"
    settings = UpkeepSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        what = "lair" if UpkeepSettings.of(prompt).lair else "cohorts"
        return f"{game.name_of(prompt.who)} sees to the {what}"

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not _chores(game, prompt)

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        who = Pick("who", "Who", named([*game.at_table, game.character(prompt.who)]), row="Who")
        return [who, *pay_controls(game, prompt)]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        def offer(chore: Chore) -> Offer:
            coin, price = chore.coin, count(chore.activities, "activity", "activities")
            if coin:
                price += f" and {coin} coin"
            short = f"That takes {coin} coin." if coin > purse(game, prompt.who) else ""
            return Offer(f"{chore.name}: {price}", move(_do_chore, prompt, chore), refusal=short)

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
