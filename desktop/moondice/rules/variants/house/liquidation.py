"""Stash becomes coin at 1:1, given time (HOUSE-5)."""

from moondice.rules.core.character.coin import MoveCoin, MoveCoinSettings, gain_coin, gain_stash
from moondice.rules.core.clocks.progress import add_clock, clock_filled
from moondice.rules.core.downtime.activities import (
    PaySettings,
    activities,
    pay_controls,
    spend_activity,
)
from moondice.rules.core.downtime.projects import ProjectRoll
from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.engine.controls import Control, Count, Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once, prompt_options
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.variant import Variant, VariantState
from moondice.rules.frozen import Frozen, Id, Positive, Whole
from moondice.rules.model.character import Character
from moondice.rules.model.clock import MOST_SEGMENTS, Clock
from moondice.rules.model.pending import Prompt
from moondice.rules.variants.house.dials import Dial

RULES = Rules()

ID = "liquidating-stash"
LIQUIDATE = "Liquidate"
SIZE = Dial(ID, "Segments to liquidate stash", 4, MOST_SEGMENTS)


class Sale(Frozen):
    """Marks the project that turns its owner's stash into coin."""

    stash: Positive


SALE = VariantState(ID, Sale)


def cash_in(draft: Draft, who: Id, stash: int, coin: int) -> None:
    gain_stash(draft, who, -stash)
    gain_coin(draft, who, coin)


def _sales(game: Game) -> list[tuple[Clock, Character, Sale]]:
    characters = game.campaign.characters
    return [
        (clock, characters[clock.owner], sale)
        for clock in game.campaign.clocks.values()
        if clock.owner in characters and (sale := SALE.get(clock))
    ]


def _unpromised(game: Game, character: Character) -> int:
    """The stash that is not being sold by a project already."""
    running = ((seller, sale) for clock, seller, sale in _sales(game) if not clock.archived)
    own = (sale for seller, sale in running if seller.id == character.id)
    return max(0, character.stash - sum(sale.stash for sale in own))


@move_kind
def _start(draft: Draft, who: Id, stash: int, size: int, working: bool) -> None:
    name = f"{draft.name_of(who)} liquidates {stash} stash"
    clock = add_clock(draft, name, size, kind="project", owner=who)
    draft.put(SALE.set(clock, Sale(stash=stash)))
    if working:
        open_roll(draft, ProjectRoll.id, who=who, clock=clock.id)


@move_kind
def _at_once(draft: Draft, who: Id, stash: int, pay: str) -> None:
    draft.name(f"{draft.name_of(who)} liquidates {stash} stash")
    spend_activity(draft, who, LIQUIDATE, pay)
    cash_in(draft, who, stash, stash)


def _pay_out_finished_sales(draft: Draft) -> None:
    for clock, seller, sale in _sales(draft):
        if clock.full:
            # Some of the stash may have been withdrawn since the project began.
            stash = min(sale.stash, draft.character(seller.id).stash)
            draft.put(SALE.set(clock, None).but(archived=True))
            cash_in(draft, seller.id, stash, stash)


@RULES.after(clock_filled)
def _sold(draft: Draft, id: Id) -> None:
    _pay_out_finished_sales(draft)


class LiquidateSettings(PaySettings):
    """The stash to sell, and the size of its project."""

    stash: Whole = 0
    size: Whole = 0  # 0 means no project: the sale takes one activity


@RULES.prompt
class Liquidate(PromptKind):
    """Asks how much stash to turn into coin, and how long a project that takes."""

    id = "liquidate"
    settings = LiquidateSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} liquidates stash"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "One coin for each stash, once the project is done. With 0 segments: one activity."

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not _unpromised(game, game.character(prompt.who))

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [
            Count(
                "stash",
                "Stash",
                1,
                _unpromised(game, game.character(prompt.who)),
                4,
                row="Sell",
                for_player=True,
            ),
            Count("size", "Segments", 0, SIZE.high, SIZE.read(game), row="Project"),
            *([] if LiquidateSettings.of(prompt).size else pay_controls(game, prompt)),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = LiquidateSettings.of(prompt)
        who, stash, size = prompt.who, settings.stash, settings.size
        if not size:
            return [Offer("Spend an activity", move(_at_once, who, stash, settings.pay))]
        return [
            Offer("Work on it now", move(_start, who, stash, size, True)),
            Offer("Only start it", move(_start, who, stash, size, False)),
        ]


def _offers(game: Game, character: Character | None, label: str) -> list[Offer]:
    if character is None or not _unpromised(game, character):
        return []
    return [Offer(label, move(ask_once, Liquidate.id, who=character.id), hint="Stash to coin, 1:1")]


@RULES.amend(activities)
def _activity(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    return [*offers, *_offers(game, character, LIQUIDATE)]


@RULES.amend(prompt_options)
def _beside_withdrawing(options: list[Offer], game: Game, prompt: Prompt) -> list[Offer]:
    if prompt.kind != MoveCoin.id:
        return options
    holder = game.campaign.characters.get(MoveCoinSettings.of(prompt).holder)
    return [*options, *_offers(game, holder, f"{LIQUIDATE}…")]


def _switching_off(draft: Draft) -> None:
    for clock, _, _ in _sales(draft):
        draft.say(f"“{clock.name}” stays, but pays nothing until this is on again", clock)


VARIANT = with_reference(
    Variant(
        id=ID,
        name="Liquidating stash",
        summary="A project turns stash into coin at 1:1, beside the quick withdrawal at 2:1.",
        group="Money",
        rules=(RULES,),
        switched_on=_pay_out_finished_sales,
        switching_off=_switching_off,
    ),
    RuleEntry(
        "Liquidating stash",
        "Downtime",
        "Name an amount of stash and start a project. When it fills, the stash becomes as much "
        "coin. A project with no clock takes one activity.",
        ids=("HOUSE-5",),
        phases=("downtime",),
    ),
)
