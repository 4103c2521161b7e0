"""Bonus dice from a push, a bargain or a teammate (CORE-ACT-4, CORE-ACT-5, CORE-TEAM-1)."""

from dataclasses import replace
from typing import Annotated

from pydantic import BeforeValidator

from moondice.rules.choices import Choice
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.rolls.action import PushSettings, pushes_to_act
from moondice.rules.engine.controls import Control, Pick, Toggle
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move_kind
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.roll_kind import (
    RollKind,
    Term,
    kind_of_roll,
    resolve_roll,
    roll_controls,
    roll_terms,
)
from moondice.rules.engine.rolling import set_on
from moondice.rules.engine.waiting import find_open
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Roll

RULES = Rules()

PUSH_STRESS, ASSIST_STRESS = 2, 1


@RULES.settings(RollKind)
class EffortSettings(PushSettings):
    """The bonus dice that are paid for, on any kind of roll that has `effort`."""

    push: bool = False
    bargain: bool = False
    # Who helps. A toggle that excludes an assist stores `false` here.
    assist: Annotated[Id, BeforeValidator(lambda value: value or "")] = ""
    wants_help: bool = False  # the roller's player has asked for an assist, from their seat


def pushes(game: Game, roll: Roll) -> int:
    settings = EffortSettings.of(roll)
    return settings.push + settings.push_effect + pushes_to_act(game, roll)


@point
def assisters(game: Game, roll: Roll) -> list[Character]:
    return [one for one in game.at_table if one.id != roll.who]


@point
def push_cost(game: Game, roll: Roll) -> int:
    return PUSH_STRESS * pushes(game, roll)


@point
def assist_cost(game: Game, roll: Roll) -> int:
    return ASSIST_STRESS


ASK_FOR_HELP = Toggle("wants_help", "Ask for help", row="Dice", hint="+1d for their 1 stress")
_PUSH = Toggle(
    "push", "Push", excludes=("bargain",), row="Dice", hint="+1d for 2 stress", for_player=True
)
_BARGAIN = Toggle(
    "bargain", "Bargain", row="Dice", hint="+1d for a price, whatever the result", for_player=True
)


def can_assist(game: Game, roll: Roll, who: Id) -> bool:
    """Whether `who` can assist the roll, judging only by what everyone at the table can see."""
    free = kind_of_roll(game, roll).effort and not EffortSettings.of(roll).assist
    return free and any(one.id == who for one in assisters(game, roll))


@move_kind
def assist(draft: Draft, serial: int, who: Id, helps: bool) -> None:
    """A teammate's own decision to help, or to take their help back before the throw."""
    roll = find_open(draft, serial)
    barred = any(
        isinstance(one, Toggle) and "assist" in one.excludes and roll.settings.get(one.key)
        for one in roll_controls(draft, roll)
    )
    if helps and (barred or not can_assist(draft, roll, who)):
        raise RuleError("That roll cannot be assisted.")
    set_on(draft, serial, "assist", who if helps else "")


@RULES.amend(roll_controls)
def _controls(controls: list[Control], game: Game, roll: Roll) -> list[Control]:
    if not kind_of_roll(game, roll).effort:
        return controls
    helpers = {"": "No assist", **{one.id: f"{one.name} assists" for one in assisters(game, roll)}}
    helper = Pick(
        "assist", "Assist", helpers, menu=True, row="Dice", hint=ASK_FOR_HELP.hint, for_player=True
    )
    effort: list[Control] = [_PUSH, helper, _BARGAIN]
    settings = EffortSettings.of(roll)
    if settings.wants_help and not settings.assist:
        effort.append(replace(ASK_FOR_HELP, label="Asks for help", for_player=True))
    place = next((n for n, one in enumerate(controls) if one.row == "Dice"), len(controls))
    return [*controls[:place], *effort, *controls[place:]]


@RULES.amend(roll_terms)
def _terms(terms: list[Term], game: Game, roll: Roll) -> list[Term]:
    if not kind_of_roll(game, roll).effort:
        return terms
    settings = EffortSettings.of(roll)
    if settings.push or settings.bargain:
        terms = [*terms, Term("push" if settings.push else "bargain", 1)]
    return [*terms, Term("assist", 1)] if settings.assist else terms


@RULES.after(resolve_roll)
def _pay(draft: Draft, roll: Roll, choice: Choice) -> None:
    if not kind_of_roll(draft, roll).effort:
        return
    if roll.who in draft.campaign.characters:
        take_stress(draft, roll.who, push_cost(draft, roll))
    settings = EffortSettings.of(roll)
    if settings.assist:
        take_stress(draft, settings.assist, assist_cost(draft, roll))
    if settings.bargain and not settings.push:
        draft.say("The bargain’s price is owed")
