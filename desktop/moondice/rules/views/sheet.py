"""The sheets of the characters, the crew and the factions, as an audience may see them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import get_args

from moondice.rules.content import content
from moondice.rules.core.character import load
from moondice.rules.core.character.advancement import CREW_XP_BOXES
from moondice.rules.core.character.coin import coin_limit
from moondice.rules.core.character.harm import describe_harm, harm_rows
from moondice.rules.core.character.stress import stress_boxes, trauma_boxes, trauma_count
from moondice.rules.core.character.xp import xp_boxes
from moondice.rules.core.clocks.progress import live_clocks
from moondice.rules.core.crew import cohorts, rep
from moondice.rules.core.crew.claims import Chart, claims_chart
from moondice.rules.core.crew.factions import at_war, describe_hold, faction_tier, status_name
from moondice.rules.core.crew.founding import crew_lines
from moondice.rules.core.crew.upgrades import sheet_upgrades
from moondice.rules.core.downtime.healing import healing_boxes
from moondice.rules.core.perks import perk_summary
from moondice.rules.core.score.armor import BOX_NAMES, free_armor
from moondice.rules.core.table.evenings import crew_xp_triggers, xp_triggers
from moondice.rules.engine.additions import character_badges, character_facts
from moondice.rules.engine.game import Game
from moondice.rules.frozen import Id
from moondice.rules.model.actions import ATTRIBUTES
from moondice.rules.model.character import Character, Item, Load, Tie
from moondice.rules.model.cohort import CONDITIONS, Cohort
from moondice.rules.model.crew import CREW
from moondice.rules.model.faction import Faction, Npc
from moondice.rules.model.perk import Perk
from moondice.rules.views.audience import SeenClock, Viewer, veiling
from moondice.rules.words import NUMERALS, capital, dotted

# A label and what stands beside or under it.
Pairs = tuple[tuple[str, str], ...]
# A label and whether its box is marked.
Boxes = tuple[tuple[str, bool], ...]


@dataclass(frozen=True)
class Marks:
    """A track of boxes, and how many are marked."""

    filled: int
    size: int
    silver: bool = False


@dataclass(frozen=True)
class SeenAttribute:
    """An attribute, with the dots in each of its actions."""

    name: str
    dice: int
    xp: Marks
    actions: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class SeenAbilities:
    """The abilities that are taken, with what each does, and the names of those still on offer."""

    taken: Pairs
    offered: tuple[str, ...]


@dataclass(frozen=True)
class Condition:
    """How a character is holding up."""

    stress_name: str
    stress: Marks
    trauma_name: str
    trauma: Marks
    traumas: tuple[str, ...]
    harm_rows: Pairs
    harm: tuple[str, ...]  # worst first, each with its penalty
    healing: Marks
    armor: Boxes
    badges: tuple[SeenClock, ...]  # one of size 0 is only a note
    facts: Pairs


@dataclass(frozen=True)
class CharacterSheet:
    """A character's sheet."""

    name: str
    alias: str
    playbook: str
    crew: str
    player: str
    standing: str
    portrait: str
    attributes: tuple[SeenAttribute, ...]
    condition: Condition
    life: Pairs
    vice: str
    purveyor: str
    blanks: Pairs
    coin: Marks
    stash: int
    lifestyle: int
    ties: Pairs
    xp: Marks
    xp_triggers: tuple[str, ...]
    abilities: SeenAbilities
    carrying: int
    load_allowed: int | None  # None until a load is chosen
    armor_left: tuple[str, ...]
    loads: Boxes
    items: tuple[Item, ...]
    clocks: tuple[SeenClock, ...]
    notes: str


@dataclass(frozen=True)
class CrewSheet:
    """The crew's sheet."""

    name: str
    type: str
    tier: str
    hold: str
    at_war: bool
    reputation: str
    lair: str
    hunting: str
    lines: tuple[tuple[str, str], ...]  # the crew type's extra lines, each with its caption
    members: tuple[str, ...]
    rep: Marks  # of size 0 in an edition where rep has no limit
    turf: int
    heat: int
    wanted: int
    coin: Marks
    chart: Chart
    abilities: SeenAbilities
    claims_held: Pairs
    claims_working: Pairs
    upgrade_boxes: tuple[tuple[str, Marks], ...]
    upgrades: Pairs  # only those with at least one level fully marked
    cohorts: Pairs
    xp: Marks
    xp_triggers: tuple[str, ...]
    ties: Pairs
    clocks: tuple[SeenClock, ...]
    notes: str


