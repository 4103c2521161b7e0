"""Bonus dice from a push, a bargain or a teammate (CORE-ACT-4, CORE-ACT-5, CORE-TEAM-1)."""

from moondice.rules.choices import Choice
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.rolls.action import pushes_to_act
from moondice.rules.engine.controls import Control, Pick, Toggle
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.roll_kind import (
    Term,
    kind_of_roll,
    resolve_roll,
    roll_controls,
    roll_terms,
)
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Roll

RULES = Rules()

PUSH_STRESS, ASSIST_STRESS = 2, 1


def pushes(game: Game, roll: Roll) -> int:
    return roll.on("push") + roll.on("push_effect") + pushes_to_act(game, roll)


@point
def assisters(game: Game, roll: Roll) -> list[Character]:
    return [one for one in game.at_table if one.id != roll.who]


@point
def push_cost(game: Game, roll: Roll) -> int:
    return PUSH_STRESS * pushes(game, roll)


@point
def assist_cost(game: Game, roll: Roll) -> int:
    return ASSIST_STRESS


@RULES.amend(roll_controls)
def _controls(controls: list[Control], game: Game, roll: Roll) -> list[Control]:
    if not kind_of_roll(game, roll).effort:
        return controls
    helpers = {"": "No assist", **{one.id: f"{one.name} assists" for one in assisters(game, roll)}}
    effort: list[Control] = [
        Toggle(
            "push",
            "Push",
            excludes=("bargain",),
            row="Dice",
            hint="+1d for 2 stress",
            for_player=True,
        ),
        Pick("assist", "Assist", helpers, menu=True, row="Dice", hint="+1d for their 1 stress"),
        Toggle("bargain", "Bargain", row="Dice", hint="+1d for a price, whatever the result"),
    ]
    place = next((n for n, one in enumerate(controls) if one.row == "Dice"), len(controls))
    return [*controls[:place], *effort, *controls[place:]]


@RULES.amend(roll_terms)
def _terms(terms: list[Term], game: Game, roll: Roll) -> list[Term]:
    if not kind_of_roll(game, roll).effort:
        return terms
    own = "push" if roll.on("push") else "bargain"
    return [*terms, *(Term(key, 1) for key in (own, "assist") if roll.on(key))]


@RULES.after(resolve_roll)
def _pay(draft: Draft, roll: Roll, choice: Choice) -> None:
    if not kind_of_roll(draft, roll).effort:
        return
    if roll.who in draft.campaign.characters:
        take_stress(draft, roll.who, push_cost(draft, roll))
    if roll.on("assist"):
        take_stress(draft, roll.text("assist"), assist_cost(draft, roll))
    if roll.on("bargain") and not roll.on("push"):
        draft.say("The bargain’s price is owed")
