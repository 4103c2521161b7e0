"""The Crew tab: the crew's sheet, the other characters, the clocks, and the city as it is known."""

from collections.abc import Iterator

from moondice.rules.core.clocks.progress import table_clocks
from moondice.rules.core.crew.factions import describe_hold, faction_tier, status_name
from moondice.rules.engine.game import Game
from moondice.rules.frozen import Id
from moondice.rules.model.crew import HEAT_BOXES, MOST_WANTED
from moondice.rules.model.faction import WAR, Faction
from moondice.rules.views.audience import Viewer, from_the_sheets, veiling
from moondice.rules.views.seat.header import absence, header_of
from moondice.rules.views.seat.pieces import SeatCard, SeatRow
from moondice.rules.views.seat.rows import clock_rows, named_rows, not_empty, pair_rows, tie_rows
from moondice.rules.views.sheet import CrewSheet, Marks, crew_sheet
from moondice.rules.words import NUMERALS, capital, dotted, signed


def seat_crew(viewer: Viewer) -> tuple[SeatCard, ...]:
    """Every card is made for the whole table's audience, so all seats share the cached cards."""
    table = Viewer(viewer.game)
    others = (card for who, card in _members(table) if who != viewer.audience.seat)
    first, *rest = _crew(table)
    return (first, *_clocks(table), *others, *rest, *_city(table))


@from_the_sheets
def _crew(table: Viewer) -> tuple[SeatCard, ...]:
    crew = crew_sheet(table)
    haunts = (("reputation", crew.reputation), ("lair", crew.lair), ("hunting", crew.hunting))
    cohorts = ((name, dotted(*text.splitlines())) for name, text in crew.cohorts)
    xp = (SeatRow("Crew xp", marks=crew.xp), *(SeatRow("", one) for one in crew.xp_triggers))
    return not_empty(
        SeatCard(crew.name, tuple(_standing(crew)), caption=crew.type),
        SeatCard("Crew abilities", named_rows(crew.abilities.taken)),
        SeatCard("Lair and reputation", pair_rows([*haunts, *crew.lines]), folded=True),
        SeatCard("Upgrades", named_rows(crew.upgrades), folded=True),
        SeatCard("Claims", named_rows(crew.claims_working), folded=True),
        SeatCard("Cohorts", named_rows(cohorts), folded=True),
        SeatCard("Contacts", tie_rows(crew.ties), folded=True),
        SeatCard("Crew experience", xp, folded=True),
    )


def _standing(crew: CrewSheet) -> Iterator[SeatRow]:
    war = "at war" if crew.at_war else ""
    yield SeatRow(f"Tier {crew.tier}", dotted(f"Hold: {crew.hold}", war), grave=crew.at_war)
    turf = f"{crew.turf} turf" if crew.turf else ""
    yield SeatRow("Rep", turf, crew.rep) if crew.rep.size else SeatRow("Rep", str(crew.rep.filled))
    yield SeatRow("Heat", marks=Marks(crew.heat, HEAT_BOXES))
    yield SeatRow("Wanted level", marks=Marks(crew.wanted, MOST_WANTED))
    yield SeatRow("Coin", f"{crew.coin.filled} of {crew.coin.size}")


@from_the_sheets
@veiling
def _clocks(table: Viewer) -> tuple[SeatCard, ...]:
    return not_empty(SeatCard("Clocks", clock_rows(table.clocks(table_clocks(table.game)))))


@from_the_sheets
def _members(table: Viewer) -> tuple[tuple[Id, SeatCard], ...]:
    cards = []
    for one in table.game.campaign.characters.values():
        if one.standing in ("retired", "dead"):
            continue
        seen = header_of(table, one)
        rows = (
            SeatRow(capital(seen.stress_name), marks=seen.stress),
            *(SeatRow(harm, grave=True) for harm in seen.harm),
            *pair_rows([(one.trauma_name, ", ".join(seen.traumas))]),
            *(SeatRow(c.name, c.note, clock=c, silver=c.silver) for c in seen.clocks),
        )
        text, caption = dotted(*seen.notes), dotted(one.playbook, one.alias)
        card = SeatCard(one.name, rows, caption, text, folded=bool(absence(one)))
        cards.append((one.id, table.veiled(card)))
    return tuple(cards)


@from_the_sheets
@veiling
def _city(table: Viewer) -> tuple[SeatCard, ...]:
    game = table.game
    met = {id: one for id, one in game.campaign.factions.items() if not table.hides(id)}
    factions = sorted(
        met.values(), key=lambda f: (-abs(f.status), -faction_tier(game, f), f.name.casefold())
    )
    people = (
        SeatRow(one.name, dotted(met[one.faction].name if one.faction in met else "", one.known))
        for one in sorted(game.campaign.npcs.values(), key=lambda npc: npc.name.casefold())
        if not table.hides(one.id)
    )
    return not_empty(
        SeatCard("Factions", tuple(_faction(game, one) for one in factions), folded=True),
        SeatCard("People", tuple(people), folded=True),
    )


def _faction(game: Game, one: Faction) -> SeatRow:
    status = f"{status_name(game, one.status)} ({signed(one.status)})" if one.status else ""
    tier, hold = NUMERALS[faction_tier(game, one)], describe_hold(game, one)
    text = dotted(f"Tier {tier}", f"hold: {hold}", status, one.known)
    return SeatRow(one.name, text, grave=one.status == WAR)
