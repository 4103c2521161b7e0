"""Bonuses from abilities, upgrades and claims. Packs declare them; no rule names one."""

from collections.abc import Iterator

from moondice.rules.engine.controls import Control, Toggle
from moondice.rules.engine.game import Game
from moondice.rules.engine.plugs import Rules, point
from moondice.rules.engine.roll_kind import Term, roll_controls, roll_terms
from moondice.rules.sheets.character import Character
from moondice.rules.sheets.pending import Pending, Roll
from moondice.rules.sheets.perk import Bonus, Perk

RULES = Rules()


@point
def perks_of(game: Game, character: Character | None) -> list[Perk]:
    """What works for this character, or for the crew as a whole."""
    return [*(character.perks if character else ()), *game.crew.perks]


def bonus(game: Game, to: str, character: Character | None = None) -> int:
    """The sum of the bonuses to a number that always hold."""
    bonuses = (one for perk in perks_of(game, character) for one in perk.bonuses)
    return sum(one.amount for one in bonuses if one.to == to and not (one.when or one.rolls))


def bonuses_on(game: Game, pending: Pending, to: str) -> list[tuple[str, int]]:
    """The name and amount of each bonus that applies to this roll or prompt."""
    return [
        (perk.name, one.amount)
        for perk, one in _in_reach(game, pending)
        if one.to == to and (not one.when or pending.on(_key(perk, one)))
    ]


def bonus_on(game: Game, pending: Pending, to: str) -> int:
    return sum(amount for _, amount in bonuses_on(game, pending, to))


def perk_toggles(game: Game, pending: Pending) -> list[Control]:
    """A toggle for each bonus that could apply here if the story says so."""
    toggles = {
        _key(perk, one): Toggle(_key(perk, one), perk.name, row="Edges", hint=one.when)
        for perk, one in _in_reach(game, pending)
        if one.when
    }
    return list(toggles.values())


def _key(perk: Perk, one: Bonus) -> str:
    return f"{perk.name}: {one.when}"


def _in_reach(game: Game, pending: Pending) -> Iterator[tuple[Perk, Bonus]]:
    for perk in perks_of(game, game.campaign.characters.get(pending.who)):
        for one in perk.bonuses:
            if pending.kind in one.rolls and (
                not one.traits or pending.text("trait") in one.traits
            ):
                yield perk, one


@RULES.amend(roll_controls)
def _toggles(controls: list[Control], game: Game, roll: Roll) -> list[Control]:
    return [*controls, *perk_toggles(game, roll)]


@RULES.amend(roll_terms)
def _dice(terms: list[Term], game: Game, roll: Roll) -> list[Term]:
    return [*terms, *(Term(*one) for one in bonuses_on(game, roll, "dice"))]
