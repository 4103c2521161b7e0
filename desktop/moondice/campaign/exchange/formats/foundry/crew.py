"""A Foundry crew, with its upgrades, claims and cohorts."""

import re
from typing import ClassVar

from pydantic import Field

from moondice.campaign.exchange.formats.foundry.city import City, given
from moondice.campaign.exchange.formats.foundry.claims import read_claims
from moondice.campaign.exchange.formats.foundry.records import (
    Acquaintance,
    ItemBody,
    Label,
    Record,
    XpClock,
)
from moondice.campaign.exchange.html_text import captioned, paragraphs
from moondice.campaign.exchange.loose import Html, Line, Loose, Number, Several, Subject, Tick
from moondice.campaign.exchange.pack_entries import Index, Taken, match_abilities, report_plain
from moondice.campaign.exchange.scoundrel import MOST_COUNT, MOST_XP
from moondice.rules.content import Content, content, copy_as
from moondice.rules.core.crew.rep import REP_BOXES
from moondice.rules.engine.game import Game
from moondice.rules.model.cohort import CONDITIONS, Cohort
from moondice.rules.model.crew import HEAT_BOXES, MOST_TIER, MOST_WANTED, Crew, Upgrade
from moondice.rules.words import count

OWNS = (
    *("crew_type", "crew_reputation", "hunting_grounds", "crew_ability", "crew_upgrade"),
    *("cohort", "prison"),
)
# The alternate sheets count a part-marked upgrade's boxes under its id in the system's compendium.
_COMPENDIUM_IDS = {
    "DsRbKI3ZVcVAFLi9": "Composed",
    "YvdNh0jOooVF0uWj": "Hardened",
    "g4w6shyi7oifOsNV": "Hardened",
    "y0J5HT4aTsJs0AhP": "Mastery",
    "f40kqUJORmTsHY1V": "Ordained",
    "wSqMvYxB8orezPU0": "Steady",
    "ydS2afjt3GUZD7HQ": "Steady",
}


class Turf(Loose):
    """Turf that is not on the claims map."""

    bonus: Number = None


class CrewBody(Loose):
    """An actor of the type `crew`."""

    derived: ClassVar = ("name", "acquaintances_label", "hunting_grounds_label", "turfs_amount")

    description: Html = ""
    notes: Html = ""
    lair: Line = ""
    deity: Line = ""
    rep2: Line = ""  # the box that a Cult's sheet has for its deity
    reputation: Number = None  # the rep track
    tier: Number = None
    hold: Label = ""
    heat: Number = None
    wanted: Number = None
    experience: Number = None
    exp_clock: XpClock | None = None
    coins: Number = None
    vault: Number = None
    turf: Turf | None = None
    acquaintances: Several[Acquaintance] = ()


class CrewFlags(Loose):
    """What the alternate sheets keep about a crew."""

    part_marked: dict[str, Number] = Field(default={}, alias="crewUpgradeProgress")
    reputation: Line = Field(default="", alias="customReputationType")
    hunting_grounds: Line = Field(default="", alias="customHuntingGrounds")
    notes: Html = ""


class Trait(Loose):
    """One of the edges or flaws that a cohort could have."""

    selected: Tick = False


class CohortBody(Loose):
    """An item of the type `cohort`."""

    description: Html = ""
    cohort: Label = "Gang"
    gang_type: Several[Label] = ()
    expert_type: Line = ""
    harm: Label = "No"
    armor: Tick = False
    edges: Several[Label] = ()
    flaws: Several[Label] = ()
    edges_list: dict[str, Trait] = Field(default={})
    flaws_list: dict[str, Trait] = Field(default={})


def add_crew(subject: Subject, record: Record, city: City, game: Game) -> None:
    body = subject.parse_sheet(CrewBody, record.body)
    flags = subject.parse_sheet(CrewFlags, record.alternate)
    packs, type_name = content(game), record.label_of("crew_type")
    kind = Index(packs.crews, packs).get(type_name)
    if type_name and not kind:
        subject.guessed(f"no pack has the crew type {type_name}, so its map is the file’s own")
    favorites = [one.name for one in body.acquaintances if one.standing.casefold() == "friend"]
    subject.notes += [body.description, body.notes, flags.notes]
    subject.notes.append(captioned("Favorite contact", ", ".join(favorites)))
    if body.exp_clock and body.exp_clock.total:
        subject.noted("Xp on the Deep Cuts clocks", body.exp_clock.total)
    caption = kind.lines[0] if kind and kind.lines else "Deity" if body.deity else "Description"
    line = "; ".join(dict.fromkeys(filter(None, (body.rep2, body.deity))))
    if body.hold.casefold() not in ("", "weak", "strong"):
        subject.guessed(f"hold “{body.hold}” is taken as strong")
    taken = [
        Taken(one.label, subject.parse(ItemBody, one.body).description)
        for one in record.owned("crew_ability")
    ]
    heat, wanted = _heat_and_wanted(subject, body)
    extra_turf = subject.within("extra turf", body.turf.bonus if body.turf else 0, REP_BOXES)
    upgrades = _upgrades(subject, record, flags, packs)
    claims, no_path = read_claims(subject, record, kind, extra_turf, game)
    crew = Crew(
        name=subject.name,
        type=kind.name if kind else type_name,
        reputation=record.label_of("crew_reputation") or flags.reputation,
        lair=body.lair,
        hunting_grounds=flags.hunting_grounds,
        # The system's “hunting grounds” are the book's kinds of operation, such as Burglary.
        preferred_operation=record.label_of("hunting_grounds"),
        lines={caption: line} if line else {},
        notes=paragraphs(*subject.notes),
        tier=subject.within("Tier", body.tier, MOST_TIER),
        hold="weak" if body.hold.casefold() == "weak" else "strong",
        rep=subject.within("rep", body.reputation, MOST_COUNT),
        heat=heat,
        wanted=wanted,
        coin=subject.within("coin", (body.coins or 0) + (body.vault or 0), MOST_COUNT),
        xp=subject.within("xp", body.experience, MOST_XP),
        xp_trigger=kind.xp_trigger if kind else "",
        abilities=match_abilities(subject, taken, Index(packs.crew_abilities, packs)),
        upgrades=upgrades,
        claims=claims,
        no_path=no_path,
        ties=city.ties(body.acquaintances, lambda one: "rival" if one == "rival" else "contact"),
    )
    subject.found.add(crew, record.key)
    for one in record.owned("cohort"):
        _add_cohort(Subject(subject.found, one.name or one.label), one)


