"""The Hawkers' Agent, who turns a little stash into coin (HOUSE-6)."""

from moondice.rules.core.crew.founding import set_crew_type
from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.core.perks import bonus
from moondice.rules.core.table.checklist import ChecklistItem, checklist
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.controls import Control, Count, Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.engine.variant import Variant
from moondice.rules.frozen import Id, Natural
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Prompt
from moondice.rules.variants.house.liquidation import cash_in
from moondice.rules.variants.house.new_claims import NewClaim

RULES = Rules()

ID = "agent"
CLAIM = NewClaim("Agent", "Hawkers")


def _allowance(game: Game, character: Character) -> int:
    """How much stash they may still sell in this downtime."""
    if not game.table.in_downtime or game.table.done("downtime", ID, character.id):
        return 0
    return min(character.stash, bonus(game, "stash_at_par", character))


@move_kind
def _sell(draft: Draft, who: Id, stash: int) -> None:
    draft.name(f"{draft.name_of(who)} sees the Agent")
    draft.put(draft.table.noting("downtime", ID, who))
    cash_in(draft, who, stash, stash)


class SeeAgentSettings(CommonSettings):
    """How much stash to sell."""

    stash: Natural = 0


@RULES.prompt
class SeeAgent(PromptKind):
    """Asks how much stash a character sells through the Agent."""

    id = ID
    settings = SeeAgentSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} sees the Agent"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "Once in a downtime. It takes no activity."

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not _allowance(game, game.character(prompt.who))

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        most = _allowance(game, game.character(prompt.who))
        return [Count("stash", "Stash", 1, most, most, row="Sell", for_player=True)]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        stash = SeeAgentSettings.of(prompt).stash
        return [Offer(f"Take {stash} coin", move(_sell, prompt.who, stash))]


def _offers(game: Game, character: Character, label: str) -> list[Offer]:
    visit = Offer(label, move(ask_once, SeeAgent.id, who=character.id), by=character.id)
    return [visit] if _allowance(game, character) else []


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    return [*offers, *_offers(game, character, "See the Agent…")]


@RULES.amend(checklist)
def _checklist(items: list[ChecklistItem], game: Game) -> list[ChecklistItem]:
    sellers = game.at_table if game.table.phase == "downtime" else []
    offers = [offer for one in sellers for offer in _offers(game, one, one.name)]
    return (
        [*items, ChecklistItem("The Agent", "Stash to coin, 1:1", offers=offers)]
        if offers
        else items
    )


@RULES.after(set_crew_type)
def _new_map(draft: Draft, name: str) -> None:
    CLAIM.add(draft)


def _switched_on(draft: Draft) -> None:
    CLAIM.add(draft)
    if draft.crew.type and all(one.name != CLAIM.name for one in draft.crew.claims):
        draft.say("This crew is not Hawkers. To let it have an Agent, write the claim in by name")


VARIANT = with_reference(
    Variant(
        id=ID,
        name="Agent",
        summary="A Hawkers claim: each downtime, everyone may turn up to 4 stash into 4 coin.",
        group="Money",
        rules=(RULES,),
        switched_on=_switched_on,
        switching_off=CLAIM.withdraw,
    ),
    RuleEntry(
        "Agent",
        "Downtime",
        "While the Hawkers hold this claim, each of them may turn up to 4 stash into as much coin, "
        "once in a downtime and for no activity.",
        ids=("HOUSE-6",),
    ),
)
