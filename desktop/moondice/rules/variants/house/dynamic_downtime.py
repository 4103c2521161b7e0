"""Activities are free, and each gives the GM a die for the factions (HOUSE-3)."""

from dataclasses import replace
from math import ceil

from moondice.rules.choices import Choice
from moondice.rules.core.downtime.activities import activities_left, spend_activity
from moondice.rules.core.downtime.faction_clocks import (
    CHECKLIST_TITLE,
    ROLL,
    FactionClocks,
    advance_faction,
    faction_turns,
    running_clocks,
)
from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.core.score.flashbacks import Flashback, FlashbackSettings
from moondice.rules.core.table.checklist import ChecklistItem, checklist
from moondice.rules.engine.additions import faction_offers, table_offers
from moondice.rules.engine.controls import Control, Count, Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.roll_kind import Term, resolve_roll, roll_controls, roll_terms
from moondice.rules.engine.settings import CommonSettings, Settings
from moondice.rules.engine.variant import Variant
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id, Natural
from moondice.rules.model.character import Character
from moondice.rules.model.faction import Faction
from moondice.rules.model.pending import Prompt, Roll
from moondice.rules.variants.house.dials import Dial, turn_dial
from moondice.rules.words import count

RULES = Rules()

ID = "dynamic-downtime"
BANK = Dial(ID, "The GM’s bank", 0, 999)
_MOST_AT_ONCE = 20
_EMPTY = "The GM’s bank is empty. Each downtime activity adds a die."


@RULES.settings(FactionClocks)
class BankedDiceSettings(Settings):
    """How many dice from the bank a faction rolls, in place of its Tier."""

    banked: Natural = 0


def _in_the_bank(game: Game) -> str:
    return count(BANK.read(game), "die", "dice")


def _busy_factions(game: Game) -> list[Id]:
    return [id for id in game.campaign.factions if running_clocks(game, id)]


def _spending(game: Game) -> list[Offer]:
    factions = _busy_factions(game) if BANK.read(game) else []
    return [Offer(game.name_of(id), move(advance_faction, id)) for id in factions]


@RULES.replace(activities_left)
def _no_limit(game: Game, character: Character) -> int | None:
    return None


@RULES.after(spend_activity)
def _bank_a_die(draft: Draft, who: Id, name: str, pay: str = "") -> None:
    BANK.turn(draft, min(BANK.high, BANK.read(draft) + 1))


@RULES.prompt
class FreeFlashback(Flashback):
    """The flashback prompt, reworded because downtime work is free."""

    def text(self, game: Game, prompt: Prompt) -> str:
        if FlashbackSettings.of(prompt).downtime:
            return "Downtime work costs no stress, coin or rep. It banks a die for the GM."
        return super().text(game, prompt)


@RULES.after(advance_faction)
def _only_from_the_bank(draft: Draft, faction: Id) -> None:
    if not BANK.read(draft):
        raise RuleError(_EMPTY)


@RULES.amend(faction_offers)
def _menu(offers: list[Offer], game: Game, faction: Faction) -> list[Offer]:
    if BANK.read(game):
        return offers
    return [replace(one, refusal=_EMPTY) if one.label == ROLL else one for one in offers]


@RULES.amend(faction_turns)
def _turns(turns: list[Offer], game: Game) -> list[Offer]:
    return turns if BANK.read(game) else []


@RULES.amend(roll_controls)
def _banked_dice_control(controls: list[Control], game: Game, roll: Roll) -> list[Control]:
    if roll.kind != FactionClocks.id:
        return controls
    bank = max(BANK.read(game), BankedDiceSettings.of(roll).banked if roll.result else 0)
    even = ceil(bank / max(1, len(faction_turns(game) or _busy_factions(game))))
    most = min(bank, _MOST_AT_ONCE)
    return [Count("banked", f"Dice, of {bank}", min(1, most), most, even, row="Bank"), *controls]


@RULES.amend(roll_terms)
def _in_place_of_tier(terms: list[Term], game: Game, roll: Roll) -> list[Term]:
    if roll.kind != FactionClocks.id:
        return terms
    return [Term("Banked", BankedDiceSettings.of(roll).banked), *terms[1:]]


@RULES.after(resolve_roll)
def _spend(draft: Draft, roll: Roll, choice: Choice) -> None:
    if roll.kind == FactionClocks.id:
        BANK.turn(draft, max(0, BANK.read(draft) - BankedDiceSettings.of(roll).banked))


class BankSettings(CommonSettings):
    """The dice in the bank, as the GM has entered them."""

    dice: Natural = 0


@RULES.prompt
class Bank(PromptKind):
    """Lets the GM spend the banked dice on a faction, or correct their number."""

    id = "bank"
    settings = BankSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{BANK.name}: {_in_the_bank(game)}"

    def text(self, game: Game, prompt: Prompt) -> str:
        if not BANK.read(game):
            return _EMPTY
        return "Pick a faction to roll for." if _spending(game) else "No faction has a clock."

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [Count("dice", "Dice", 0, BANK.high, BANK.read(game), row="By hand")]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        dice = BankSettings.of(prompt).dice
        if dice != BANK.read(game):
            return [Offer(f"Make it {dice}", move(turn_dial, BANK, dice))]
        return _spending(game)


@RULES.amend(checklist)
def _checklist(items: list[ChecklistItem], game: Game) -> list[ChecklistItem]:
    if game.table.phase != "downtime":
        return items
    bank = ChecklistItem(BANK.name, "Empty", done=True)
    if BANK.read(game):
        detail = f"{_in_the_bank(game)} to split among the factions"
        bank = replace(bank, detail=detail, done=False, offers=_spending(game))
    return [*(one for one in items if not (one.secret and one.title == CHECKLIST_TITLE)), bank]


@RULES.amend(table_offers)
def _table(offers: list[Offer], game: Game) -> list[Offer]:
    return [*offers, Offer(f"Bank: {_in_the_bank(game)}…", move(ask_once, Bank.id))]


def _switched_on(draft: Draft) -> None:
    if BANK.read(draft):
        draft.say(f"{BANK.name} still holds {_in_the_bank(draft)}")


def _switching_off(draft: Draft) -> None:
    if BANK.read(draft):
        draft.say(f"{BANK.name} is put by, with {_in_the_bank(draft)} in it")


VARIANT = with_reference(
    Variant(
        id=ID,
        name="Dynamic downtime",
        summary="Any number of activities, free. Each banks a die that the GM rolls for factions.",
        group="Downtime and factions",
        rules=(RULES,),
        switched_on=_switched_on,
        switching_off=_switching_off,
    ),
    RuleEntry(
        "Dynamic downtime",
        "Downtime",
        "Activities are unlimited and cost nothing, in downtime or as flashbacks. Each banks a "
        "die. The GM splits the bank among the factions, who roll it in place of their Tier.",
        ids=("HOUSE-3",),
        phases=("downtime",),
    ),
    replaces=("CORE-DT-1",),
)
