"""Advancing a Tier (QS-5)."""

from moondice.rules.core.character.coin import spend_coin, spendable
from moondice.rules.core.crew.factions import ALLIES
from moondice.rules.core.crew.rep import set_rep
from moondice.rules.engine.additions import crew_offers
from moondice.rules.engine.controls import Control, Offer, Pick, Toggle
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.frozen import Id
from moondice.rules.model.crew import CREW
from moondice.rules.model.faction import Faction
from moondice.rules.model.pending import Prompt
from moondice.rules.variants.quick_start.hold import (
    HOLD_PER_TIER,
    hold_of,
    hold_of_crew,
    is_vulnerable,
    set_hold,
)
from moondice.rules.words import NUMERALS, signed

RULES = Rules()

COIN = 4
GOAL = 3


def _higher_factions(game: Game) -> list[Faction]:
    return [one for one in game.campaign.factions.values() if 1 <= one.tier - game.crew.tier <= 2]


def _needs(game: Game) -> str:
    return f"{HOLD_PER_TIER * (game.crew.tier + 1)} hold, {COIN} coin and a mission"


def _refusal(game: Game) -> str:
    hold, coin = hold_of_crew(game), spendable(game, CREW)
    if hold < HOLD_PER_TIER * (game.crew.tier + 1) or coin < COIN:
        return f"It takes {_needs(game)}. The crew has {hold} hold and {coin} coin."
    return "" if _higher_factions(game) else "The mission needs a faction one or two Tiers higher."


@move_kind
def _advance(draft: Draft, id: Id, struck: bool) -> None:
    tier, faction = draft.crew.tier + 1, draft.find(id, Faction)
    how = "at the expense of" if struck else "with the backing of"
    draft.name(f"The crew rises to Tier {NUMERALS[tier]}, {how} {faction.name}")
    draft.put(draft.crew.but(tier=tier))
    spend_coin(draft, CREW, COIN)
    set_rep(draft, 0)
    if struck:
        draft.put(faction.but(tier=faction.tier - 1))
        draft.say(f"{faction.name}: Tier {NUMERALS[faction.tier]} → {NUMERALS[faction.tier - 1]}")
        set_hold(draft, id, hold_of(faction))
    if tier == GOAL:
        draft.say("This is what the crew set out to become")


class AdvanceTierSettings(CommonSettings):
    """The faction that the mission concerned."""

    faction: Id = ""
    exposed: bool = False  # the GM rules it vulnerable, whatever its hold


@RULES.prompt
class AdvanceTier(PromptKind):
    """Asks which mission took the crew up a Tier, and which faction it concerned."""

    id = "advance a tier"
    settings = AdvanceTierSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return "Advance a Tier"

    def text(self, game: Game, prompt: Prompt) -> str:
        return f"Which mission was done? It costs {COIN} coin, and rep returns to 0."

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return bool(_refusal(game))

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        factions = {
            one.id: f"{one.name} ({signed(one.status)}, hold {hold_of(one)})"
            for one in _higher_factions(game)
        }
        hint = "Events have left them open, whatever their hold"
        return [
            Pick("faction", "Faction", factions, menu=True, row="With"),
            Toggle("exposed", "Vulnerable by circumstance", row="With", hint=hint),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = AdvanceTierSettings.of(prompt)
        faction = game.find(settings.faction, Faction)
        cold = "" if faction.status == ALLIES else f"{faction.name}: that takes +3 status."
        exposed = is_vulnerable(faction) or settings.exposed
        firm = "" if exposed else f"{faction.name}: not vulnerable, with hold {hold_of(faction)}."
        return [
            Offer("We did their job", move(_advance, faction.id, False), refusal=cold),
            Offer("We struck them down", move(_advance, faction.id, True), refusal=firm),
        ]


@RULES.amend(crew_offers)
def _offer(offers: list[Offer], game: Game) -> list[Offer]:
    ask = move(ask_once, AdvanceTier.id)
    return [Offer("Advance a Tier…", ask, hint=_needs(game), refusal=_refusal(game)), *offers]
