"""Rep, turf, hold and Tier (CORE-CREW-1 to CORE-CREW-4)."""

from moondice.rules.core.crew.factions import ALLIES, war_bites, weakened
from moondice.rules.core.crew.funds import pay_together, pooled_coin
from moondice.rules.core.perks import bonus
from moondice.rules.engine.additions import crew_offers
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move, move_kind, move_point
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.errors import RuleError
from moondice.rules.frozen import clamp
from moondice.rules.model.crew import CREW, MOST_TIER, Hold
from moondice.rules.model.pending import Prompt
from moondice.rules.words import NUMERALS

RULES = Rules()

REP_BOXES = 12
MOST_TURF = 6
COIN_PER_TIER = 8
_PEOPLE = ("1 or 2", "3 to 6", "12", "20", "40", "80", "160")


@point
def people_at(game: Game, scale: int) -> str:
    return _PEOPLE[clamp(scale, 0, len(_PEOPLE) - 1)]


def turf(game: Game) -> int:
    allies = sum(faction.status == ALLIES for faction in game.campaign.factions.values())
    feared = game.crew.wanted if bonus(game, "wanted_as_turf") else 0
    total = bonus(game, "turf") + feared + min(allies, bonus(game, "allies_as_turf"))
    return clamp(total, 0, MOST_TURF)


@point
def rep_needed(game: Game) -> int | None:
    """The size of the rep track; None where it has no end."""
    return REP_BOXES - turf(game)


def rep_is_full(game: Game) -> bool:
    needed = rep_needed(game)
    return needed is not None and game.crew.rep >= needed


@move_kind
def set_rep(draft: Draft, rep: int) -> None:
    crew, needed = draft.crew, rep_needed(draft)
    rep = max(0, rep if needed is None else min(rep, needed))
    if rep != crew.rep:
        draft.put(crew.but(rep=rep))
        draft.say(f"Rep {crew.rep} → {rep}")


def rep_gained(game: Game, amount: int) -> int:
    return amount + (bonus(game, "rep_gain") if amount > 0 else 0)


@move_kind
def gain_rep(draft: Draft, amount: int) -> None:
    """A negative amount loses rep."""
    set_rep(draft, draft.crew.rep + rep_gained(draft, amount))


@point
def crew_tier(game: Game) -> int:
    """The Tier that counts just now: war may have lowered it (CORE-FAC-2)."""
    crew = game.crew
    return weakened(crew.tier, crew.hold)[0] if war_bites(game) else crew.tier


def crew_hold(game: Game) -> Hold:
    return "weak" if war_bites(game) else game.crew.hold


@point
def describe_crew_hold(game: Game) -> str:
    return crew_hold(game)


def product_quality(game: Game) -> int | None:
    """None unless an ability makes the crew's product better than its Tier."""
    better = bonus(game, "product_quality")
    return crew_tier(game) + better if better else None


@move_point
def lose_hold(draft: Draft) -> None:
    crew = draft.crew
    tier, hold = weakened(crew.tier, crew.hold)
    if (tier, hold) == (crew.tier, crew.hold):
        draft.say("The crew has no hold left to lose: its lair is under threat")
    else:
        draft.put(crew.but(tier=tier, hold=hold))
        draft.say(f"The crew loses hold: now Tier {NUMERALS[tier]}, {hold}")


def tier_cost(game: Game) -> int:
    """The coin for the next Tier. Any halving comes before any flat discount."""
    cost = COIN_PER_TIER * (game.crew.tier + 1)
    return max(0, cost // (2 if bonus(game, "half_tier_cost") else 1) + bonus(game, "tier_cost"))


def _refusal(game: Game) -> str:
    if not rep_is_full(game):
        return "The rep track is not full."
    if game.crew.hold == "weak":
        return ""
    if game.crew.tier == MOST_TIER:
        return "There is no higher Tier."
    cost, has = tier_cost(game), pooled_coin(game)
    return f"It takes {cost} coin, and the crew and its members have {has}." if cost > has else ""


@move_kind
def develop(draft: Draft) -> None:
    """Turn a full rep track into stronger hold, or a higher Tier."""
    if refusal := _refusal(draft):
        raise RuleError(refusal)
    if draft.crew.hold == "weak":
        draft.say("The crew’s hold is now strong")
        draft.put(draft.crew.but(hold="strong"))
    else:
        owed, tier = tier_cost(draft), draft.crew.tier + 1
        draft.say(f"The crew rises to Tier {NUMERALS[tier]}, with weak hold")
        pay_together(draft, owed)  # the price can be more than the vaults hold
        draft.put(draft.crew.but(tier=tier, hold="weak"))
    set_rep(draft, 0)


def _development(game: Game) -> Offer:
    weak = game.crew.hold == "weak"
    label = "Strengthen hold" if weak else f"Rise a Tier, for {tier_cost(game)} coin"
    return Offer(label, move(develop), refusal=_refusal(game), hint="Rep returns to 0; turf stays")


@RULES.prompt
class RepIsFull(PromptKind):
    """Offers to turn a full rep track into stronger hold or a higher Tier."""

    id = "rep is full"
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return "The rep track is full"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "It earns no more until the crew develops. That can also wait, on the Crew page."

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not rep_is_full(game)

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [_development(game)]


@RULES.amend(crew_offers)
def _offers(offers: list[Offer], game: Game) -> list[Offer]:
    growth = [_development(game)] if rep_needed(game) is not None else []
    return [*offers, *growth, Offer("Lose hold", move(lose_hold))]


@RULES.after(tidy)
def _fit_rep_to_its_track(draft: Draft) -> None:
    if not draft.crew.rep or not any(id.startswith((CREW, "faction")) for id in draft.touched):
        return
    set_rep(draft, draft.crew.rep)
    if rep_is_full(draft) and not rep_is_full(Game(draft.before, draft.rulebook)):
        ask_once(draft, RepIsFull.id)
