"""Warning of a trauma before the choice that would give it (CORE-STR-1, CORE-STR-2)."""

from moondice.rules.core.character.stress import CareerEnds, stress_boxes, trauma_count
from moondice.rules.core.perks import perks_of, toggle_key
from moondice.rules.core.rolls.effort import ASSIST_STRESS, PUSH_STRESS, push_cost
from moondice.rules.engine.controls import Pick, Toggle
from moondice.rules.engine.game import Game
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import roll_controls
from moondice.rules.engine.warnings import Extra, Peril, paid_extras, perils
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Roll

RULES = Rules()

_PUSHES = ("push", "push_effect", "push_act")


@RULES.amend(perils)
def _traumas(found: list[Peril], game: Game, before: Game) -> list[Peril]:
    traumas, asked = [], game.campaign.prompts.values()
    for one in game.campaign.characters.values():
        was = before.campaign.characters.get(one.id)
        if was and trauma_count(game, one) > trauma_count(before, was):
            last = any(prompt.kind == CareerEnds.id and prompt.who == one.id for prompt in asked)
            traumas.append(Peril("a last trauma" if last else "trauma", one.id))
    return [*found, *traumas]


def _stress_left(game: Game, character: Character) -> int:
    return stress_boxes(game, character) - character.stress


def _price_of_push(game: Game, roll: Roll, key: str) -> str:
    return f"{push_cost(game, roll.set(**{key: True}))} stress" if key in _PUSHES else ""


@RULES.amend(paid_extras)
def _for_stress(extras: list[Extra], game: Game, roll: Roll, worst: Game) -> list[Extra]:
    """The pushes, perks and assists whose stress could fill the payer's track."""
    characters, risky = worst.campaign.characters, []
    if roller := characters.get(roll.who):
        prices = dict.fromkeys(_PUSHES, PUSH_STRESS)
        for perk in perks_of(game, roller):
            prices |= {toggle_key(perk, b): b.amount for b in perk.bonuses if b.to == "stress"}
        risky = [key for key, price in prices.items() if price >= _stress_left(worst, roller)]
    near_trauma = [
        who for who, one in characters.items() if _stress_left(worst, one) <= ASSIST_STRESS
    ]
    ours = []
    for one in roll_controls(game, roll) if risky or near_trauma else ():
        if isinstance(one, Toggle) and one.key in risky:
            ours.append(Extra(one.label, one.key, price=_price_of_push(game, roll, one.key)))
        elif isinstance(one, Pick) and one.key == "assist":
            ours += [Extra("Assisting", one.key, who) for who in near_trauma if who in one.options]
    return [*extras, *ours]
