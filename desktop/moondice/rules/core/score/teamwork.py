"""Who may assist, at what cost, and set-ups (CORE-TEAM-1, CORE-TEAM-4)."""

from typing import Literal

from moondice.rules.choices import Choice, Outcome
from moondice.rules.core.perks import bonus
from moondice.rules.core.rolls.action import ActionRoll
from moondice.rules.core.rolls.effort import EffortSettings, assist_cost, assisters
from moondice.rules.core.score.flashbacks import open_any_action
from moondice.rules.core.score.group import GroupSettings, assisted_elsewhere
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.controls import Control, Offer, Pick, Toggle
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import kind_of_roll, resolve_roll, roll_controls
from moondice.rules.engine.settings import Settings
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Roll
from moondice.rules.model.table import SetUp

RULES = Rules()

_FREE_ASSIST = "free assist"


@RULES.settings(ActionRoll)
class SetUpSettings(Settings):
    """What an action gives to whoever follows it up, if it works."""

    sets_up: Literal["", "effect", "position"] = ""


@RULES.amend(assisters)
def _outsiders(helpers: list[Character], game: Game, roll: Roll) -> list[Character]:
    """Only someone outside a group can assist it, and only once."""
    group = GroupSettings.of(roll)
    able = [one for one in helpers if not one.out_of_scene and one.id not in group.members.values()]
    has_it = EffortSettings.of(roll).assist and not group.assisted
    return [] if assisted_elsewhere(game, roll) and not has_it else able


def _assists_free(game: Game, roll: Roll) -> bool:
    who = EffortSettings.of(roll).assist
    helper = game.campaign.characters.get(who)
    used = game.table.done("score", _FREE_ASSIST, who)
    return helper is not None and bonus(game, "free_assists", helper) > len(used)


@RULES.amend(assist_cost)
def _free_assist(cost: int, game: Game, roll: Roll) -> int:
    return 0 if _assists_free(game, roll) else cost


@RULES.amend(roll_controls)
def _no_push_for_cohorts(controls: list[Control], game: Game, roll: Roll) -> list[Control]:
    """A cohort in a group can be assisted, but cannot push, since it has no stress."""
    if roll.who not in game.campaign.cohorts:
        return controls
    return [one for one in controls if one.key != "push"]


@RULES.amend(roll_controls)
def _set_up_controls(controls: list[Control], game: Game, roll: Roll) -> list[Control]:
    if not any(one.key == "position" for one in controls):
        return controls
    gains = {"effect": "+1 effect", "position": "a better position"}
    set_ups = {one.gives: one.who for one in game.table.set_ups if one.who != roll.who}
    controls = controls + [
        Toggle(
            f"follow_{gives}",
            f"{game.name_of(who)}’s set-up",
            row="Edges",
            hint=gains[gives],
            for_player=True,
        )
        for gives, who in set_ups.items()
    ]
    if roll.kind == ActionRoll.id:
        aims = {"": "No set-up", **{key: f"Sets up {gain}" for key, gain in gains.items()}}
        controls.append(Pick("sets_up", "Set up", aims, menu=True, row="Impact", folded=True))
    return controls


@RULES.after(resolve_roll)
def _record_assist_and_set_up(draft: Draft, roll: Roll, choice: Choice) -> None:
    if kind_of_roll(draft, roll).effort and _assists_free(draft, roll):
        who = EffortSettings.of(roll).assist
        draft.say(f"{draft.name_of(who)} assists for no stress")
        draft.put(draft.table.noting("score", _FREE_ASSIST, who))
    gives = SetUpSettings.of(roll).sets_up
    if gives and choice.outcome is not Outcome.FAILURE:
        set_up = SetUp(who=roll.who, gives=gives)
        draft.put(draft.table.but(set_ups=(*draft.table.set_ups, set_up)))
        draft.say(f"Whoever follows up on {draft.name_of(roll.who)} has the better {set_up.gives}")


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    roll = move(open_any_action, character.id, sets_up="effect")
    set_up = Offer("Set up a teammate", roll, by=character.id)
    return [*offers, set_up] if character.standing == "active" else offers
