"""A bribe that cannot be paid becomes a debt, which sits in a trauma slot (HOUSE-9)."""

from moondice.rules.core.character.coin import spend_coin, spendable
from moondice.rules.core.character.stress import CareerEnds, check_career
from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.core.table.evenings import xp_triggers
from moondice.rules.engine.additions import Badge, character_badges, character_offers
from moondice.rules.engine.controls import Control, Count, Offer
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once, waiting
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.engine.variant import Variant, VariantState
from moondice.rules.frozen import Frozen, Id, Natural
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Prompt
from moondice.rules.variants.house import greasing_palms

RULES = Rules()

ID = "neck-deep"
TRAUMA = "Debt"
INTEREST = 1


class Debt(Frozen):
    """On a character: the coin that they owe for bribes."""

    coin: Natural = 0


DEBT = VariantState(ID, Debt)


def owed_by(character: Character) -> int:
    return DEBT.of(character).coin


def _fill_slot(draft: Draft, who: Id, filled: bool) -> None:
    character = draft.character(who)
    if filled != (TRAUMA in character.traumas):
        others = tuple(one for one in character.traumas if one != TRAUMA)
        draft.put(character.but(traumas=(*others, TRAUMA) if filled else others))
        draft.say(f"{character.name}: debt {'fills a' if filled else 'leaves its'} trauma slot")
        if filled:
            check_career(draft, who)


@move_kind
def set_debt(draft: Draft, who: Id, coin: int) -> None:
    character = draft.character(who)
    draft.put(DEBT.set(character, Debt(coin=coin) if coin else None))
    draft.say(f"{character.name}: debt {owed_by(character)} → {coin}")
    _fill_slot(draft, who, coin > 0)


@move_kind
def pay_off(draft: Draft, who: Id) -> None:
    draft.name(f"{draft.name_of(who)} pays off their debt")
    spend_coin(draft, who, owed_by(draft.character(who)) + INTEREST)
    set_debt(draft, who, 0)


@RULES.replace(greasing_palms.fall_short)
def _borrow(draft: Draft, who: Id, owed: int) -> None:
    set_debt(draft, who, owed_by(draft.character(who)) + owed)


class SettleDebtSettings(CommonSettings):
    """The debt as the GM has entered it."""

    owed: Natural = 0


@RULES.prompt
class SettleDebt(PromptKind):
    """Lets a character pay their debt off, or the GM correct its amount."""

    id = "debt"
    settings = SettleDebtSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)}’s debt"

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not owed_by(game.character(prompt.who))

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        owed = owed_by(game.character(prompt.who))
        return [Count("owed", "Coin", 0, max(99, owed), owed, row="Owed")]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        who, owed = prompt.who, SettleDebtSettings.of(prompt).owed
        if owed != owed_by(game.character(who)):
            return [Offer(f"Make it {owed}", move(set_debt, who, owed), for_gm=True)]
        price, has = owed + INTEREST, spendable(game, who)
        short = f"That takes {price} coin, and they have {has}." if price > has else ""
        if any(one.kind == CareerEnds.id and one.who == who for one in waiting(game)):
            short = "Too late: their last trauma slot is filled. Settle that first."
        return [Offer(f"Pay {price} coin, and be clear", move(pay_off, who), refusal=short)]


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    settle = Offer(
        "Pay off the debt…", move(ask_once, SettleDebt.id, who=character.id), by=character.id
    )
    return [*offers, settle] if owed_by(character) else offers


@RULES.amend(character_badges)
def _badge(badges: list[Badge], game: Game, character: Character) -> list[Badge]:
    return [*badges, Badge(f"Owes {owed}")] if (owed := owed_by(character)) else badges


@RULES.amend(xp_triggers)
def _trigger(triggers: list[str], game: Game, character: Character) -> list[str]:
    return [*triggers, "Struggled with their debt"] if owed_by(character) else triggers


@RULES.after(tidy)
def _forgive_with_the_trauma(draft: Draft) -> None:
    """Erasing the Debt trauma by hand clears the debt too."""
    for character in draft.campaign.characters.values():
        touched = character.id in draft.touched
        if touched and owed_by(character) and TRAUMA not in character.traumas:
            set_debt(draft, character.id, 0)


def _switched_on(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        if owed_by(character):
            _fill_slot(draft, character.id, True)


def _switching_off(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        if owed := owed_by(character):
            _fill_slot(draft, character.id, False)
            draft.say(f"The {owed} coin that {character.name} owes stays on record")


VARIANT = with_reference(
    Variant(
        id=ID,
        name="Neck-deep",
        summary="A bribe that you cannot pay is a debt, and fills a trauma slot until it is paid.",
        group="Money",
        rules=(RULES,),
        needs=(greasing_palms.VARIANT.id,),
        switched_on=_switched_on,
        switching_off=_switching_off,
    ),
    RuleEntry(
        "Neck-deep",
        "Consequences",
        "Whoever cannot pay for greasing palms owes the rest. All their debt fills one trauma "
        "slot, and ends a career if that is the last. Struggling with it earns xp. Paying it, "
        "and 1 more, clears it.",
        ids=("HOUSE-9",),
    ),
)
