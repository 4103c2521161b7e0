"""Bonuses that depend on the situation, swap the rating that is rolled, or cost stress."""

from moondice.rules.choices import Choice
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.perks import bonus_on, bonuses_on, fact
from moondice.rules.core.rolls.action import position_of
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import Term, resolve_roll, roll_terms
from moondice.rules.model.actions import ACTIONS
from moondice.rules.model.pending import Pending, Roll

RULES = Rules()


@RULES.amend(fact)
def _facts(value: str, game: Game, pending: Pending, name: str) -> str:
    if name == "position" and isinstance(pending, Roll):
        return position_of(pending)
    if name == "plan" and name not in pending.settings:
        return game.table.score.plan
    return str(game.crew.heat) if name == "crew_heat" else value


@RULES.amend(roll_terms)
def _best_rating(terms: list[Term], game: Game, roll: Roll) -> list[Term]:
    swaps = bonuses_on(game, roll, "best_rating")
    if not swaps or roll.who not in game.campaign.characters:
        return terms
    character = game.character(roll.who)
    gain = max(map(character.rating, ACTIONS)) - character.rating(roll.trait)
    return [*terms, Term(swaps[0][0], gain)]


@RULES.after(resolve_roll)
def _pay(draft: Draft, roll: Roll, choice: Choice) -> None:
    if roll.who in draft.campaign.characters and (stress := bonus_on(draft, roll, "stress")):
        take_stress(draft, roll.who, stress)
