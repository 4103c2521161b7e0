"""Sheets that the GM can put up on the players' screen, cut down to be read across a room."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from moondice.rules.core.crew.claims import Chart, claims_chart
from moondice.rules.core.table.checklist import current_checklist
from moondice.rules.model.character import Item
from moondice.rules.views.audience import Viewer, veiling
from moondice.rules.views.sheet import (
    CharacterSheet,
    CrewSheet,
    FactionSheet,
    Marks,
    Pairs,
    character_sheet,
    crew_sheet,
    faction_sheets,
)
from moondice.rules.words import capital, dotted


@dataclass(frozen=True)
class PanelRow:
    """One row of a panel."""

    text: str
    detail: str = ""
    named: bool = False  # its text is a name, such as an ability's
    hurts: bool = False
    dots: int | None = None
    track: Marks | None = None


@dataclass(frozen=True)
class Panel:
    """Entries under a heading."""

    heading: str
    entries: tuple[PanelRow, ...]
    xp: Marks | None = None


@dataclass(frozen=True)
class SeenChecklistItem:
    """An item of the phase's checklist."""

    title: str
    detail: str
    done: bool


@dataclass(frozen=True)
class Poster:
    """A sheet for the players' screen: columns of panels, a claims chart, or a checklist."""

    title: str
    subtitle: str = ""
    columns: tuple[tuple[Panel, ...], ...] = ()
    chart: Chart | None = None
    checklist: tuple[SeenChecklistItem, ...] = ()


@veiling
def make_poster(viewer: Viewer, name: str) -> Poster | None:
    """`name` is a character's id, "crew", "claims", "factions" or "checklist"."""
    game = viewer.game
    if name in game.campaign.characters:
        return _character_poster(character_sheet(viewer, name))
    if name == "crew":
        return _crew_poster(crew_sheet(viewer))
    if name == "claims":
        return Poster(game.crew.name, "Claims", chart=claims_chart(game))
    if name == "factions":
        return _factions_poster(faction_sheets(viewer))
    if name == "checklist":
        items = viewer.among(current_checklist(game))
        seen = tuple(
            SeenChecklistItem(one.title, viewer.words(one.detail), one.done) for one in items
        )
        return Poster(capital(game.table.phase), checklist=seen)
    return None


def _character_poster(one: CharacterSheet) -> Poster:
    ratings = tuple(
        Panel(
            f"{attribute.name} {attribute.dice}d",
            tuple(PanelRow(capital(action), dots=dots) for action, dots in attribute.actions),
            attribute.xp,
        )
        for attribute in one.attributes
    )
    body = one.condition
    gifts = _column(
        Panel("Abilities", _perks(one.abilities.taken), one.xp),
        Panel("Earns xp", _points(one.xp_triggers)),
        Panel("Vice", (PanelRow(one.vice, one.purveyor, named=True),) if one.vice else ()),
        Panel("Also", tuple(PanelRow(label, value) for label, value in body.facts if value)),
    )
    condition = (
        PanelRow(capital(body.stress_name), track=body.stress),
        *(PanelRow(b.name, track=Marks(b.filled, b.size, b.silver)) for b in body.badges if b.size),
        *(PanelRow(harm, hurts=True) for harm in body.harm),
        *([PanelRow("Healing", track=body.healing)] if body.harm else []),
    )
    ties = [(role, name) for role, name in one.ties if name]
    state = _column(
        Panel("Condition", condition),
        Panel(body.trauma_name, _names([", ".join(body.traumas)])),
        Panel("Armor left", (PanelRow(", ".join(one.armor_left) or "None"),)),
        Panel("Friends and rivals", tuple(PanelRow(f"{name} ({role})") for role, name in ties)),
        Panel("Means", (PanelRow(f"{one.coin.filled} coin, {one.stash} stash"),)),
    )
    return Poster(one.name, dotted(one.alias, one.playbook), (ratings, gifts, state, _gear(one)))


