"""Matching imported sheets to the campaign's: by the other tool's id, and failing that by name."""

from collections import defaultdict
from collections.abc import Mapping

from moondice.campaign.exchange.found import Arrival, Sheet
from moondice.campaign.exchange.names import loose_key, strict_key
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import Campaign, kind_of
from moondice.rules.model.clock import Clock
from moondice.rules.model.crew import CREW
from moondice.rules.model.origins import Origin


def match(
    campaign: Campaign, origins: Mapping[Id, Origin], arrivals: list[Arrival], ids: Mapping[Id, Id]
) -> dict[Id, Id]:
    """The campaign's id for each arrival that it already has. The arrivals are all of one kind.

    `ids` maps the file's ids to the campaign's, and is used for the owners of clocks.
    """
    kind = kind_of(arrivals[0].sheet.id)
    if kind == CREW:
        return {CREW: CREW}
    known: dict[Id, Sheet] = dict(campaign.of_kind(kind))  # type: ignore[arg-type]
    keys = {id: origins[id].key for id in known if id in origins and origins[id].key}
    by_key = {key: id for id, key in keys.items()}
    matched = {one.sheet.id: by_key[one.key] for one in arrivals if one.key in by_key}
    for spelling in (strict_key, loose_key):
        free, taken = defaultdict(list), set(matched.values())
        for id, sheet in known.items():
            if id not in taken:
                free[spelling(sheet.name), _owner(sheet)].append(id)
        for one in arrivals:
            owner = _owner(one.sheet)
            namesakes = free[spelling(one.sheet.name), ids.get(owner, owner)]
            # Ownerless clocks of one name, such as “Alarm”, differ if their ids in the tool do.
            apart = kind == "clock" and not owner and one.key
            found = next((id for id in namesakes if not (apart and id in keys)), None)
            if found and one.sheet.id not in matched:
                namesakes.remove(found)
                matched[one.sheet.id] = found
    return matched


def _owner(sheet: Sheet) -> Id:
    return (sheet.owner or "") if isinstance(sheet, Clock) else ""
