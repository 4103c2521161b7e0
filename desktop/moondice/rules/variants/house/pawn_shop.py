"""A claim at which special items are pawned (HOUSE-7)."""

from pydantic import Field

from moondice.rules.core.character.coin import gain_coin
from moondice.rules.core.character.load import item_hurdle, set_carried
from moondice.rules.core.downtime.activities import pay_from_purse, purse
from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.core.perks import bonus
from moondice.rules.engine.additions import Badge, character_badges, character_offers
from moondice.rules.engine.controls import Control, Count, Offer, Pick
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.engine.variant import Variant, VariantState
from moondice.rules.frozen import Frozen, Id, Natural
from moondice.rules.model.character import Character, Item
from moondice.rules.model.pending import Prompt
from moondice.rules.variants.house.new_claims import NewClaim
from moondice.rules.variants.house.swindler import NO_RATE
from moondice.rules.words import listed

RULES = Rules()

ID = "pawn-shop"
CLAIM = NewClaim("Pawn shop")
_MOST_COIN = 40


class Tickets(Frozen):
    """The coin that was lent on each item, by its name."""

    loans: dict[str, Natural] = Field(default_factory=dict)


TICKETS = VariantState(ID, Tickets)


def pawned(character: Character) -> dict[str, int]:
    loans = TICKETS.of(character).loans
    return {item.name: loans[item.name] for item in character.items if item.name in loans}


def _pawnable(game: Game, character: Character) -> list[str]:
    if not bonus(game, "pawns_items", character):
        return []
    gone = pawned(character)
    return [item.name for item in character.items if item.special and item.name not in gone]


def _store_loans(draft: Draft, who: Id, loans: dict[str, int]) -> None:
    """Record what is in pawn, and stop carrying any of it."""
    character = draft.put(TICKETS.set(draft.character(who), Tickets(loans=loans)))
    for index, item in enumerate(character.items):
        if item.carried and item.name in loans:
            set_carried(draft, who, index, False)


@move_kind
def _pawn(draft: Draft, who: Id, item: str, coin: int) -> None:
    draft.name(f"{draft.name_of(who)} pawns {item}")
    _store_loans(draft, who, {**pawned(draft.character(who)), item: coin})
    gain_coin(draft, who, coin)


@move_kind
def _redeem(draft: Draft, who: Id, item: str, coin: int) -> None:
    draft.name(f"{draft.name_of(who)} redeems {item}")
    pay_from_purse(draft, who, coin)
    loans = pawned(draft.character(who))
    _store_loans(draft, who, {name: lent for name, lent in loans.items() if name != item})


class PawnSettings(CommonSettings):
    """An item, by name, and the coin that changes hands for it."""

    item: str = ""
    coin: Natural = 0


@RULES.prompt
class Pawn(PromptKind):
    """Asks which special item is pawned, and for how much."""

    id = "pawn"
    settings = PawnSettings
    for_player = True
    gm_settles = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} at the pawn shop"

    def text(self, game: Game, prompt: Prompt) -> str:
        return NO_RATE

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not _pawnable(game, game.character(prompt.who))

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        items = {name: name for name in _pawnable(game, game.character(prompt.who))}
        return [
            Pick("item", "Item", items, menu=True, row="Item", for_player=True),
            Count("coin", "Coin", 0, _MOST_COIN, 1, row="For"),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = PawnSettings.of(prompt)
        item, coin = settings.item, settings.coin
        return [Offer(f"Pawn it for {coin} coin", move(_pawn, prompt.who, item, coin))]


@RULES.prompt
class Redeem(PromptKind):
    """Asks what a character pays to get a pawned item back."""

    id = "redeem"
    settings = PawnSettings
    for_player = True
    gm_settles = True

    def _lent(self, game: Game, prompt: Prompt) -> int | None:
        return pawned(game.character(prompt.who)).get(PawnSettings.of(prompt).item)

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} redeems {PawnSettings.of(prompt).item}"

    def text(self, game: Game, prompt: Prompt) -> str:
        return f"It was pawned for {self._lent(game, prompt)} coin. {NO_RATE}"

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return self._lent(game, prompt) is None

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [Count("coin", "Coin", 0, _MOST_COIN, self._lent(game, prompt) or 0, row="For")]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = PawnSettings.of(prompt)
        item, coin = settings.item, settings.coin
        short = "There is not that much coin." if coin > purse(game, prompt.who) else ""
        redeem = move(_redeem, prompt.who, item, coin)
        return [Offer(f"Pay {coin} coin", redeem, refusal=short)]


def _redeeming(who: Id, item: str, refusal: str = "") -> Offer:
    return Offer(
        f"Redeem {item}…", move(ask_once, Redeem.id, who=who, item=item), refusal=refusal, by=who
    )


@RULES.amend(item_hurdle)
def _in_pawn(hurdle: Offer | None, game: Game, character: Character, item: Item) -> Offer | None:
    if item.name not in pawned(character):
        return hurdle
    refusal = f"{item.name} is in pawn. Redeem it from {character.name}’s menu."
    return _redeeming(character.id, item.name, refusal)


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    pawn = Offer("Pawn an item…", move(ask_once, Pawn.id, who=character.id), by=character.id)
    redeem = (_redeeming(character.id, item) for item in pawned(character))
    return [*offers, *([pawn] if _pawnable(game, character) else []), *redeem]


@RULES.amend(character_badges)
def _badge(badges: list[Badge], game: Game, character: Character) -> list[Badge]:
    items = list(pawned(character))
    return [*badges, Badge(f"In pawn: {listed(items)}")] if items else badges


def _switched_on(draft: Draft) -> None:
    CLAIM.add(draft)
    for character in draft.campaign.characters.values():
        for item in pawned(character):
            draft.say(f"{character.name}: {item} is still in pawn")
            _store_loans(draft, character.id, pawned(character))


def _switching_off(draft: Draft) -> None:
    CLAIM.withdraw(draft)
    for character in draft.campaign.characters.values():
        for item in pawned(character):
            draft.say(f"{character.name} can carry {item} again; the ticket stays on record")


VARIANT = with_reference(
    Variant(
        id=ID,
        name="Pawn shop",
        summary="A claim for any crew: pawn special items, for as much coin as the GM says.",
        group="Money",
        rules=(RULES,),
        switched_on=_switched_on,
        switching_off=_switching_off,
    ),
    RuleEntry(
        "Pawn shop",
        "Coin and advancement",
        "A crew with this claim can pawn special items, which nobody can carry until they are "
        f"redeemed. {NO_RATE}",
        ids=("HOUSE-7",),
    ),
)
