"""The Slide who sells stash to a sly friend (HOUSE-7)."""

from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.core.perks import bonus
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.controls import Control, Count, Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.engine.variant import Variant
from moondice.rules.frozen import Id, Natural
from moondice.rules.model.character import MOST_STASH, Character
from moondice.rules.model.pending import Prompt
from moondice.rules.variants.house.liquidation import cash_in

RULES = Rules()

NO_RATE = "The source of this rule breaks off before it gives a rate, so the GM sets the amounts."


def _can_sell(game: Game, character: Character) -> bool:
    return bool(character.stash and bonus(game, "sells_stash", character))


@move_kind
def _sell(draft: Draft, who: Id, stash: int, coin: int) -> None:
    draft.name(f"{draft.name_of(who)} sells stash to a sly friend")
    cash_in(draft, who, stash, coin)


class SwindleSettings(CommonSettings):
    """The two sides of the sale."""

    stash: Natural = 0
    coin: Natural = 0


@RULES.prompt
class Swindle(PromptKind):
    """Asks how much stash is sold, and for how much coin."""

    id = "swindle"
    settings = SwindleSettings
    for_player = True
    gm_settles = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} sells stash"

    def text(self, game: Game, prompt: Prompt) -> str:
        return NO_RATE

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not _can_sell(game, game.character(prompt.who))

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [
            Count(
                "stash",
                "Stash",
                1,
                game.character(prompt.who).stash,
                1,
                row="Sell",
                for_player=True,
            ),
            Count("coin", "Coin", 0, MOST_STASH, 1, row="For"),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = SwindleSettings.of(prompt)
        stash, coin = settings.stash, settings.coin
        return [Offer(f"Sell {stash} stash for {coin} coin", move(_sell, prompt.who, stash, coin))]


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    sell = Offer(
        "Sell stash to a sly friend…", move(ask_once, Swindle.id, who=character.id), by=character.id
    )
    return [*offers, sell] if _can_sell(game, character) else offers


def _switching_off(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        if bonus(draft, "sells_stash", character):
            draft.say(f"{character.name} keeps the ability, which gives nothing meanwhile")


VARIANT = with_reference(
    Variant(
        id="swindler",
        name="Swindler",
        summary="A new Slide ability: sell stash to a sly friend, at a rate that the GM sets.",
        group="Money",
        rules=(RULES,),
        switching_off=_switching_off,
    ),
    RuleEntry(
        "Swindler",
        "Coin and advancement",
        f"A Slide with this ability has a friend who buys stash. {NO_RATE}",
        ids=("HOUSE-7",),
    ),
)
