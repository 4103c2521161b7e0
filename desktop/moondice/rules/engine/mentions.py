"""Finds the clocks, factions and people that a text names, in case any of them is hidden."""

import re
from collections.abc import Callable, Collection, Iterable

from moondice.rules.frozen import Entity, Id
from moondice.rules.model.campaign import Campaign
from moondice.rules.model.clock import Clock
from moondice.rules.model.faction import Faction, Npc
from moondice.rules.model.pending import Pending
from moondice.rules.words import capital

# The kinds of entity that can be hidden outright, name and all.
HIDEABLE = ("clock", "faction", "npc")
UNKNOWN = "someone"


def secret_states(entity: Entity) -> list[str]:
    """The variants whose state on this entity is marked `secret`, whether they are on or off."""
    states = entity.hacks.items()
    return [id for id, state in states if isinstance(state, dict) and state.get("secret")]


def clocks_named(campaign: Campaign, text: str, used: Collection[Id] = ()) -> list[Clock]:
    """The clocks that the text names. `used` are the ids that its move changed or looked up.

    A name of one word, such as “Heat”, turns up by chance. It counts only while its clock is in
    use, or a hidden clock would blot out lines that have nothing to do with it.
    """
    found = [clock for clock in campaign.clocks.values() if clock.name in text]
    named = []
    for clock in found:
        in_use = _in_use(campaign, clock, used)
        shown = (one.name for one in found if one is not clock and not one.is_secret)
        rivals = [name for name in shown if name != clock.name or not in_use]
        if (in_use or " " in clock.name) and holds_name(campaign, text, clock.name, rivals):
            named.append(clock)
    return named


def names_hidden_clock(campaign: Campaign, text: str) -> bool:
    return any(clock.visibility == "hidden" for clock in clocks_named(campaign, text))


def people_named(campaign: Campaign, text: str) -> list[Faction | Npc]:
    """The factions and people in the text, hidden or not."""
    found = [one for one in _people(campaign) if one.name.removeprefix("The ") in text]
    if not found:
        return []
    own = [name for name in _own_names(campaign) if name in text]
    names = set(_finder([*(one.name for one in found), *own]).findall(text))
    # A hidden “The Wren” does not claim the lines about a character called Wren.
    unclaimed = names - {*own, *(one.name for one in found if not one.hidden)}
    return [one for one in found if _spellings(one.name) & (unclaimed if one.hidden else names)]


def _own_names(campaign: Campaign) -> list[str]:
    """The names of the crew, its members and its cohorts."""
    members = [one.name for one in campaign.characters.values()]
    return [campaign.crew.name, *members, *(one.name for one in campaign.cohorts.values())]


def name_veil(campaign: Campaign) -> Callable[[str], str] | None:
    """A function that puts “someone” for each hidden name in a text; None if none is hidden."""
    hidden = {word for one in _people(campaign) if one.hidden for word in _spellings(one.name)}
    if not hidden:
        return None
    known = [*_own_names(campaign), *(one.name for one in _people(campaign) if not one.hidden)]
    # A name that players know stays whole, even if a hidden one is part of it.
    spared = {name for name in known if any(word in name for word in hidden)}
    finder = _finder(hidden | spared)

    def veil(found: re.Match[str]) -> str:
        if found[0] in spared or found[0] not in hidden:
            return found[0]
        return UNKNOWN if found.start() else capital(UNKNOWN)

    return lambda text: finder.sub(veil, text)


def _finder(names: Iterable[str]) -> re.Pattern[str]:
    """Matches any of the names as whole words, and the longest where several would do."""
    words = {word for name in names for word in _spellings(name)}
    choice = "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))
    return re.compile(rf"(?<!\w)(?:{choice or '(?!)'})(?!\w)")


def _spellings(name: str) -> set[str]:
    """“The Crows” is also written “the Crows”, and “Crows”."""
    bare = name.strip().removeprefix("The ")
    return {name.strip(), bare, f"the {bare}" if bare != name.strip() else bare} - {""}


def _people(campaign: Campaign) -> tuple[Faction | Npc, ...]:
    return (*campaign.factions.values(), *campaign.npcs.values())


def holds_name(campaign: Campaign, text: str, name: str, rivals: Iterable[str] = ()) -> bool:
    """Whether the text has the name as whole words, outside any longer name that players know."""
    if not name.strip() or name not in text:
        return False
    for public in (*rivals, *_public_names(campaign)):
        if name in public:
            text = text.replace(public, "\n")
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) is not None


def _public_names(campaign: Campaign) -> list[str]:
    named = campaign.characters, campaign.cohorts, campaign.factions, campaign.npcs
    names = [one.name for by_id in named for one in by_id.values() if not one.is_secret]
    return [*names, campaign.crew.name, campaign.table.scene, campaign.table.score_name]


def _in_use(campaign: Campaign, clock: Clock, used: Collection[Id]) -> bool:
    """Whether the clock is in `used`, or an entity in `used`, a roll or a prompt refers to it."""
    users = (one for one in campaign.entities() if one.id in used or isinstance(one, Pending))
    return any(
        clock.id in (one.id, *one.needs()) or one.without(clock.id) is not one for one in users
    )
