"""Factions, status and war (CORE-FAC-1, CORE-FAC-2)."""

from typing import Any

from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.perks import bonus
from moondice.rules.engine.additions import faction_offers
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind, move_point
from moondice.rules.engine.points import Rules, point
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id, clamp
from moondice.rules.model.crew import Hold
from moondice.rules.model.faction import WAR, Faction
from moondice.rules.words import NUMERALS, signed

RULES = Rules()

ALLIES = 3
STATUSES = range(WAR, ALLIES + 1)
_STATUS_NAMES = ("War", "Hostile", "Interfering", "Neutral", "Helpful", "Friendly", "Allies")


@point
def status_name(game: Game, status: int) -> str:
    return _STATUS_NAMES[status - WAR]


@point
def hold_kinds(game: Game) -> tuple[Hold, ...]:
    """What hold can be set to by hand."""
    return ("weak", "strong")


@point
def describe_hold(game: Game, faction: Faction) -> str:
    """The hold that counts just now: war may have weakened it."""
    return _tier_and_hold(game, faction)[1]


@point
def written_hold(game: Game, faction: Faction) -> str | int:
    """The hold as it is written in a spreadsheet's cell."""
    return faction.hold


@point
def with_counted_hold(game: Game, faction: Faction, hold: int) -> Faction | None:
    """The faction with its hold set to a number; None unless a variant counts hold that way."""
    return None


@move_kind
def add_faction(draft: Draft, /, name: str, **fields: Any) -> Faction:
    if not name.strip():
        raise RuleError("A faction needs a name.")
    faction = Faction(id=draft.new_id("faction"), name=name.strip(), **fields)
    draft.say(f"New faction: {faction.name}", faction)
    return draft.put(faction)


def add_faction_clock(draft: Draft, id: Id, name: str, size: int) -> None:
    """The clock starts hidden from the players."""
    add_clock(draft, name, size, kind="faction", visibility="hidden", owner=id)


@move_kind
def set_status(draft: Draft, id: Id, status: int) -> None:
    faction, status, fought = draft.find(id, Faction), clamp(status, WAR, ALLIES), at_war(draft)
    if status == faction.status:
        return
    stood = _tier_and_hold(draft, faction)
    draft.put(faction.but(status=status))
    change = f"{signed(faction.status)} → {signed(status)} ({status_name(draft, status).lower()})"
    draft.say(f"{faction.name}: status {change}", faction)
    if at_war(draft) != fought:
        draft.say("The crew is at peace" if fought else "The crew is at war")
    changed = draft.find(id, Faction)
    tier, hold = _tier_and_hold(draft, changed)
    if (tier, hold) != stood:
        when = "while the war lasts" if status == WAR else "again"
        draft.say(f"{faction.name}: Tier {NUMERALS[tier]}, {hold} hold, {when}", faction)


@move_kind
def shift_status(draft: Draft, id: Id, by: int) -> None:
    set_status(draft, id, draft.find(id, Faction).status + by)


@point
def at_war(game: Game) -> bool:
    """Whether any faction is at war with the crew. More wars add no further penalty."""
    return any(faction.status == WAR for faction in game.campaign.factions.values())


def describe_war(game: Game) -> str:
    """“At war with The Crows”, or empty in peacetime."""
    enemies = [one.name for one in game.campaign.factions.values() if one.status == WAR]
    if not (enemies and at_war(game)):
        return ""
    whom = " and ".join(enemies) if len(enemies) <= 2 else f"{len(enemies)} factions"
    return f"At war with {whom}"


def war_bites(game: Game) -> bool:
    """Whether war is costing the crew hold and downtime. It adds heat regardless."""
    return at_war(game) and not bonus(game, "war_proof")


def weakened(tier: int, hold: Hold) -> tuple[int, Hold]:
    """One step of hold down (CORE-CREW-4)."""
    return (tier if hold == "strong" else max(0, tier - 1)), "weak"


def _tier_and_hold(game: Game, faction: Faction) -> tuple[int, Hold]:
    """A faction at war with the crew is a step of hold down. Its sheet keeps the usual values."""
    fighting = faction.status == WAR and at_war(game)
    return weakened(faction.tier, faction.hold) if fighting else (faction.tier, faction.hold)


def faction_tier(game: Game, faction: Faction) -> int:
    """The Tier that counts just now: war may have lowered it (CORE-FAC-2)."""
    return _tier_and_hold(game, faction)[0]


@move_point
def shift_faction_hold(draft: Draft, id: Id, gains: bool) -> None:
    faction = draft.find(id, Faction)
    tier, hold = weakened(faction.tier, faction.hold)
    if gains:
        rises = faction.hold == "strong" and faction.tier < len(NUMERALS) - 1
        tier, hold = (faction.tier + 1, "weak") if rises else (faction.tier, "strong")
    draft.put(faction.but(tier=tier, hold=hold))
    draft.say(f"{faction.name}: now Tier {NUMERALS[tier]}, {hold} hold", faction)


@RULES.amend(faction_offers)
def _offers(offers: list[Offer], game: Game, faction: Faction) -> list[Offer]:
    return [
        *offers,
        Offer("Gain hold", move(shift_faction_hold, faction.id, True)),
        Offer("Lose hold", move(shift_faction_hold, faction.id, False)),
    ]