@dataclass(frozen=True)
class Dossier:
    """What is written down about a faction or a person."""

    name: str
    known: str
    notes: str
    secrets: str


@dataclass(frozen=True)
class FactionSheet:
    """A faction's sheet."""

    dossier: Dossier
    tier: str
    hold: str
    status: int
    status_name: str
    people: tuple[Dossier, ...]
    clocks: tuple[SeenClock, ...]


@veiling
def character_sheet(viewer: Viewer, who: Id) -> CharacterSheet:
    game = viewer.game
    one = game.character(who)

    def xp(track: str) -> Marks:
        return Marks(one.xp.get(track, 0), xp_boxes(game, one, track))

    attributes = tuple(
        SeenAttribute(name, one.rating(name), xp(name), tuple((a, one.rating(a)) for a in actions))
        for name, actions in ATTRIBUTES.items()
    )
    packs = content(game)
    offered = packs.playbook_abilities(one.playbook) if one.playbook in packs.playbooks else []
    loads: tuple[Load, ...] = get_args(Load)
    return CharacterSheet(
        name=one.name,
        alias=one.alias,
        playbook=one.playbook,
        crew=game.crew.name,
        player=one.player,
        standing=one.standing,
        portrait=one.portrait,
        attributes=attributes,
        condition=_condition(viewer, one),
        life=(("heritage", one.heritage), ("background", one.background), ("look", one.look)),
        vice=one.vice,
        purveyor=one.purveyor,
        blanks=((one.blanks.label, ", ".join(one.blanks.filled)),) if one.blanks else (),
        coin=Marks(one.coin, coin_limit(game, who)),
        stash=one.stash,
        lifestyle=one.lifestyle,
        ties=_ties(viewer, one.ties),
        xp=xp("playbook"),
        xp_triggers=tuple(xp_triggers(game, one)),
        abilities=_abilities(game, one.abilities, offered),
        carrying=load.load_carried(game, one),
        load_allowed=load.load_allowed(game, one),
        armor_left=tuple(BOX_NAMES[box] for box in free_armor(game, one)),
        loads=tuple(
            (f"{capital(each)} {load.load_limit(game, one, each)}", each == one.load)
            for each in loads
        ),
        items=one.items,
        clocks=_clocks(viewer, who),
        notes=viewer.sheet(one).notes,
    )


def _condition(viewer: Viewer, one: Character) -> Condition:
    game = viewer.game
    armor = dict.fromkeys(["armor", "heavy", *load.armor_boxes(game, one), "special"])
    worst_first = sorted(one.harm, key=lambda harm: -harm.level)
    badges = viewer.among(character_badges(game, one))
    return Condition(
        stress_name=one.stress_name,
        stress=Marks(one.stress, stress_boxes(game, one)),
        trauma_name=one.trauma_name,
        trauma=Marks(trauma_count(game, one), trauma_boxes(game, one)),
        traumas=one.traumas,
        harm_rows=tuple(
            (caption, "; ".join(harm.name or "Harm" for harm in row))
            for caption, row in harm_rows(game, one)
        ),
        harm=tuple(describe_harm(game, one, harm) for harm in worst_first),
        healing=Marks(one.healing, healing_boxes(game, one)),
        armor=tuple((capital(box), box in one.armor_used) for box in armor),
        badges=tuple(SeenClock(b.name, b.filled, b.size, b.silver, b.detail) for b in badges),
        facts=tuple((fact.label, fact.value) for fact in viewer.among(character_facts(game, one))),
    )