def _gear(one: CharacterSheet) -> tuple[Panel, ...]:
    """What they have declared, and what they still have the load for."""
    allowed = one.load_allowed
    room = None if allowed is None else max(0, allowed - one.carrying)
    left = [item for item in one.items if not item.carried and (room is None or item.load <= room)]
    # A paragraph for each load, since a line for each of twenty items would shrink the whole sheet.
    gear = (
        PanelRow(f"Load {load}: " + ", ".join(_item(item) for item in left if item.load == load))
        for load in sorted({item.load for item in left})
    )
    carried = ", ".join(_item(item) for item in one.items if item.carried)
    heading = "No load chosen" if allowed is None else f"Load {one.carrying} of {allowed}"
    return _column(
        Panel(heading, (PanelRow(carried or "Nothing declared"),)), Panel("Gear left", tuple(gear))
    )


def _item(item: Item) -> str:
    return f"{item.name} ({item.uses - item.used} left)" if item.uses else item.name


def _points(texts: Iterable[str]) -> tuple[PanelRow, ...]:
    return tuple(PanelRow(f"• {text}") for text in texts)


def _crew_poster(crew: CrewSheet) -> Poster:
    standing = (
        PanelRow(f"Tier {crew.tier}", f"Hold: {crew.hold}", named=True),
        PanelRow("Rep", track=crew.rep) if crew.rep.size else PanelRow(f"{crew.rep.filled} rep"),
    )
    first = _column(
        Panel("Standing", standing),
        Panel("Reputation", _names([crew.reputation])),
        Panel("Lair", _names([crew.lair])),
        Panel("Contacts", tuple(PanelRow(f"{name} ({role})") for role, name in crew.ties if name)),
    )
    middle = _column(
        Panel("Abilities", _perks(crew.abilities.taken), crew.xp),
        Panel("Earns xp", _points(crew.xp_triggers)),
        Panel("Cohorts", _names(name for name, _ in crew.cohorts)),
    )
    held = _column(
        Panel("Upgrades", _perks(crew.upgrades)), Panel("Claims", _perks(crew.claims_working))
    )
    return Poster(crew.name, crew.type, tuple(filter(None, (first, middle, held))))


def _factions_poster(factions: Iterable[FactionSheet]) -> Poster:
    """Friends, then enemies, then the rest, who are too many for a line each."""
    friends, enemies, tiers = list[Panel](), list[Panel](), dict[str, list[str]]()
    for status, group in groupby(sorted(factions, key=_by_status), attrgetter("status")):
        alike = list(group)
        if status == 0:
            for one in alike:
                tiers.setdefault(one.tier, []).append(one.dossier.name)
            continue
        heading = f"{capital(alike[0].status_name)}, {'+' if status > 0 else '−'}{abs(status)}"
        entries = tuple(PanelRow(one.dossier.name, f"Tier {one.tier}", named=True) for one in alike)
        (friends if status > 0 else enemies).append(Panel(heading, entries))
    rest = tuple(PanelRow(f"Tier {tier}: {', '.join(names)}") for tier, names in tiers.items())
    columns = tuple(filter(None, (tuple(friends), tuple(enemies), _column(Panel("Neutral", rest)))))
    nobody = Panel("Nobody yet", (PanelRow("The crew has met no faction."),))
    return Poster("The factions", "Their standing with the crew", columns or ((nobody,),))


def _by_status(faction: FactionSheet) -> tuple[int, int]:
    return -abs(faction.status), faction.status


def _column(*panels: Panel) -> tuple[Panel, ...]:
    return tuple(panel for panel in panels if panel.entries or panel.xp)


def _perks(perks: Pairs) -> tuple[PanelRow, ...]:
    return tuple(PanelRow(name, summary, named=True) for name, summary in perks)


def _names(names: Iterable[str]) -> tuple[PanelRow, ...]:
    return tuple(PanelRow(name, named=True) for name in names if name)
