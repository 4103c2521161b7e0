"""Switching variants in mid-campaign."""

from dataclasses import dataclass

from moondice.rules.dice import Pool
from moondice.rules.engine.controls import settled
from moondice.rules.engine.game import Draft, Game, play
from moondice.rules.engine.moves import move_kind
from moondice.rules.engine.roll_kind import roll_controls, roll_pool
from moondice.rules.engine.rulebook import Rulebook, VariantInfo
from moondice.rules.engine.variant import convert_sheets
from moondice.rules.errors import RuleError
from moondice.rules.model.pending import OPEN_ROLL, Roll
from moondice.rules.words import listed


@dataclass(frozen=True)
class VariantSwitch:
    """A variant as the settings show it."""

    variant: VariantInfo
    on: bool
    terms: str  # what it needs and excludes
    refusal: str  # why it cannot be switched just now


@move_kind
def switch_variant(draft: Draft, id: str, on: bool) -> None:
    """A variant's own state stays on the sheets while it is off, so nothing is lost."""
    if id not in draft.rulebook.variants:
        raise RuleError(f"There is no variant called “{id}”.")
    variant, others = draft.rulebook.variants[id], draft.table.variants
    if on == (id in others):
        return
    if refusal := _refusal(draft, variant):
        raise RuleError(refusal)
    draft.name(f"{variant.name}: switched {'on' if on else 'off'}")
    pools = {roll.id: _pool_of(draft, roll) for roll in draft.campaign.open_rolls}
    if on:
        draft.put(draft.table.but(variants=(*others, id)))
        convert_sheets(draft, variant, on=True)
    else:
        convert_sheets(draft, variant, on=False)
        draft.put(draft.table.but(variants=tuple(one for one in others if one != id)))
    for roll in draft.campaign.open_rolls:
        _adjust_open_roll(draft, roll, pools.get(roll.id))


def _pool_of(game: Game, roll: Roll) -> Pool:
    return roll_pool(game, settled(roll, lambda one: roll_controls(game, one)))


def _adjust_open_roll(draft: Draft, roll: Roll, pool: Pool | None) -> None:
    """Drop a roll whose kind has gone, or the dice of one whose pool is no longer `pool`."""
    which = "The open roll" if roll.id == OPEN_ROLL else "A waiting roll"
    if roll.kind not in draft.rules.rolls:
        draft.remove(roll.id)
        draft.say(f"{which} is called off", secret=True)
    elif roll.throw and (now := _pool_of(draft, roll)) != pool:
        draft.put(roll.but(throw=None))
        draft.say(f"{which} is thrown again, with {now}", secret=True)


def preview_switch(game: Game, id: str, on: bool) -> list[str]:
    """What switching would do to this campaign; empty if it would touch no sheet."""
    return [line.text for line in play(game, switch_variant, id, on).receipt.lines]


def switches(game: Game) -> list[VariantSwitch]:
    return [
        VariantSwitch(
            one, one.id in game.table.variants, _terms(game.rulebook, one), _refusal(game, one)
        )
        for one in game.rulebook.variants.values()
    ]


def _rivals(rulebook: Rulebook, variant: VariantInfo) -> list[VariantInfo]:
    """Exclusion runs both ways, whichever of the two declares it."""
    known = rulebook.variants.values()
    return [one for one in known if one.id in variant.excludes or variant.id in one.excludes]


def _needed(rulebook: Rulebook, variant: VariantInfo) -> list[VariantInfo]:
    return [rulebook.variants[id] for id in variant.needs]


def _names(variants: list[VariantInfo]) -> str:
    return listed([f"“{one.name}”" for one in variants])


def _terms(rulebook: Rulebook, variant: VariantInfo) -> str:
    parts = {"Needs": _needed(rulebook, variant), "Excludes": _rivals(rulebook, variant)}
    return " ".join(f"{verb} {_names(others)}." for verb, others in parts.items() if others)


def _refusal(game: Game, variant: VariantInfo) -> str:
    rulebook, on = game.rulebook, game.table.variants
    if variant.edition:
        return "An edition is chosen when a campaign is made, and stays."
    if variant.id in on:
        users = [one for one in rulebook.variants.values() if variant.id in one.needs]
        if users := [one for one in users if one.id in on]:
            return f"Switch off {_names(users)} first: “{variant.name}” is needed there."
    elif missing := [one for one in _needed(rulebook, variant) if one.id not in on]:
        return f"Switch on {_names(missing)} first: “{variant.name}” builds on that."
    elif rivals := [one for one in _rivals(rulebook, variant) if one.id in on]:
        cure = "" if any(one.edition for one in rivals) else " Switch that off first."
        return f"“{variant.name}” cannot be played with {_names(rivals)}.{cure}"
    return ""