@veiling
def crew_sheet(viewer: Viewer) -> CrewSheet:
    game = viewer.game
    crew, packs = game.crew, content(game)
    offered = packs.crew_type_abilities(crew.type) if crew.type in packs.crews else []
    everyone = game.campaign.characters.values()
    return CrewSheet(
        name=crew.name,
        type=crew.type,
        tier=NUMERALS[rep.crew_tier(game)],
        hold=rep.describe_crew_hold(game),
        at_war=at_war(game),
        reputation=crew.reputation,
        lair=crew.lair,
        hunting=dotted(crew.hunting_grounds, crew.preferred_operation),
        lines=tuple(crew_lines(game).items()),
        members=tuple(one.name for one in everyone if one.standing not in ("retired", "dead")),
        rep=Marks(crew.rep, rep.rep_needed(game) or 0),
        turf=rep.turf(game),
        heat=crew.heat,
        wanted=crew.wanted,
        coin=Marks(crew.coin, coin_limit(game, CREW)),
        chart=claims_chart(game),
        abilities=_abilities(game, crew.abilities, offered),
        claims_held=_perks(game, (one for one in crew.claims if one.held and not one.lair)),
        claims_working=_perks(game, (one for one in crew.working_claims if not one.lair)),
        upgrade_boxes=tuple(
            (one.name, Marks(one.marked, one.boxes * one.times)) for one in sheet_upgrades(game)
        ),
        upgrades=_perks(game, (one for one in crew.upgrades if one.level)),
        cohorts=tuple(_cohort(viewer, one) for one in game.campaign.cohorts.values()),
        xp=Marks(crew.xp, CREW_XP_BOXES),
        xp_triggers=tuple(crew_xp_triggers(game)),
        ties=_ties(viewer, crew.ties),
        clocks=_clocks(viewer, CREW),
        notes=viewer.sheet(crew).notes,
    )


def _cohort(viewer: Viewer, cohort: Cohort) -> tuple[str, str]:
    game = viewer.game
    figures = dotted(
        capital(cohort.kind),
        ", ".join(cohorts.cohort_types(game, cohort)),
        f"quality {cohorts.cohort_quality(game, cohort)}",
        f"scale {cohorts.cohort_scale(game, cohort)}",
        CONDITIONS[cohort.harm],
    )
    traits = ", ".join((*cohort.edges, *cohort.flaws))
    return cohort.name, "\n".join(filter(None, [figures, traits, viewer.sheet(cohort).notes]))


@veiling
def faction_sheets(viewer: Viewer) -> tuple[FactionSheet, ...]:
    """The highest Tier first."""
    game = viewer.game
    factions = sorted(
        game.campaign.factions.values(), key=lambda f: (-faction_tier(game, f), f.name.casefold())
    )
    npcs = [one for one in game.campaign.npcs.values() if not viewer.hides(one.id)]
    return tuple(
        FactionSheet(
            dossier=_dossier(viewer.sheet(one)),
            tier=NUMERALS[faction_tier(game, one)],
            hold=describe_hold(game, one),
            status=one.status,
            status_name=status_name(game, one.status),
            people=tuple(_dossier(viewer.sheet(npc)) for npc in npcs if npc.faction == one.id),
            clocks=_clocks(viewer, one.id),
        )
        for one in factions
        if not viewer.hides(one.id)
    )


def _dossier(sheet: Faction | Npc) -> Dossier:
    return Dossier(sheet.name, sheet.known, sheet.notes, sheet.secrets)


def _clocks(viewer: Viewer, owner: Id) -> tuple[SeenClock, ...]:
    return viewer.clocks(one for one in live_clocks(viewer.game) if one.owner == owner)


def _ties(viewer: Viewer, ties: Iterable[Tie]) -> Pairs:
    met = (tie for tie in ties if not viewer.hides(tie.npc))
    return tuple((tie.role, viewer.game.name_of(tie.npc)) for tie in met)


def _perks(game: Game, perks: Iterable[Perk]) -> Pairs:
    return tuple((perk.name, perk_summary(game, perk)) for perk in perks)


def _abilities(game: Game, taken: tuple[Perk, ...], offered: Iterable[Perk]) -> SeenAbilities:
    names = {one.name for one in taken}
    return SeenAbilities(_perks(game, taken), tuple(p.name for p in offered if p.name not in names))