def _heat_and_wanted(subject: Subject, body: CrewBody) -> tuple[int, int]:
    """Foundry leaves a full heat track as it is (CORE-HEAT-2)."""
    levels, heat = divmod(subject.within("heat", body.heat, MOST_COUNT), HEAT_BOXES)
    wanted = min(MOST_WANTED, subject.within("wanted", body.wanted, MOST_WANTED) + levels)
    if levels:
        subject.guessed(f"heat {body.heat} fills the track, so it is heat {heat}, wanted {wanted}")
    return heat, wanted


def _upgrades(
    subject: Subject, record: Record, flags: CrewFlags, packs: Content
) -> tuple[Upgrade, ...]:
    """An upgrade that the crew owns is fully marked. “Vault 2” is the second level of Vault."""
    index = Index(packs.upgrades, packs)
    upgrades: dict[str, Upgrade] = {}
    plain, cohorts = [], []
    for one in record.owned("crew_upgrade"):
        numbered = None if index.get(one.label) else re.fullmatch(r"(.+) ([1-4])", one.label)
        name, level = (numbered[1], int(numbered[2])) if numbered else (one.label, 1)
        entry = index.get(name)
        if not entry and re.match(r"Cohort\b", name):
            cohorts.append(one.label)
        elif entry:
            had = upgrades[entry.name].level if entry.name in upgrades else 0
            level = min(entry.times, max(level, had + 1))
            upgrades[entry.name] = copy_as(Upgrade, entry, marked=entry.boxes * level)
        else:
            own = subject.parse(ItemBody, one.body)
            boxes = subject.within(f"{one.label}’s price", own.price or 1, 12, 1)
            upgrades[one.label] = Upgrade(
                name=one.label, summary=own.description, boxes=boxes, marked=boxes
            )
            plain.append(one.label)
    for id, marked in flags.part_marked.items():
        entry = index.get(_COMPENDIUM_IDS.get(id, id))
        if marked and entry:
            marked = subject.within(entry.name, marked, entry.boxes * entry.times, 1)
            upgrades.setdefault(entry.name, copy_as(Upgrade, entry, marked=marked))
        elif marked and all(one.id != id for one in record.items):
            subject.noted("Part of an upgrade that the file does not name", f"{marked} marked")
    report_plain(subject, "upgrades", plain)
    if cohorts:
        boxes_for = count(len(cohorts), "Cohort upgrade")
        subject.left_out(f"{boxes_for}, since here a cohort is a sheet and not an upgrade")
    return tuple(upgrades.values())


def _add_cohort(subject: Subject, record: Record) -> None:
    body = subject.parse(CohortBody, record.body)
    is_expert, harm = body.cohort.casefold() == "expert", body.harm.casefold()
    if harm not in (*CONDITIONS, "no", "no harm"):
        subject.noted("Harm", body.harm)
    if body.armor:
        subject.guessed("the tick in its armor box is taken to mean that the armor is used")

    def chosen(names: tuple[str, ...], traits: dict[str, Trait]) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*names, *(one for one in traits if traits[one].selected))))

    notes = paragraphs(body.description, *subject.notes)
    cohort = Cohort(
        id=subject.found.new_id("cohort"),
        name=subject.name,
        kind="expert" if is_expert else "gang",
        # An expert keeps the template's gang type, which means nothing.
        types=tuple(filter(None, [body.expert_type] if is_expert else body.gang_type)),
        edges=chosen(body.edges, body.edges_list),
        flaws=chosen(body.flaws, body.flaws_list),
        harm=CONDITIONS.index(harm) if harm in CONDITIONS else 0,
        armor_used=int(body.armor),
        **given(notes=notes),
    )
    subject.found.add(cohort, record.key)
