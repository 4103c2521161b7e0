"""Sheets that the GM can put up for the players. Like their view, these list no secret."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from moondice.rules.core.character.harm import describe_harm
from moondice.rules.core.character.xp import xp_boxes
from moondice.rules.core.checklist import checklist
from moondice.rules.core.crew.claims import Chart, claims_chart
from moondice.rules.core.crew.rep import crew_tier, describe_crew_hold, rep_needed
from moondice.rules.core.perks import perk_summary
from moondice.rules.engine.game import Game
from moondice.rules.engine.slots import character_facts
from moondice.rules.frozen import Id
from moondice.rules.players import PlayersView
from moondice.rules.sheets.actions import ATTRIBUTES
from moondice.rules.sheets.perk import Perk
from moondice.rules.words import NUMERALS, capital, dotted


@dataclass(frozen=True)
class Entry:
    text: str
    detail: str = ""
    dots: int | None = None
    heading: bool = False
    done: bool | None = None  # for a line with a box to tick


@dataclass(frozen=True)
class Poster:
    title: str
    columns: tuple[tuple[Entry, ...], ...] = ()
    chart: Chart | None = None


def with_poster(game: Game, view: PlayersView, name: str) -> PlayersView:
    """`name` is a character's id, "crew", "claims" or "checklist". Play comes before any."""
    if view.moment or (view.roll and not view.roll.result):
        return view
    if name in game.campaign.characters:
        return replace(view, poster=character_poster(game, name))
    make = {"crew": crew_poster, "claims": claims_poster, "checklist": checklist_poster}.get(name)
    return replace(view, poster=make(game)) if make else view


def _under(heading: str, entries: Iterable[Entry]) -> tuple[Entry, ...]:
    listed = tuple(entries)
    return (Entry(heading, heading=True), *listed) if listed else ()


def _perks(game: Game, perks: Iterable[Perk]) -> list[Entry]:
    return [Entry(perk.name, perk_summary(game, perk)) for perk in perks]


def character_poster(game: Game, who: Id) -> Poster:
    one = game.character(who)
    ratings: list[Entry] = []
    for attribute, actions in ATTRIBUTES.items():
        xp = f"{one.xp.get(attribute, 0)}/{xp_boxes(game, one, attribute)} xp"
        ratings.append(Entry(f"{attribute} {one.rating(attribute)}d · {xp}", heading=True))
        ratings += [Entry(capital(action), dots=one.rating(action)) for action in actions]
    xp = f"{one.xp.get('playbook', 0)}/{xp_boxes(game, one, 'playbook')} playbook xp"
    facts = [fact for fact in character_facts(game, one) if fact.value and not fact.secret]
    state = (
        *_under("Harm", (Entry(describe_harm(game, one, harm)) for harm in one.harm)),
        *_under(one.trauma_name, map(Entry, one.traumas)),
        *_under("Carrying", (Entry(item.name) for item in one.items if item.carried)),
        *_under("Vice", [Entry(one.vice, one.purveyor)] if one.vice else []),
        *_under("Means", [Entry(f"{one.coin} coin, {one.stash} stash"), Entry(xp)]),
    )
    title = dotted(one.name, one.alias, one.playbook)
    middle = (
        *_under("Abilities", _perks(game, one.abilities)),
        *_under("Also", (Entry(fact.label, fact.value) for fact in facts)),
    )
    return Poster(title, (tuple(ratings), middle, state))


def crew_poster(game: Game) -> Poster:
    crew, needed = game.crew, rep_needed(game)
    standing = [
        f"Tier {NUMERALS[crew_tier(game)]}, hold {describe_crew_hold(game)}",
        f"{crew.rep} rep" + (f" of {needed}" if needed else ""),
        f"{crew.xp} xp",
        crew.reputation,
    ]
    first = (
        *_under("Standing", map(Entry, filter(None, standing))),
        *_under("Lair", [Entry(crew.lair)] if crew.lair else []),
        *_under("Cohorts", (Entry(one.name) for one in game.campaign.cohorts.values())),
    )
    held = (
        *_under("Upgrades", (Entry(one.name) for one in crew.upgrades if one.level)),
        *_under("Claims", (Entry(one.name) for one in crew.working_claims if not one.lair)),
    )
    title = dotted(crew.name, crew.type)
    return Poster(title, (first, _under("Abilities", _perks(game, crew.abilities)), held))


def claims_poster(game: Game) -> Poster:
    return Poster(f"{game.crew.name} · claims", chart=claims_chart(game))


def checklist_poster(game: Game) -> Poster:
    steps = [
        Entry(one.title, one.detail, done=one.done) for one in checklist(game) if not one.secret
    ]
    half = (len(steps) + 1) // 2 if len(steps) > 5 else len(steps)
    return Poster(capital(game.table.phase), (tuple(steps[:half]), tuple(steps[half:])))
