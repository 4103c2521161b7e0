"""Bonuses from abilities, upgrades and claims. Packs declare them; no rule names a perk."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from moondice.rules.engine.controls import Control, Count, Toggle
from moondice.rules.engine.game import Game
from moondice.rules.engine.memory import memory_of, recall
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import PromptKind
from moondice.rules.engine.roll_kind import RollKind, Term, kind_of_roll, roll_controls, roll_terms
from moondice.rules.engine.settings import Matching, Settings
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Pending, Roll
from moondice.rules.model.perk import Bonus, Perk

RULES = Rules()


@RULES.settings(RollKind, PromptKind)
class PerkSettings(Settings):
    """What decides whether a bonus applies to a roll or prompt."""

    trait: str = ""
    # How many times each bonus's condition holds, by `toggle_key`. A toggle that is on counts as 1.
    conditions: Annotated[dict[str, int], Matching("(.+: .+)")] = Field(default_factory=dict)


@point
def perks_of(game: Game, character: Character | None) -> list[Perk]:
    """The perks that apply to this character or, given None, to the crew as a whole.

    The answer must not depend on any roll, since its bonuses are cached from roll to roll.
    """
    crew_perks = recall(memory_of(game.crew), "perks", lambda: game.crew.perks)
    perks = [*(character.perks if character else ()), *crew_perks]
    lent = {
        perk.name: Perk(name=perk.name, bonuses=tuple(one for one in perk.bonuses if one.shared))
        for mate in game.campaign.characters.values()
        for perk in mate.perks
        if mate.standing == "active" and any(one.shared for one in perk.bonuses)
    }
    return [*perks, *(lent[name] for name in lent if all(name != one.name for one in perks))]


@point
def perk_summary(game: Game, perk: Perk) -> str:
    """What an ability does under the rules in force."""
    return perk.summary


@point
def fact(game: Game, pending: Pending, name: str) -> str:
    """The value that a pack's `only = {name = [...]}` tests: by default, the setting so named."""
    return str(pending.settings.get(name, ""))


def standing_bonuses(
    game: Game, to: str, character: Character | None = None
) -> Iterator[tuple[Perk, Bonus]]:
    """The unconditional bonuses to the number named `to`, each with the perk that gives it."""
    for perk, one in _bonuses(game, character):
        if one.to == to and not (one.when or one.rolls):
            yield perk, one


def _bonuses(game: Game, character: Character | None) -> list[tuple[Perk, Bonus]]:
    def gather() -> list[tuple[Perk, Bonus]]:
        return [(perk, one) for perk in perks_of(game, character) for one in perk.bonuses]

    if character and character is not game.campaign.characters.get(character.id):
        return gather()  # a trial copy of a sheet must not use the stored sheet's cache
    return game.remembered_across_rolls(("bonuses", character and character.id), gather)


def bonus(game: Game, to: str, character: Character | None = None, *traits: str) -> int:
    """The sum of the `standing_bonuses`. One that lists traits must match one of `traits`."""
    return sum(
        one.amount
        for _, one in standing_bonuses(game, to, character)
        if not one.traits or not set(traits).isdisjoint(one.traits)
    )


def bonuses_on(game: Game, pending: Pending, to: str) -> list[tuple[str, int]]:
    """The name and amount of each bonus that applies to this roll or prompt."""
    bonuses = [(perk, one) for perk, one in _in_reach(game, pending) if one.to == to]
    times = PerkSettings.of(pending).conditions if bonuses else {}
    return [
        (perk.name, one.amount * (times.get(toggle_key(perk, one), 0) if one.each else 1))
        for perk, one in bonuses
        if not one.when or times.get(toggle_key(perk, one))
    ]


def bonus_on(game: Game, pending: Pending, to: str) -> int:
    return sum(amount for _, amount in bonuses_on(game, pending, to))


def perk_toggles(game: Game, pending: Pending) -> list[Control]:
    """A control for each bonus whose `when` condition only the people at the table can judge."""
    toggles: dict[str, Control] = {}
    theirs = isinstance(pending, Roll) or bool(pending.who)
    for perk, one in _in_reach(game, pending):
        if one.when:
            key, kind = toggle_key(perk, one), Count if one.each else Toggle
            toggles[key] = kind(key, perk.name, row="Edges", hint=one.when, for_player=theirs)
    return list(toggles.values())


def toggle_key(perk: Perk, one: Bonus) -> str:
    return f"{perk.name}: {one.when}"


def _in_reach(game: Game, pending: Pending) -> Iterator[tuple[Perk, Bonus]]:
    """The bonuses that are meant for this roll or prompt, whether or not their toggles are on."""
    kinds: tuple[str, ...] = (pending.kind,)
    if isinstance(pending, Roll) and pending.kind in game.rules.rolls:
        kinds = kind_of_roll(game, pending).counts_as(game, pending)
    character = game.campaign.characters.get(pending.who)
    for perk, one in _bonuses(game, character):
        if (
            any(name in one.rolls for name in kinds)
            and not (one.for_others and character and perk in character.perks)
            and (not one.traits or PerkSettings.of(pending).trait in one.traits)
            and all(fact(game, pending, name) in one.only[name] for name in one.only)
        ):
            yield perk, one


@RULES.amend(roll_controls)
def _toggles(controls: list[Control], game: Game, roll: Roll) -> list[Control]:
    return [*controls, *perk_toggles(game, roll)]


@RULES.amend(roll_terms)
def _dice(terms: list[Term], game: Game, roll: Roll) -> list[Term]:
    return [*terms, *(Term(*one) for one in bonuses_on(game, roll, "dice"))]
