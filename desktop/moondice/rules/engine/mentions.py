"""Finds the clocks that a text names, so that the text can be withheld if one is hidden."""

import re
from collections.abc import Collection, Iterable

from moondice.rules.frozen import Id
from moondice.rules.model.campaign import Campaign
from moondice.rules.model.clock import Clock
from moondice.rules.model.pending import Pending


def clocks_named(campaign: Campaign, text: str, used: Collection[Id] = ()) -> list[Clock]:
    """`used` are the entities that the text's move has changed or looked up.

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
    names = [one.name for by_id in named for one in by_id.values()]
    return [*names, campaign.crew.name, campaign.table.scene, campaign.table.score_name]


def _in_use(campaign: Campaign, clock: Clock, used: Collection[Id]) -> bool:
    """Whether it was used itself, or something that was used, a roll or a prompt points at it."""
    users = (one for one in campaign.entities() if one.id in used or isinstance(one, Pending))
    return any(
        clock.id in (one.id, *one.needs()) or one.without(clock.id) is not one for one in users
    )
