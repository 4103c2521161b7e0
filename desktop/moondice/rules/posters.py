"""Sheets that the GM can put up for the players. Like their view, these list no secret."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from moondice.rules.core.character.advancement import CREW_XP_BOXES
from moondice.rules.core.character.harm import describe_harm
from moondice.rules.core.character.xp import xp_boxes
from moondice.rules.core.checklist import steps_in_hand
from moondice.rules.core.crew.claims import Chart, claims_chart
from moondice.rules.core.crew.rep import crew_tier, describe_crew_hold, rep_needed
from moondice.rules.core.perks import perk_summary
from moondice.rules.engine.game import Game
from moondice.rules.engine.slots import character_facts
from moondice.rules.frozen import Id
from moondice.rules.players import PlayersView, seen_character
from moondice.rules.sheets.actions import ATTRIBUTES
from moondice.rules.sheets.character import Character
from moondice.rules.sheets.perk import Perk
from moondice.rules.words import NUMERALS, capital, dotted


@dataclass(frozen=True)
class Marks:
    filled: int
    size: int
    moon: bool = False


@dataclass(frozen=True)
class Entry:
    text: str
    detail: str = ""
    named: bool = False  # its text is a name, such as an ability's
    hurts: bool = False
    dots: int | None = None
    track: Marks | None = None


@dataclass(frozen=True)
class Panel:
    heading: str
    entries: tuple[Entry, ...]
    xp: Marks | None = None


@dataclass(frozen=True)
class SeenStep:
    title: str
    detail: str
    done: bool


@dataclass(frozen=True)
class Poster:
    """It has columns of panels, or a chart, or steps."""

    title: str
    subtitle: str = ""
    columns: tuple[tuple[Panel, ...], ...] = ()
    chart: Chart | None = None
    steps: tuple[SeenStep, ...] = ()


def with_poster(game: Game, view: PlayersView, name: str) -> PlayersView:
    """`name` is a character's id, "crew", "claims" or "checklist". Play comes before any."""
    if view.moment or (view.roll and not view.roll.result):
        return view
    if name in game.campaign.characters:
        return replace(view, poster=character_poster(game, name))
    make = {"crew": crew_poster, "claims": claims_poster, "checklist": checklist_poster}.get(name)
    return replace(view, poster=make(game)) if make else view


def character_poster(game: Game, who: Id) -> Poster:
    one = game.character(who)

    def xp(track: str) -> Marks:
        return Marks(one.xp.get(track, 0), xp_boxes(game, one, track))

    ratings = tuple(
        Panel(
            f"{attribute} {one.rating(attribute)}d",
            tuple(Entry(capital(action), dots=one.rating(action)) for action in actions),
            xp(attribute),
        )
        for attribute, actions in ATTRIBUTES.items()
    )
    facts = [fact for fact in character_facts(game, one) if fact.value and not fact.secret]
    gifts = _column(
        Panel("Abilities", _perks(game, one.abilities), xp("playbook")),
        Panel("Vice", (Entry(one.vice, one.purveyor, named=True),) if one.vice else ()),
        Panel("Also", tuple(Entry(fact.label, fact.value) for fact in facts)),
    )
    state = _column(
        Panel("Condition", _condition(game, one)),
        Panel(one.trauma_name, _names([", ".join(one.traumas)])),
        Panel("Carrying", _plain(item.name for item in one.items if item.carried)),
        Panel("Means", _plain([f"{one.coin} coin, {one.stash} stash"])),
    )
    return Poster(one.name, dotted(one.alias, one.playbook), (ratings, gifts, state))


def crew_poster(game: Game) -> Poster:
    crew, needed = game.crew, rep_needed(game)
    standing = (
        Entry(f"Tier {NUMERALS[crew_tier(game)]}", f"Hold: {describe_crew_hold(game)}", named=True),
        Entry("Rep", track=Marks(crew.rep, needed)) if needed else Entry(f"{crew.rep} rep"),
    )
    first = _column(
        Panel("Standing", standing),
        Panel("Reputation", _names([crew.reputation])),
        Panel("Lair", _names([crew.lair])),
    )
    middle = _column(
        Panel("Abilities", _perks(game, crew.abilities), Marks(crew.xp, CREW_XP_BOXES)),
        Panel("Cohorts", _names(one.name for one in game.campaign.cohorts.values())),
    )
    held = _column(
        Panel("Upgrades", _perks(game, (one for one in crew.upgrades if one.level))),
        Panel("Claims", _perks(game, (one for one in crew.working_claims if not one.lair))),
    )
    return Poster(crew.name, crew.type, tuple(filter(None, (first, middle, held))))


def claims_poster(game: Game) -> Poster:
    return Poster(game.crew.name, "Claims", chart=claims_chart(game))


def checklist_poster(game: Game) -> Poster:
    public = (one for one in steps_in_hand(game) if not one.secret)
    steps = (SeenStep(one.title, one.detail, one.done) for one in public)
    return Poster(capital(game.table.phase), steps=tuple(steps))


def _condition(game: Game, character: Character) -> tuple[Entry, ...]:
    seen = seen_character(game, character)
    worst_first = sorted(character.harm, key=lambda harm: -harm.level)
    return (
        Entry(capital(character.stress_name), track=Marks(seen.stress, seen.stress_boxes)),
        *(Entry(one.name, track=Marks(one.filled, one.size, one.moon)) for one in seen.clocks),
        *(Entry(describe_harm(game, character, harm), hurts=True) for harm in worst_first),
    )


def _column(*panels: Panel) -> tuple[Panel, ...]:
    return tuple(panel for panel in panels if panel.entries or panel.xp)


def _perks(game: Game, perks: Iterable[Perk]) -> tuple[Entry, ...]:
    return tuple(Entry(perk.name, perk_summary(game, perk), named=True) for perk in perks)


def _names(names: Iterable[str]) -> tuple[Entry, ...]:
    return tuple(Entry(name, named=True) for name in names if name)


def _plain(texts: Iterable[str]) -> tuple[Entry, ...]:
    return tuple(map(Entry, texts))
