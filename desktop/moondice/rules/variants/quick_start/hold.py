"""Hold as a number, for the crew and for factions (QS-4, QS-6, QS-11)."""

from dataclasses import replace

from moondice.rules.core.crew.claims import SeizeClaim, SeizeSettings, lose_claim, seize_claim
from moondice.rules.core.crew.factions import (
    describe_hold,
    hold_kinds,
    shift_faction_hold,
    with_counted_hold,
    written_hold,
)
from moondice.rules.core.crew.rep import (
    describe_crew_hold,
    gain_rep,
    lose_hold,
    people_at,
    rep_needed,
    turf,
)
from moondice.rules.core.perks import bonus
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import prompt_options
from moondice.rules.frozen import Id, clamp
from moondice.rules.model.crew import MOST_TIER, Claim
from moondice.rules.model.faction import Faction
from moondice.rules.model.pending import Prompt
from moondice.rules.variants.quick_start.state import HOLD, Hold

RULES = Rules()

HOLD_PER_TIER = 6


def hold_of_crew(game: Game) -> int:
    """What claims give, plus rep. Turf on a published crew's map counts 1 each (QS-4)."""
    return bonus(game, "hold") + turf(game) + game.crew.rep


def hold_of(faction: Faction) -> int:
    """Until its hold is set, a faction has the least that its Tier requires."""
    hold = HOLD.of(faction).hold
    return HOLD_PER_TIER * faction.tier if hold is None else hold


def is_vulnerable(faction: Faction) -> bool:
    """Whether it has less hold than its Tier requires (QS-5)."""
    return hold_of(faction) < HOLD_PER_TIER * faction.tier


@move_kind
def set_hold(draft: Draft, id: Id, hold: int) -> None:
    old = draft.find(id, Faction)
    new = draft.put(HOLD.set(old, Hold(hold=max(0, hold))))
    if hold_of(new) != hold_of(old):
        draft.say(f"{old.name}: hold {hold_of(old)} → {describe_hold(draft, new)}", old)


@move_kind
def shift_hold(draft: Draft, id: Id, by: int) -> None:
    set_hold(draft, id, hold_of(draft.find(id, Faction)) + by)


def _worth(claim: Claim) -> int:
    return sum(one.amount for one in claim.bonuses if one.to in ("hold", "turf"))


@RULES.replace(rep_needed)
def _no_cap(game: Game) -> int | None:
    return None


@RULES.replace(hold_kinds)
def _neither_weak_nor_strong(game: Game) -> tuple[()]:
    return ()


@RULES.replace(describe_crew_hold)
def _crew_hold(game: Game) -> str:
    return str(hold_of_crew(game))


@RULES.replace(lose_hold)
def _lose_hold(draft: Draft) -> None:
    """Take lost hold from rep, since the rest of the crew's hold comes from claims."""
    if draft.crew.rep:
        gain_rep(draft, -1)
    else:
        draft.say("The crew has no rep to lose: a claim, or its lair, is under threat")


@RULES.replace(people_at)
def _gang_size(game: Game, scale: int) -> str:
    return str(5 * 2 ** clamp(scale, 0, MOST_TIER))


@RULES.replace(describe_hold)
def _faction_hold(game: Game, faction: Faction) -> str:
    return f"{hold_of(faction)}, vulnerable" if is_vulnerable(faction) else str(hold_of(faction))


@RULES.replace(written_hold)
def _as_a_number(game: Game, faction: Faction) -> str | int:
    return hold_of(faction)


@RULES.replace(with_counted_hold)
def _counted(game: Game, faction: Faction, hold: int) -> Faction | None:
    return faction if hold == hold_of(faction) else HOLD.set(faction, Hold(hold=hold))


@RULES.replace(shift_faction_hold)
def _by_one(draft: Draft, id: Id, gains: bool) -> None:
    shift_hold(draft, id, 1 if gains else -1)


@RULES.after(seize_claim)
def _owner_loses(draft: Draft, place: int, loser: Id = "") -> None:
    if loser:
        shift_hold(draft, loser, -_worth(draft.crew.claims[place]))


@RULES.after(lose_claim)
def _winner_gains(draft: Draft, place: int, winner: Id = "") -> None:
    if winner:
        shift_hold(draft, winner, _worth(draft.crew.claims[place]))


@RULES.amend(prompt_options)
def _every_claim_has_an_owner(offers: list[Offer], game: Game, prompt: Prompt) -> list[Offer]:
    if prompt.kind != SeizeClaim.id or SeizeSettings.of(prompt).loser or not game.campaign.factions:
        return offers
    return [replace(one, refusal="Every claim has an owner. Say whose it is.") for one in offers]
