"""What the healing abilities do under the stack (STACK-6).

None is known by name. Each is told by its published effect, so a pack's own follow suit.
"""

from moondice.rules.core.healing import Recover
from moondice.rules.core.perks import bonus, perks_of
from moondice.rules.core.scenes import downtime_ending
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game, move
from moondice.rules.engine.plugs import Rules
from moondice.rules.engine.roll_kind import Term
from moondice.rules.frozen import Id
from moondice.rules.hacks.stack.slots import recover, stack_of
from moondice.rules.sheets.character import Character
from moondice.rules.sheets.perk import Bonus, Perk

RULES = Rules()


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


def _free_recoveries(game: Game, character: Character) -> dict[str, str]:
    """The abilities that give one in each downtime, each with its condition, if it has one."""
    given = {}
    for perk in perks_of(game, character):
        if any(one.to == "healing_boxes" and one.amount < 0 for one in perk.bonuses):
            given[perk.name] = ""
        elif conditions := [one.when for one in _treatment_dice(perk) if one.when]:
            given[perk.name] = conditions[0]
    return given


def changed_abilities(game: Game, character: Character) -> list[str]:
    """For the sheet, where the abilities' own summaries describe the healing clock."""
    if bonus(game, "feeding", character):
        return ["Feeding erases level 1 harm, then gives one recovery. Nothing else heals."]
    return [
        *(
            f"{name}: one free recovery in each downtime" + f" ({when.lower()})" * bool(when)
            for name, when in _free_recoveries(game, character).items()
        ),
        *(f"{perk.name}: +1d as the healer" for perk in character.perks if _is_physicker(perk)),
    ]


def _unused(game: Game, character: Character) -> dict[str, str]:
    if not (game.table.in_downtime and can_recover(game, character)):
        return {}
    used = {deed.note for deed in game.table.done("downtime", "free recovery", character.id)}
    given = _free_recoveries(game, character)
    return {name: when for name, when in given.items() if name not in used}


def _use(draft: Draft, who: Id, ability: str) -> None:
    draft.say(f"{draft.name_of(who)}’s free recovery, from {ability}")
    draft.put(draft.table.noting("downtime", "free recovery", who, ability))
    recover(draft, who)


def free_offers(game: Game, character: Character) -> list[Offer]:
    return [
        Offer(f"{name}: free recovery", move(_use, character.id, name), hint=when)
        for name, when in _unused(game, character).items()
    ]


@RULES.after(downtime_ending)
def _never_forgotten(draft: Draft) -> None:
    for character in draft.at_table:
        for name, when in _unused(draft, character).items():
            if not when:
                _use(draft, character.id, name)
