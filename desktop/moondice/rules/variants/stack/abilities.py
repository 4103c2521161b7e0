"""What the healing abilities do under the stack (STACK-6).

An ability is recognised by its bonuses, so that similar ones from content packs change too.
Only the reworded summaries are looked up by name.
"""

from moondice.rules.core.downtime.healing import Recover
from moondice.rules.core.perks import bonus, perk_summary, perks_of
from moondice.rules.core.table.scenes import downtime_ending
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import Term
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character
from moondice.rules.model.perk import Bonus, Perk
from moondice.rules.variants.stack.slots import recover, stack_of

RULES = Rules()

_SUMMARIES = {
    "Vigorous": "You get a free recovery in each downtime.",
    "Physicker": "You treat harm with Tinker, and roll +1d as the healer.",
    "Anointed": "+1d to resist the supernatural. Its harm gets a free recovery each downtime.",
}


def can_recover(game: Game, character: Character) -> bool:
    """A vampire heals by feeding, and in no other way (STACK-7)."""
    return bool(stack_of(character)) and not bonus(game, "feeding", character)


def _treatment_dice(perk: Perk) -> list[Bonus]:
    return [one for one in perk.bonuses if one.to == "dice" and Recover.id in one.rolls]


def _is_physicker(perk: Perk) -> bool:
    return any(one.to == "physicker" for one in perk.bonuses)


def healer_dice(game: Game, healer: Id) -> list[Term]:
    """A Physicker's own die, and those of the crew's claims."""
    physicker = game.campaign.characters.get(healer)
    own = [perk for perk in physicker.perks if _is_physicker(perk)] if physicker else []
    crew = [(perk, one) for perk in game.crew.perks for one in _treatment_dice(perk)]
    return [
        *(Term(perk.name, 1) for perk in own[:1]),
        *(Term(perk.name, one.amount) for perk, one in crew if not one.when),
    ]


def _free_recovery(perk: Perk) -> str | None:
    """The condition for the perk's free recovery: empty if always given, None if it gives none."""
    if any(one.to == "healing_boxes" and one.amount < 0 for one in perk.bonuses):
        return ""
    return next((one.when for one in _treatment_dice(perk) if one.when), None)


def _free_recoveries(game: Game, character: Character) -> dict[str, str]:
    given = {perk.name: _free_recovery(perk) for perk in perks_of(game, character)}
    return {name: when for name, when in given.items() if when is not None}


def _change(perk: Perk) -> str:
    if (when := _free_recovery(perk)) is not None:
        return "one free recovery in each downtime" + (f" ({when})" if when else "")
    return "+1d as the healer" if _is_physicker(perk) else ""


@RULES.amend(perk_summary)
def _summary(summary: str, game: Game, perk: Perk) -> str:
    if not (change := _change(perk)):
        return summary
    return _SUMMARIES.get(perk.name, f"{summary} With the stack, its healing is: {change}.".strip())


def changed_abilities(game: Game, character: Character) -> list[str]:
    """The reminders under the stack on a sheet."""
    if bonus(game, "feeding", character):
        return ["Feeding erases level 1 harm, then gives one recovery. Nothing else heals."]
    return [f"{perk.name}: {_change(perk)}" for perk in perks_of(game, character) if _change(perk)]


def _unused_recoveries(game: Game, character: Character) -> dict[str, str]:
    if not (game.table.in_downtime and can_recover(game, character)):
        return {}
    used = {deed.note for deed in game.table.done("downtime", "free recovery", character.id)}
    given = _free_recoveries(game, character)
    return {name: when for name, when in given.items() if name not in used}


@move_kind
def _use_free_recovery(draft: Draft, who: Id, ability: str) -> None:
    draft.say(f"{draft.name_of(who)}’s free recovery, from {ability}")
    draft.put(draft.table.noting("downtime", "free recovery", who, ability))
    recover(draft, who)


def free_offers(game: Game, character: Character) -> list[Offer]:
    return [
        Offer(f"{name}: free recovery", move(_use_free_recovery, character.id, name), hint=when)
        for name, when in _unused_recoveries(game, character).items()
    ]


@RULES.after(downtime_ending)
def _use_what_is_left(draft: Draft) -> None:
    """Take any unused free recovery that has no condition for people to judge."""
    for character in draft.at_table:
        for name, when in _unused_recoveries(draft, character).items():
            if not when:
                _use_free_recovery(draft, character.id, name)
