"""Warning of a trauma before the choice that would give it (CORE-STR-1, CORE-STR-2)."""

from moondice.rules.core.character.stress import CareerEnds, trauma_count
from moondice.rules.core.perks import perks_of, toggle_key
from moondice.rules.engine.controls import Control, Pick, Toggle
from moondice.rules.engine.game import Game
from moondice.rules.engine.plugs import Rules
from moondice.rules.engine.warnings import Extra, Peril, paid_extras, perils
from moondice.rules.sheets.pending import Roll

RULES = Rules()

_PUSHES = ("push", "push_effect", "push_act")


@RULES.amend(perils)
def _traumas(found: list[Peril], game: Game, before: Game) -> list[Peril]:
    traumas = []
    for one in game.campaign.characters.values():
        was = before.campaign.characters.get(one.id)
        if was is None or was is one:
            continue
        if trauma_count(game, one) > trauma_count(before, was):
            traumas.append(Peril("trauma", one.id))
            if CareerEnds.is_due(game, one):
                traumas.append(Peril("the end of a career", one.id))
    return [*found, *traumas]


@RULES.amend(paid_extras)
def _for_stress(
    extras: list[Extra], game: Game, roll: Roll, controls: list[Control]
) -> list[Extra]:
    perks = perks_of(game, game.campaign.characters.get(roll.who))
    paid = {toggle_key(perk, one) for perk in perks for one in perk.bonuses if one.to == "stress"}
    ours = []
    for one in controls:
        if isinstance(one, Toggle) and (one.key in _PUSHES or one.key in paid):
            ours.append(Extra(one.label, one.key))
        elif isinstance(one, Pick) and one.key == "assist":
            ours += [Extra("Assisting", one.key, who) for who in one.options if who]
    return [*extras, *ours]
