"""Flashbacks (CORE-FLASH-1)."""

from dataclasses import replace

from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.downtime.activities import activities, grounds_activity_left
from moondice.rules.core.rolls.action import ActionRoll, at_table_with
from moondice.rules.engine.additions import character_offers, table_offers
from moondice.rules.engine.controls import Control, Count, Offer, Pick, Toggle, Words
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask, ask_once
from moondice.rules.engine.roll_kind import roll_controls
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import CommonSettings, Settings
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.actions import ACTIONS
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Prompt, Roll, Setting

RULES = Rules()


@RULES.settings(ActionRoll)
class AnyActionSettings(Settings):
    """Marks an action roll that was opened before its action was named."""

    any_action: bool = False


class FlashbackSettings(CommonSettings):
    """What was done earlier, and how it is paid for."""

    what: str = ""
    stress: Whole = 0
    downtime: bool = False  # it is a downtime activity, which costs no stress


@move_kind
def flash_back(draft: Draft, who: Id, stress: int, words: str = "") -> None:
    draft.name(f"{draft.name_of(who)} flashes back" + (f": {words}" if words else ""))
    take_stress(draft, who, stress)


@move_kind
def open_any_action(draft: Draft, who: Id, /, **settings: Setting) -> None:
    """Open an action roll whose action is still to be named, preset to the character's best."""
    best = max(ACTIONS, key=draft.character(who).rating)
    open_roll(draft, "action", who=who, trait=best, any_action=True, **settings)


@RULES.amend(roll_controls)
def _action_first(controls: list[Control], game: Game, roll: Roll) -> list[Control]:
    if not AnyActionSettings.of(roll).any_action:
        return controls
    action = [replace(one, row="Action", folded=False) for one in controls if one.key == "trait"]
    return [*action, *(one for one in controls if one.key != "trait")]


@move_kind
def _flash_and_roll(draft: Draft, who: Id, stress: int, words: str) -> None:
    flash_back(draft, who, stress, words)
    open_any_action(draft, who)


@RULES.prompt
class Flashback(PromptKind):
    """Asks who did what in the past, and what it costs them now."""

    id = "flashback"
    settings = FlashbackSettings
    for_player = True
    gm_settles = True

    def title(self, game: Game, prompt: Prompt) -> str:
        preparing = FlashbackSettings.of(prompt).downtime and game.table.phase == "plan"
        return "Work towards the score" if preparing else "A flashback"

    def text(self, game: Game, prompt: Prompt) -> str:
        downtime = FlashbackSettings.of(prompt).downtime
        if downtime and grounds_activity_left(game):
            return "The hunting grounds give one activity free."
        if downtime:
            return "Downtime work costs no stress. It is paid for as an extra activity."
        return "0 stress if easy, 1 if complex or unlikely, 2 or more if elaborate."

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        who = Pick("who", "Who", at_table_with(game, prompt.who), row="Who")
        work = Toggle("downtime", "Downtime work", row="Cost")
        if FlashbackSettings.of(prompt).downtime:
            return [who, work]
        stress = Count("stress", "Stress", 0, 9, 1, row="Cost")
        return [Words("what", "What did they do?", for_player=True), who, stress, work]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        if not prompt.who:
            return []
        settings = FlashbackSettings.of(prompt)
        if settings.downtime:
            return activities(game, game.character(prompt.who))
        told = (prompt.who, settings.stress, settings.what.strip())
        return [
            Offer("So it was", move(flash_back, *told), leads=True),
            Offer("It needs a roll", move(_flash_and_roll, *told)),
        ]


@RULES.amend(table_offers)
def _table(offers: list[Offer], game: Game) -> list[Offer]:
    if game.table.phase != "score" or not game.at_table:
        return offers
    return [Offer("Flashback…", move(ask_once, Flashback.id)), *offers]


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    flashback = Offer("Flashback…", move(ask, Flashback.id, who=character.id), by=character.id)
    return [*offers, flashback] if character.standing == "active" else offers
